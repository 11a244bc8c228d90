// GNU, C++11, CUDA and OpenCL attributes: one table says what each does.
#include "sema/declaration/parts.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/template/template.h"

#include <string.h>

enum { BIGGEST_ALIGNMENT = 16, ALIGNMENT_LIMIT = 1 << 28 };

typedef void DeclarationHandler(Sema *sema, Decl *decl, const SyntaxAttribute *attribute);
typedef Type *TypeHandler(Sema *sema, Type *type, const SyntaxAttribute *attribute);

// ---- Arguments ----

static bool has_arguments(const SyntaxAttribute *attribute) {
    return attribute->arguments.begin != attribute->arguments.end;
}

static void refuse_arguments(Sema *sema, const SyntaxAttribute *attribute, const char *wanted) {
    sema_error(sema, attribute->token->location, "'%I' attribute requires %s", attribute->name, wanted);
}

static bool parse_attribute_arguments(Sema *sema, const SyntaxAttribute *attribute, SyntaxList *arguments) {
    if (!has_arguments(attribute)) return true;
    Parser parser = sema_parser(sema, attribute->arguments.begin);
    do list_push(sema->arena, arguments, parse_type_or_expression(&parser));
    while (parser_accept(&parser, TOKEN_COMMA));
    return parser_expect(&parser, TOKEN_RIGHT_PAREN);
}

// A template's specialisations apply the attributes that are marked so.
static bool is_dependent(Sema *sema, const SyntaxAttribute *attribute) {
    SyntaxList arguments = {0};
    if (!sema->context.scope->is_dependent || !parse_attribute_arguments(sema, attribute, &arguments))
        return false;
    list_each(argument, arguments) {
        if (is_dependent_expression(sema, argument))
            return ((SyntaxAttribute *)attribute)->is_dependent = true;
    }
    return false;
}

static bool count_of(Sema *sema, const SyntaxAttribute *attribute, const SyntaxExpr *syntax,
                     uint32_t *count) {
    Bits value;
    if (syntax->kind != SYNTAX_TYPE && !walk_integer_constant(sema, syntax, &value)) return false;
    if (syntax->kind == SYNTAX_TYPE || value > INT32_MAX) {
        refuse_arguments(sema, attribute, "an integer from 0 to 2147483647");
        return false;
    }
    *count = (uint32_t)value;
    return true;
}

// Reads from `least` to `most` integers.
static bool read_counts(Sema *sema, const SyntaxAttribute *attribute, uint32_t *counts, uint32_t least,
                        uint32_t most) {
    SyntaxList arguments = {0};
    if (!parse_attribute_arguments(sema, attribute, &arguments)) return false;
    if (arguments.count < least || arguments.count > most) {
        refuse_arguments(sema, attribute, arguments.count < least ? "more arguments" : "fewer arguments");
        return false;
    }
    list_each(argument,
              arguments) if (!count_of(sema, attribute, argument, &counts[argument_index])) return false;
    return true;
}

// Reads the adjacent literals at `*next`, and steps past them and a comma. Null after an error.
static const char *read_string(Sema *sema, const SyntaxAttribute *attribute, const Token **next) {
    TokenRange tokens = {*next, *next};
    while (tokens.end != attribute->arguments.end && tokens.end->kind == TOKEN_STRING) tokens.end++;
    StringLiteral literal;
    if (tokens.begin == tokens.end) {
        refuse_arguments(sema, attribute, "a string");
        return NULL;
    }
    *next = tokens.end + (tokens.end->kind == TOKEN_COMMA);
    return literal_string(sema->unit, tokens, &literal) ? literal.bytes : NULL;
}

static const char *first_string(Sema *sema, const SyntaxAttribute *attribute) {
    const Token *next = attribute->arguments.begin;
    return read_string(sema, attribute, &next);
}

// Whether the first argument is this word, with or without surrounding underscores.
static bool begins_with_word(const SyntaxAttribute *attribute, const char *word) {
    if (!has_arguments(attribute) || attribute->arguments.begin->kind != TOKEN_IDENTIFIER) return false;
    const Identifier *name = attribute->arguments.begin->identifier;
    size_t length = strlen(word);
    if (name->length == length + 4 && !strncmp(name->text, "__", 2))
        return !strncmp(name->text + 2, word, length);
    return !strcmp(name->text, word);
}

// ---- Attributes of declarations ----

static void raise_alignment(Sema *sema, Decl *decl, const SyntaxAttribute *attribute,
                            const SyntaxExpr *syntax) {
    uint32_t alignment = 0;
    if (syntax->kind == SYNTAX_TYPE) {
        Type *type = type_without_reference(resolve_type(sema, syntax->type));
        if (require_complete(sema, type_element(type), syntax->token->location, "the operand of 'alignas'"))
            alignment = type_alignment(type);
    } else if (!count_of(sema, attribute, syntax, &alignment)) {
        return;
    }
    if (alignment & (alignment - 1))
        sema_error(sema, syntax->token->location, "requested alignment is not a power of 2");
    else if (alignment > ALIGNMENT_LIMIT)
        sema_error(sema, syntax->token->location, "requested alignment must be %d bytes or smaller",
                   ALIGNMENT_LIMIT);
    else if (alignment > decl->alignment)
        decl->alignment = alignment;
}

static void apply_aligned(Sema *sema, Decl *decl, const SyntaxAttribute *attribute) {
    SyntaxList arguments = {0};
    if (!parse_attribute_arguments(sema, attribute, &arguments)) return;
    if (!arguments.count && decl->alignment < BIGGEST_ALIGNMENT) decl->alignment = BIGGEST_ALIGNMENT;
    list_each(argument, arguments) {
        Expansion expansion;
        if (argument->kind != SYNTAX_EXPANSION) {
            raise_alignment(sema, decl, attribute, argument);
        } else if (expansion_begin(sema, argument->mentions, &expansion, argument->token->location)) {
            for (uint32_t i = 0; i < expansion.count; i++) {
                if (!expansion_enter(sema, &expansion, i))
                    raise_alignment(sema, decl, attribute, argument->left);
                scope_pop(sema);
            }
        }
    }
}

static void apply_symbol(Sema *sema, Decl *decl, const SyntaxAttribute *attribute) {
    decl_values(sema, decl)->symbol = first_string(sema, attribute);
}

static void apply_alias(Sema *sema, Decl *decl, const SyntaxAttribute *attribute) {
    decl_values(sema, decl)->alias = first_string(sema, attribute);
}

// A weak reference is a weak declaration of the other symbol.
static void apply_weak_reference(Sema *sema, Decl *decl, const SyntaxAttribute *attribute) {
    if (has_arguments(attribute)) apply_symbol(sema, decl, attribute);
    decl->is_static = false;
}

static void apply_section(Sema *sema, Decl *decl, const SyntaxAttribute *attribute) {
    decl_values(sema, decl)->section = first_string(sema, attribute);
}

static void apply_visibility(Sema *sema, Decl *decl, const SyntaxAttribute *attribute) {
    const char *visibility = first_string(sema, attribute);
    if (!visibility) return;
    bool is_hidden = !strcmp(visibility, "hidden") || !strcmp(visibility, "internal");
    decl->attributes &= ~(ATTRIBUTE_HIDDEN | ATTRIBUTE_VISIBLE);
    decl->attributes |= is_hidden ? ATTRIBUTE_HIDDEN : ATTRIBUTE_VISIBLE;
}

static void add_abi_tag(Sema *sema, Decl *decl, const char *tag) {
    AttributeValues *values = decl_values(sema, decl);
    list_each(known, values->abi_tags) if (!strcmp(known, tag)) return;
    list_push(sema->arena, &values->abi_tags, tag);
}

static void apply_abi_tag(Sema *sema, Decl *decl, const SyntaxAttribute *attribute) {
    if (!has_arguments(attribute) && decl->kind == DECL_NAMESPACE && decl->name)
        add_abi_tag(sema, decl, decl->name->text);
    for (const Token *next = attribute->arguments.begin; next != attribute->arguments.end;) {
        const char *tag = read_string(sema, attribute, &next);
        if (!tag) return;
        add_abi_tag(sema, decl, tag);
    }
}

static void apply_cleanup(Sema *sema, Decl *decl, const SyntaxAttribute *attribute) {
    SyntaxList arguments = {0};
    if (!parse_attribute_arguments(sema, attribute, &arguments)) return;
    bool is_name = arguments.count == 1 && arguments.items[0]->kind == SYNTAX_NAME;
    Expr *function = is_name ? resolved(sema, walk_expression(sema, arguments.items[0])) : NULL;
    if (function && is_invalid(function)) return;
    if (!function || function->kind != EXPR_FUNCTION || function->type->list.count != 1 ||
        function->type->list.items[0]->kind != TYPE_POINTER)
        refuse_arguments(sema, attribute, "a function that takes one pointer");
    else
        decl_values(sema, decl)->cleanup = function->decl;
}

static void apply_commonness(Sema *sema, Decl *decl, const SyntaxAttribute *attribute) {
    decl_values(sema, decl)->commonness = attribute->name->text[0] == 'n' ? -1 : 1;
}

static void apply_priority(Sema *sema, Decl *decl, const SyntaxAttribute *attribute) {
    read_counts(sema, attribute, &decl_values(sema, decl)->priority, 0, 1);
}

static void apply_launch_bounds(Sema *sema, Decl *decl, const SyntaxAttribute *attribute) {
    read_counts(sema, attribute, decl_values(sema, decl)->launch_bounds, 1, 3);
}

static void apply_cluster_size(Sema *sema, Decl *decl, const SyntaxAttribute *attribute) {
    AttributeValues *values = decl_values(sema, decl);
    uint32_t size[3] = {1, 1, 1};
    values->needs_cluster = true;
    if (!has_arguments(attribute) || !read_counts(sema, attribute, size, 1, 3)) return;
    if (!(size[0] && size[1] && size[2])) refuse_arguments(sema, attribute, "sizes greater than 0");
    memcpy(values->cluster_size, size, sizeof size);
}

static void apply_target(Sema *sema, Decl *decl, const SyntaxAttribute *attribute) {
    AttributeValues *values = decl_values(sema, decl);
    for (const Token *next = attribute->arguments.begin; next != attribute->arguments.end;) {
        const char *names = read_string(sema, attribute, &next);
        if (!names) return;
        values->target = values->target ? sema_format(sema, "%s,%s", values->target, names) : names;
    }
}

static void apply_nodiscard(Sema *sema, Decl *decl, const SyntaxAttribute *attribute) {
    decl->is_nodiscard = true;
    if (has_arguments(attribute)) decl_values(sema, decl)->nodiscard_reason = first_string(sema, attribute);
}

static void apply_explicit(Sema *sema, Decl *decl, const SyntaxAttribute *attribute) {
    Parser parser = sema_parser(sema, attribute->arguments.begin);
    const SyntaxExpr *condition = parse_conditional(&parser);
    if (!parser_expect(&parser, TOKEN_RIGHT_PAREN)) return;
    if (decl->kind != DECL_FUNCTION)
        sema_error(sema, attribute->token->location,
                   "only a constructor or a conversion function can be explicit");
    else
        walk_constant_condition(sema, condition, &decl->function->is_explicit);
}

static void apply_unmangled(Sema *sema, Decl *decl, const SyntaxAttribute *attribute) {
    (void)attribute;
    if (decl->kind == DECL_NAMESPACE) decl_values(sema, decl)->is_unmangled = true;
}

static void apply_deprecated(Sema *sema, Decl *decl, const SyntaxAttribute *attribute) {
    decl_values(sema, decl)->deprecation = has_arguments(attribute) ? first_string(sema, attribute) : "";
}

static void apply_maximum_registers(Sema *sema, Decl *decl, const SyntaxAttribute *attribute) {
    read_counts(sema, attribute, &decl_values(sema, decl)->maximum_registers, 1, 1);
}

// For clGetKernelInfo.
static void apply_kernel_hint(Sema *sema, Decl *decl, const SyntaxAttribute *attribute) {
    AttributeValues *values = decl_values(sema, decl);
    Text text = {.arena = sema->arena};
    if (values->kernel_hints) text_format(&text, "%s ", values->kernel_hints);
    text_format(&text, "%s(", attribute->name->text);
    for (const Token *token = attribute->arguments.begin; token < attribute->arguments.end; token++)
        text_append(&text, token_spelling(token));
    text_append_char(&text, ')');
    values->kernel_hints = text_string(&text);
}

static void apply_sub_group_size(Sema *sema, Decl *decl, const SyntaxAttribute *attribute) {
    uint32_t *size = &decl_values(sema, decl)->sub_group_size;
    apply_kernel_hint(sema, decl, attribute);
    if (read_counts(sema, attribute, size, 1, 1) && *size != 8 && *size != 16 && *size != GPU_WARP_SIZE)
        refuse_arguments(sema, attribute, "a size of 8, 16 or 32");
}

static void apply_work_group_size(Sema *sema, Decl *decl, const SyntaxAttribute *attribute) {
    apply_kernel_hint(sema, decl, attribute);
    uint32_t *size = decl_values(sema, decl)->work_group_size;
    if (read_counts(sema, attribute, size, 3, 3) && !(size[0] && size[1] && size[2]))
        refuse_arguments(sema, attribute, "sizes greater than 0");
}

// format(printf, position, first), where a `first` of 0 means that the arguments come as a va_list.
static void apply_format(Sema *sema, Decl *decl, const SyntaxAttribute *attribute) {
    if (!begins_with_word(attribute, "printf") || attribute->arguments.begin[1].kind != TOKEN_COMMA) return;
    SyntaxAttribute rest = *attribute;
    rest.arguments.begin += 2;
    uint32_t positions[2];
    if (read_counts(sema, &rest, positions, 2, 2) && positions[1])
        decl_values(sema, decl)->format_index = positions[0];
}

// For those whose neglect would change what the program does.
static void refuse(Sema *sema, Decl *decl, const SyntaxAttribute *attribute) {
    if (!decl->in_system_header)
        sema_error(sema, attribute->token->location, "the '%I' attribute is not supported", attribute->name);
}

static void apply_storage_order(Sema *sema, Decl *decl, const SyntaxAttribute *attribute) {
    const char *order = first_string(sema, attribute);
    if (order && strcmp(order, "little-endian") != 0) refuse(sema, decl, attribute);
}

static void apply_optimize(Sema *sema, Decl *decl, const SyntaxAttribute *attribute) {
    (void)decl;
    for (const Token *next = attribute->arguments.begin;
         next != attribute->arguments.end && next->kind == TOKEN_STRING;) {
        const char *options = read_string(sema, attribute, &next);
        if (options) heed_optimize_options(sema->unit, attribute->token->location, options);
    }
}

// ---- Attributes that make another type ----

static Type *apply_mode(Sema *sema, Type *type, const SyntaxAttribute *attribute) {
    static const struct {
        const char *name;
        TypeKind kind; // the signed one, for an integer
        bool is_complex;
    } modes[] = {
        {"QI", TYPE_SIGNED_CHAR, false}, {"byte", TYPE_SIGNED_CHAR, false}, {"HI", TYPE_SHORT, false},
        {"SI", TYPE_INT, false},         {"DI", TYPE_LONG, false},          {"word", TYPE_LONG, false},
        {"pointer", TYPE_LONG, false},   {"unwind_word", TYPE_LONG, false}, {"TI", TYPE_INT128, false},
        {"HF", TYPE_HALF, false},        {"SF", TYPE_FLOAT, false},         {"DF", TYPE_DOUBLE, false},
        {"XF", TYPE_LONG_DOUBLE, false}, {"TF", TYPE_FLOAT128, false},      {"SC", TYPE_FLOAT, true},
        {"DC", TYPE_DOUBLE, true},       {"XC", TYPE_LONG_DOUBLE, true},    {"TC", TYPE_FLOAT128, true},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(modes); i++) {
        if (!begins_with_word(attribute, modes[i].name)) continue;
        Type *result = basic_type(sema, modes[i].kind);
        if (type_is_integer(result) != type_is_integral(type) ||
            modes[i].is_complex != (type->kind == TYPE_COMPLEX))
            break;
        // Each unsigned type follows its signed one.
        if (type_is_integer(result) && !type_is_signed(type)) result = basic_type(sema, modes[i].kind + 1);
        if (modes[i].is_complex)
            result = type_intern(sema->types, (Type){.kind = TYPE_COMPLEX, .base = result});
        return type_qualified(sema->types, result, type->qualifiers);
    }
    return expr_error(sema, attribute->token->location, "unknown machine mode for type '%T'", type)->type;
}

static Type *vector_of(Sema *sema, Type *element, const SyntaxAttribute *attribute, int variant) {
    Location location = attribute->token->location;
    uint32_t count;
    if (!read_counts(sema, attribute, &count, 1, 1)) return expr_invalid(sema)->type;
    if ((!type_is_integer(element) && !type_is_floating(element)) || element->kind == TYPE_BOOL)
        return expr_error(sema, location, "invalid vector element type '%T'", element)->type;
    if (variant == VECTOR_GNU && count % type_size(element))
        return expr_error(sema, location, "vector size is not a multiple of the size of '%T'", element)->type;
    if (variant == VECTOR_GNU) count /= type_size(element);
    if (!count || count > UINT16_MAX || (count & (count - 1) && !(count == 3 && variant == VECTOR_OPENCL)))
        return expr_error(sema, location, "a vector cannot have %d elements", (int)count)->type;
    Type *vector = type_vector(sema->types, element->unqualified, count, variant);
    return type_qualified(sema->types, vector, element->qualifiers);
}

static Type *apply_vector_size(Sema *sema, Type *type, const SyntaxAttribute *attribute) {
    return vector_of(sema, type, attribute, VECTOR_GNU);
}

static Type *apply_vector_length(Sema *sema, Type *type, const SyntaxAttribute *attribute) {
    return vector_of(sema, type, attribute, VECTOR_OPENCL);
}

// ---- The table ----

typedef struct KnownAttribute {
    const char *name;
    uint32_t flags;
    DeclarationHandler *apply;
    TypeHandler *apply_to_type;
} KnownAttribute;

#define FLAG(spelling, flag) {spelling, ATTRIBUTE_##flag, NULL, NULL}
#define VALUE(spelling, handler) {spelling, 0, handler, NULL}
#define TYPE(spelling, handler) {spelling, 0, NULL, handler}
#define HINT(spelling) {spelling, 0, NULL, NULL} // a program means the same without it

// clang-format off
static const KnownAttribute known_attributes[] = {
    FLAG("host", HOST), FLAG("device", DEVICE), FLAG("global", GLOBAL),
    FLAG("shared", SHARED), FLAG("constant", CONSTANT), FLAG("managed", MANAGED),
    FLAG("grid_constant", GRID_CONSTANT), FLAG("device_builtin", DEVICE_BUILTIN),
    FLAG("device_builtin_texture_type", DEVICE_BUILTIN_TYPE),
    FLAG("device_builtin_surface_type", DEVICE_BUILTIN_TYPE),
    VALUE("launch_bounds", apply_launch_bounds),
    VALUE("cluster_dims", apply_cluster_size),
    VALUE("maxnreg", apply_maximum_registers),
    VALUE("reqd_work_group_size", apply_work_group_size),
    VALUE("intel_reqd_sub_group_size", apply_sub_group_size),
    VALUE("work_group_size_hint", apply_kernel_hint), VALUE("vec_type_hint", apply_kernel_hint),
    FLAG("overloadable", OVERLOADABLE),

    FLAG("nothrow", NOTHROW), FLAG("const", CONST), FLAG("pure", PURE), FLAG("malloc", MALLOC),
    FLAG("noreturn", NORETURN), FLAG("returns_twice", RETURNS_TWICE), FLAG("cold", COLD),
    FLAG("noinline", NOINLINE), FLAG("always_inline", ALWAYS_INLINE), FLAG("gnu_inline", GNU_INLINE),
    FLAG("used", USED), FLAG("unused", UNUSED), FLAG("maybe_unused", UNUSED), FLAG("weak", WEAK),
    FLAG("packed", PACKED), FLAG("may_alias", MAY_ALIAS), FLAG("transparent_union", TRANSPARENT_UNION),
    FLAG("no_unique_address", NO_UNIQUE_ADDRESS), FLAG("noipa", NOINLINE), FLAG("retain", USED),
    VALUE("aligned", apply_aligned), VALUE("explicit()", apply_explicit),
    FLAG("no_sanitize_address", UNSANITIZED), FLAG("no_sanitize", UNSANITIZED),
    VALUE("asm", apply_symbol), VALUE("minicc_unmangled", apply_unmangled),
    VALUE("alias", apply_alias),
    VALUE("section", apply_section),
    VALUE("common", apply_commonness), VALUE("nocommon", apply_commonness),
    VALUE("visibility", apply_visibility),
    VALUE("abi_tag", apply_abi_tag),
    VALUE("cleanup", apply_cleanup),
    VALUE("format", apply_format),
    VALUE("init_priority", apply_priority),
    {"constructor", ATTRIBUTE_CONSTRUCTOR, apply_priority, NULL},
    {"destructor", ATTRIBUTE_DESTRUCTOR, apply_priority, NULL},
    {"weakref", ATTRIBUTE_WEAK, apply_weak_reference, NULL},

    TYPE("mode", apply_mode),
    TYPE("vector_size", apply_vector_size),
    TYPE("ext_vector_type", apply_vector_length),

    VALUE("ifunc", refuse), VALUE("naked", refuse), VALUE("ms_abi", refuse), VALUE("ms_struct", refuse),
    VALUE("interrupt", refuse),  VALUE("block_size", refuse),
    VALUE("symver", refuse), VALUE("copy", refuse), VALUE("noinit", refuse), VALUE("persistent", refuse),
    VALUE("force_align_arg_pointer", refuse), VALUE("no_caller_saved_registers", refuse),
    VALUE("stack_protect", refuse), VALUE("zero_call_used_regs", refuse), VALUE("hardbool", refuse),
    VALUE("ms_hook_prologue", refuse), VALUE("patchable_function_entry", refuse), VALUE("musttail", refuse),
    VALUE("scalar_storage_order", apply_storage_order),
    VALUE("optimize", apply_optimize),

    VALUE("target", apply_target), VALUE("deprecated", apply_deprecated),
    VALUE("nodiscard", apply_nodiscard), VALUE("warn_unused_result", apply_nodiscard),
    HINT("nonnull"), HINT("leaf"), HINT("min_vector_width"),
    HINT("access"), HINT("alloc_align"), HINT("alloc_size"), HINT("artificial"), HINT("assume_aligned"),
    HINT("carries_dependency"), HINT("cdecl"), HINT("convergent"), HINT("designated_init"),
    HINT("endian"), HINT("error"), HINT("externally_visible"), HINT("fallthrough"),
    HINT("flatten"), HINT("format_arg"), HINT("gcc_struct"), HINT("hot"), HINT("likely"),
    HINT("no_instrument_function"), 
    HINT("no_sanitize_thread"), HINT("no_sanitize_undefined"), HINT("no_stack_protector"), HINT("noclone"),
    HINT("nodebug"), HINT("nonstring"), HINT("noplt"), HINT("nosvm"),
    HINT("opencl_unroll_hint"), HINT("returns_nonnull"), HINT("sentinel"),
    HINT("sysv_abi"),  HINT("tls_model"), HINT("unlikely"),
    HINT("warn_unused"), HINT("warning"), HINT("target_clones"),
    HINT("simd"), HINT("no_icf"), HINT("no_reorder"), HINT("no_split_stack"), HINT("nocf_check"),
    HINT("cudart_builtin"), HINT("nv_pure"), HINT("nv_inline_hint"), HINT("local_maxnreg"),
};
// clang-format on

static const KnownAttribute *find_attribute(const char *name) {
    for (const KnownAttribute *known = known_attributes;
         known < known_attributes + ARRAY_LENGTH(known_attributes); known++)
        if (known->name[0] == name[0] && !strcmp(known->name, name)) return known;
    return NULL;
}

bool attribute_exists(const char *name) {
    const KnownAttribute *known = find_attribute(name);
    return known && known->apply != refuse && known->apply != apply_storage_order;
}

void apply_attributes(Sema *sema, Decl *decl, const SyntaxAttribute *attributes) {
    for (const SyntaxAttribute *attribute = attributes; attribute; attribute = attribute->next) {
        const KnownAttribute *known = find_attribute(attribute->name->text);
        if (!known) {
            sema_warning(sema, WARNING_ATTRIBUTES, attribute->token->location,
                         "unknown attribute '%I' ignored", attribute->name);
            continue;
        }
        // With an argument, `malloc` names the function that frees the result, and promises nothing.
        if (known->flags != ATTRIBUTE_MALLOC || !has_arguments(attribute)) decl->attributes |= known->flags;
        if (known->apply && !is_dependent(sema, attribute)) known->apply(sema, decl, attribute);
    }
}

void apply_deprecation(Sema *sema, Decl *decl, const SyntaxAttribute *attributes) {
    for (const SyntaxAttribute *attribute = attributes; attribute; attribute = attribute->next)
        if (!strcmp(attribute->name->text, "deprecated")) apply_deprecated(sema, decl, attribute);
}

Type *apply_type_attributes(Sema *sema, Type *type, const SyntaxAttribute *attributes) {
    for (const SyntaxAttribute *attribute = attributes; attribute; attribute = attribute->next) {
        if (!has_arguments(attribute) || type->is_dependent || type->kind == TYPE_ERROR) continue;
        const KnownAttribute *known = find_attribute(attribute->name->text);
        if (known && known->apply_to_type && !is_dependent(sema, attribute))
            type = known->apply_to_type(sema, type, attribute);
    }
    return type;
}

void merge_attributes(Sema *sema, Decl *earlier, const Decl *later) {
    earlier->attributes |= later->attributes;
    earlier->is_nodiscard |= later->is_nodiscard;
    if (later->alignment > earlier->alignment) earlier->alignment = later->alignment;
    const AttributeValues *from = later->values;
    if (!from) return;
    AttributeValues *to = decl_values(sema, earlier);
    if (from->symbol) to->symbol = from->symbol;
    if (from->alias) to->alias = from->alias;
    if (from->section) to->section = from->section;
    if (from->target) to->target = from->target;
    if (from->nodiscard_reason) to->nodiscard_reason = from->nodiscard_reason;
    if (from->deprecation) to->deprecation = from->deprecation;
    to->needs_cluster |= from->needs_cluster;
    if (from->cluster_size[0]) memcpy(to->cluster_size, from->cluster_size, sizeof to->cluster_size);
    if (from->commonness) to->commonness = from->commonness;
    if (from->priority) to->priority = from->priority;
    if (from->maximum_registers) to->maximum_registers = from->maximum_registers;
    if (from->sub_group_size) to->sub_group_size = from->sub_group_size;
    if (from->kernel_hints) to->kernel_hints = from->kernel_hints;
    if (from->format_index) to->format_index = from->format_index;
    if (from->launch_bounds[0]) memcpy(to->launch_bounds, from->launch_bounds, sizeof to->launch_bounds);
    if (from->work_group_size[0])
        memcpy(to->work_group_size, from->work_group_size, sizeof to->work_group_size);
    list_each(tag, from->abi_tags) add_abi_tag(sema, earlier, tag);
}
