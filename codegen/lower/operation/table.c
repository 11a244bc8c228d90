// The rows of operations.def, and the words that say which form of an operation is meant.
#include "codegen/lower/operation/operation.h"

#include <string.h>

static const char *const registers[] = {"tid.x",
                                        "tid.y",
                                        "tid.z",
                                        "ctaid.x",
                                        "ctaid.y",
                                        "ctaid.z",
                                        "ntid.x",
                                        "ntid.y",
                                        "ntid.z",
                                        "nctaid.x",
                                        "nctaid.y",
                                        "nctaid.z",
                                        "smid",
                                        "dynamic_smem_size",
                                        "laneid",
                                        "warpid",
                                        "clusterid.x",
                                        "clusterid.y",
                                        "clusterid.z",
                                        "nclusterid.x",
                                        "nclusterid.y",
                                        "nclusterid.z",
                                        "cluster_ctaid.x",
                                        "cluster_ctaid.y",
                                        "cluster_ctaid.z",
                                        "cluster_nctaid.x",
                                        "cluster_nctaid.y",
                                        "cluster_nctaid.z",
                                        "cluster_ctarank",
                                        "cluster_nctarank",
                                        "is_explicit_cluster",
                                        NULL};
static const char *const cluster_steps[] = {"arrive", "arrive_relaxed", "wait", NULL};
static const char *const dependences[] = {"launch_dependents", "wait", NULL};
static const char *const arrivals[] = {"arrive", "sync", NULL};
static const char *const tallies[] = {"popc", "and", "or", NULL};
static const char *const shuffles[] = {"up", "down", "bfly", "idx", NULL};
static const char *const votes[] = {"ballot", "all", "any", "uni", NULL};
static const char *const updates[] = {"add", "and", "or",   "xor", "min", "max",
                                      "inc", "dec", "exch", "sub", NULL};
static const char *const spaces[] = {"global", "shared", "local", "const", NULL};
static const char *const hints[] = {"nc", "cg", "cv", "ca", "cs", "lu", "wb", "wt", NULL};
static const char *const halves[] = {"lo", "hi", NULL};
static const char *const directions[] = {"l", "r", NULL};
static const char *const packed[] = {
    "add", "sub", "min", "max", "half_sum", "average", "distance", "total_distance", "abs", "neg", NULL};
static const char *const relations[] = {"eq", "ne", "lt", "le", "gt", "ge", NULL};

const OperationRow operation_rows[] = {
#define OPERATION(code, ...) {__VA_ARGS__},
#include "codegen/lower/operation/operations.def"
#undef OPERATION
};

static const char *const roundings[] = {"rn", "rz", "rp", "rm", NULL};
static const char *const whole_roundings[] = {"rni", "rzi", "rpi", "rmi", NULL};
static const char *const modes[] = {"ftz", "sat", "relu", "approx", "NaN", "fusable", NULL}; // by their bits
static const char *const orders[] = {"relaxed", "consume", "acquire", "release", "acq_rel", "sc", NULL};
static const char *const scopes[] = {"thread", "cta", "cluster", "gpu", "sys", NULL};

// A packed format follows that of its lanes.
static const Format formats[] = {
    {"b8", 'b', 8, 1, 0},     {"b16", 'b', 16, 1, 0},   {"b32", 'b', 32, 1, 0},  {"b64", 'b', 64, 1, 0},
    {"u8", 'u', 8, 1, 0},     {"u8x4", 'u', 8, 4, 0},   {"u16", 'u', 16, 1, 0},  {"u16x2", 'u', 16, 2, 0},
    {"s8", 's', 8, 1, 0},     {"s8x4", 's', 8, 4, 0},   {"s16", 's', 16, 1, 0},  {"s16x2", 's', 16, 2, 0},
    {"u32", 'u', 32, 1, 0},   {"u64", 'u', 64, 1, 0},   {"s32", 's', 32, 1, 0},  {"s64", 's', 64, 1, 0},
    {"f16", 'f', 16, 1, 5},   {"f16x2", 'f', 16, 2, 5}, {"bf16", 'f', 16, 1, 8}, {"bf16x2", 'f', 16, 2, 8},
    {"tf32", 'f', 32, 1, 8},  {"f32", 'f', 32, 1, 8},   {"f64", 'f', 64, 1, 11}, {"pred", 'p', 1, 1, 0},
    {"b128", 'b', 128, 1, 0},
};

const Format *format_named(const char *name) {
    for (size_t i = 0; i < ARRAY_LENGTH(formats); i++)
        if (strcmp(name, formats[i].name) == 0) return &formats[i];
    return NULL;
}

const Format *format_of_lane(const Format *format) { return format - (format->lanes > 1); }

LLVMTypeRef format_type(Codegen *g, const Format *format) {
    if (format->kind != 'f' || format->width < 32)
        return LLVMIntTypeInContext(g->context, format->width * format->lanes);
    return format->width == 32 ? LLVMFloatTypeInContext(g->context) : LLVMDoubleTypeInContext(g->context);
}

static int position_among(const char *const *words, const char *word) {
    for (int i = 0; words && words[i]; i++)
        if (strcmp(words[i], word) == 0) return i;
    return -1;
}

int operation_find_variant(OperationCode code, const char *word) {
    return position_among(operation_rows[code].variants, word);
}

const char *operation_variant_name(const DeviceOperation *operation) {
    return operation_rows[operation->code].variants[operation->variant];
}

const char *operation_rounding_name(const DeviceOperation *operation) {
    return operation->modes & MODE_APPROXIMATES ? "approx" : roundings[operation->rounding];
}

static bool take_rounding(DeviceOperation *operation, const char *word) {
    int rounding = position_among(roundings, word), whole = position_among(whole_roundings, word);
    int mode = position_among(modes, word);
    if (rounding >= 0 || whole >= 0) operation->rounding = whole >= 0 ? whole : rounding;
    if (whole >= 0) operation->modes |= MODE_WHOLE;
    if (mode >= 0) operation->modes |= 1U << mode;
    return rounding >= 0 || whole >= 0 || mode >= 0;
}

static bool take_ordering(Ordering *ordering, const char *word) {
    int order = position_among(orders, word), scope = position_among(scopes, word);
    if (order >= 0) ordering->order = order;
    if (scope >= 0) ordering->scope = scope;
    return order >= 0 || scope >= 0;
}

bool operation_take_modifier(DeviceOperation *operation, const char *word) {
    Modifiers modifiers = operation_rows[operation->code].modifiers;
    return modifiers == ROUNDS ? take_rounding(operation, word)
                               : modifiers == ORDERS && take_ordering(&operation->ordering, word);
}

static LLVMTypeRef type_of_letter(Codegen *g, const DeviceOperation *operation, char letter) {
    switch (letter) {
    case 'T': return operation->format ? format_type(g, operation->format) : NULL;
    case 'S': return operation->source ? format_type(g, operation->source) : NULL;
    case 'l': return g->i64;
    case 'f': return LLVMFloatTypeInContext(g->context);
    case 'p': return g->ptr;
    case 'v': return g->void_type;
    default: return g->i32;
    }
}

LLVMTypeRef operation_type(Codegen *g, const DeviceOperation *operation) {
    const char *signature = operation_rows[operation->code].signature;
    unsigned count = (unsigned)strlen(signature);
    LLVMTypeRef *types = arena_array(g->arena, LLVMTypeRef, count);
    for (unsigned i = 0; i < count; i++) {
        types[i] = type_of_letter(g, operation, signature[i]);
        if (!types[i]) return NULL;
    }
    return LLVMFunctionType(types[0], types + 1, count - 1, false);
}

bool operation_from_symbol(Codegen *g, const char *symbol, DeviceOperation *operation) {
    char *rest = arena_format(g->arena, "%s", symbol);
    const char *name = strsep(&rest, ".");
    *operation = (DeviceOperation){.ordering = {ORDER_RELAXED, ATOMIC_DEVICE}};
    while (strcmp(operation_rows[operation->code].name, name) != 0)
        if (++operation->code == ARRAY_LENGTH(operation_rows)) return false;
    if (operation_rows[operation->code].variants) {
        // A register's name has a dot of its own.
        const char *separator = operation->code == DEVICE_READ_REGISTER ? "" : ".";
        int variant = rest ? operation_find_variant(operation->code, strsep(&rest, separator)) : -1;
        if (variant < 0) return false;
        operation->variant = (unsigned)variant;
    }
    while (rest) {
        const char *word = strsep(&rest, ".");
        const Format *format = format_named(word);
        if (format)
            *(!operation->format   ? &operation->format
              : !operation->source ? &operation->source
                                   : &operation->addend) = format;
        else if (strcmp(word, "optional_ftz") == 0)
            operation->modes |= g->options->flush_denormals ? MODE_FLUSHES : 0;
        else if (!operation_take_modifier(operation, word))
            return false;
    }
    return true;
}
