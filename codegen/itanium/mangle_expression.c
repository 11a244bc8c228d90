// Operators, values and the dependent expressions in the signatures of templates (ABI 5.1.3, 5.1.6).
#include "codegen/itanium/mangler.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct OperatorCode {
    const char *spelling;
    const char *code;
    const char *unary_code; // if that is another
} OperatorCode;

// clang-format off
static const OperatorCode operator_codes[] = {
    {"+", "pl", "ps"}, {"-", "mi", "ng"}, {"&", "an", "ad"}, {"*", "ml", "de"},
    {"~", "co", NULL}, {"/", "dv", NULL}, {"%", "rm", NULL}, {"|", "or", NULL}, {"^", "eo", NULL},
    {"<<", "ls", NULL}, {">>", "rs", NULL}, {"!", "nt", NULL}, {"&&", "aa", NULL}, {"||", "oo", NULL},
    {"=", "aS", NULL}, {"+=", "pL", NULL}, {"-=", "mI", NULL}, {"*=", "mL", NULL}, {"/=", "dV", NULL},
    {"%=", "rM", NULL}, {"&=", "aN", NULL}, {"|=", "oR", NULL}, {"^=", "eO", NULL},
    {"<<=", "lS", NULL}, {">>=", "rS", NULL}, {"++", "pp", NULL}, {"--", "mm", NULL},
    {"==", "eq", NULL}, {"!=", "ne", NULL}, {"<", "lt", NULL}, {">", "gt", NULL},
    {"<=", "le", NULL}, {">=", "ge", NULL}, {",", "cm", NULL}, {"->*", "pm", NULL}, {"->", "pt", NULL},
    {"()", "cl", NULL}, {"[]", "ix", NULL}, {"[", "ix", NULL}, {".", "dt", NULL}, {".*", "ds", NULL},
    {"<=>", "ss", NULL}, {" co_await", "aw", NULL},
    {" new", "nw", NULL}, {" new[]", "na", NULL}, {" delete", "dl", NULL}, {" delete[]", "da", NULL},
};

static const struct {
    TokenKind keyword;
    const char *code;
    const char *type_code; // with a type for its operand
} keyword_codes[] = {
    {TOKEN_SIZEOF, "sz", "st"}, {TOKEN_ALIGNOF, "az", "at"}, {TOKEN_TYPEID, "te", "ti"},
    {TOKEN_NOEXCEPT, "nx", NULL}, {TOKEN_THROW, "tw", NULL}, {TOKEN_CO_AWAIT, "aw", NULL},
    {TOKEN_STATIC_CAST, NULL, "sc"}, {TOKEN_CONST_CAST, NULL, "cc"},
    {TOKEN_DYNAMIC_CAST, NULL, "dc"}, {TOKEN_REINTERPRET_CAST, NULL, "rc"},
    {TOKEN_LEFT_PAREN, NULL, "cv"}, {TOKEN_LEFT_BRACE, NULL, "tl"},
};
// clang-format on

static const char *operator_code(const char *spelling, bool is_unary) {
    for (size_t i = 0; i < ARRAY_LENGTH(operator_codes); i++) {
        const OperatorCode *entry = &operator_codes[i];
        if (!strcmp(entry->spelling, spelling))
            return is_unary && entry->unary_code ? entry->unary_code : entry->code;
    }
    return NULL;
}

// What follows "operator" in the name of an operator function; null for any other name.
static const char *operator_spelling(const char *name) {
    size_t length = strlen("operator");
    if (strncmp(name, "operator", length) != 0) return NULL;
    return name[length] == '"' || operator_code(name + length, false) ? name + length : NULL;
}

void write_identifier(Mangler *m, const char *name, bool is_unary) {
    const char *spelling = operator_spelling(name);
    if (!spelling) {
        write_source_name(m, name);
    } else if (*spelling == '"') {
        emit_code(m, "li");
        write_source_name(m, spelling + strlen("\"\""));
    } else {
        emit_code(m, operator_code(spelling, is_unary));
    }
}

static void write_operator(Mangler *m, const Type *term) {
    bool takes_type = term->variant == TERM_CAST || term->variant == TERM_OF_TYPE;
    const char *spelling = token_kind_spelling((TokenKind)term->count);
    const char *code = operator_code(spelling, term->variant == TERM_PREFIX);
    for (size_t i = 0; i < ARRAY_LENGTH(keyword_codes); i++) {
        if (keyword_codes[i].keyword == term->count)
            code = takes_type ? keyword_codes[i].type_code : keyword_codes[i].code;
    }
    if (code) {
        emit_code(m, code);
    } else {
        emit_code(m, "v1"); // a vendor's operator, such as __real__
        write_source_name(m, spelling);
    }
}

static void write_digits(Mangler *m, Bits number) {
    if (number >= 10) write_digits(m, number / 10);
    text_append_char(&m->text, (char)('0' + number % 10));
}

static void write_integer(Mangler *m, const Type *value) {
    Bits number = value_bits(value);
    bool is_negative = type_is_signed(value->base) && (__int128)number < 0;
    if (is_negative) emit_code(m, "n");
    write_digits(m, is_negative ? -number : number);
}

// Its bits, from the highest.
static void write_floating(Mangler *m, const Type *value) {
    Bits bits = float_encode(type_float_format(value->base), value_as_floating(value));
    for (uint64_t byte = type_size(value->base); byte-- > 0;)
        text_format(&m->text, "%02x", (unsigned)(bits >> 8 * byte) & UINT8_MAX);
}

static void write_object(Mangler *m, const Type *value) {
    emit_code(m, "tl");
    write_type(m, value->base);
    if (value->decl && value->decl->name) {
        emit_code(m, "di");
        write_source_name(m, value->decl->name->text);
    }
    list_each(part, value->list) write_expression(m, part);
}

static void write_value(Mangler *m, const Type *value) {
    const Type *type = value->base;
    if (type->kind == TYPE_RECORD || type->kind == TYPE_ARRAY) {
        write_object(m, value);
    } else if (value->decl) {
        emit_code(m, type_is_reference(type) ? "L_Z" : "adL_Z");
        write_encoding(m, value->decl, VARIANT_COMPLETE);
    } else {
        emit_code(m, "L");
        write_type(m, type);
        if (type->is_dependent || type_is_integral(type))
            write_integer(m, value);
        else if (type_is_floating(type))
            write_floating(m, value);
        else if (type->kind != TYPE_NULLPTR)
            emit_code(m, "0");
    }
    emit_code(m, "E");
}

// A name made from the spelling, which may hold any character.
static void write_spelling(Mangler *m, const char *spelling) {
    Text name = {.arena = m->text.arena};
    for (const char *next = spelling; *next; next++) {
        unsigned char byte = *next;
        text_format(&name, isalpha(byte) ? "%c" : "_%02x", byte);
    }
    write_source_name(m, text_string(&name));
}

// A float or a double is given by its bits. Any other literal that is no integer goes by its spelling.
static void write_literal(Mangler *m, const char *spelling) {
    char *suffix;
    union {
        double real;
        uint64_t bits;
    } wide = {strtod(spelling, &suffix)};
    union {
        float real;
        uint32_t bits;
    } narrow = {strtof(spelling, NULL)};
    if (!*suffix)
        text_format(&m->text, "Ld%016" PRIx64 "E", wide.bits);
    else if (!strcasecmp(suffix, "f"))
        text_format(&m->text, "Lf%08" PRIx32 "E", narrow.bits);
    else
        write_spelling(m, spelling);
}

static void write_function_parameter(Mangler *m, const Type *term) {
    int64_t distance = (int64_t)m->open_prototypes - (term->other ? term->other->count : 0);
    if (distance > 0)
        text_format(&m->text, "fL%" PRId64 "p", distance - 1);
    else
        emit_code(m, "fp");
    if (term->count) write_number(m, term->count - 1);
    emit_code(m, "_");
}

// Like g++, it leaves out a namespace.
static void write_unresolved_name(Mangler *m, const Type *term) {
    const char *name = term->name ? term->name->text : "<unnamed>";
    if (term->base) {
        emit_code(m, "sr");
        write_type(m, term->base);
    }
    if (term->list.count) {
        emit_code(m, name[1] == 'd' ? "co" : "oncv");
        write_expression(m, term->list.items[0]);
    } else {
        if (operator_spelling(name)) emit_code(m, "on");
        write_identifier(m, name, false);
    }
    if (term->other) write_template_arguments(m, term->other->list);
}

static void write_entity_term(Mangler *m, const Decl *decl) {
    emit_code(m, "L_Z");
    write_encoding(m, decl, VARIANT_COMPLETE);
    emit_code(m, "E");
}

// A null operand is the ellipsis of a fold, or what `throw` lacks.
static void write_operands(Mangler *m, const Type *term, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++)
        if (term->list.items[i]) write_expression(m, term->list.items[i]);
}

static void write_cast(Mangler *m, const Type *term) {
    write_operator(m, term);
    write_type(m, term->base);
    bool is_single = term->list.count == 1 && term->list.items[0]->kind != TYPE_EXPANSION;
    bool is_list = term->count == TOKEN_LEFT_PAREN && !is_single;
    if (is_list) emit_code(m, "_");
    write_operands(m, term, 0, term->list.count);
    if (is_list || term->count == TOKEN_LEFT_BRACE) emit_code(m, "E");
}

static void write_allocation(Mangler *m, const Type *term) {
    bool is_array = term->count & ALLOCATION_ARRAY, is_new = term->variant == TERM_NEW;
    if (term->count & ALLOCATION_GLOBAL) emit_code(m, "gs");
    emit_code(m, is_new ? (is_array ? "na" : "nw") : is_array ? "da" : "dl");
    if (is_new) {
        write_operands(m, term->other, 0, term->other->list.count);
        emit_code(m, "_");
        write_type(m, term->base);
    }
    if (term->count & (ALLOCATION_PARENTHESES | ALLOCATION_BRACES))
        emit_code(m, term->count & ALLOCATION_BRACES ? "il" : "pi");
    write_operands(m, term, 0, term->list.count);
    if (is_new) emit_code(m, "E");
}

static const char *fold_code(const Type *term) {
    if (term->list.count > 2) return term->other ? "fR" : "fL";
    return term->list.items[0] ? "fr" : "fl";
}

// What precedes the operands of a term that has nothing between them. Returns what follows them.
static const char *write_term_head(Mangler *m, const Type *term) {
    switch (term->variant) {
    case TERM_CONDITIONAL: emit_code(m, "qu"); return "";
    case TERM_CALL: emit_code(m, "cl"); return "E";
    case TERM_BRACES: emit_code(m, "il"); return "E";
    case TERM_FOLD: emit_code(m, fold_code(term)); break;
    case TERM_PREFIX:
        if (!term->list.count) return "tr";
        write_operator(m, term);
        if (term->count == TOKEN_PLUS_PLUS || term->count == TOKEN_MINUS_MINUS) emit_code(m, "_");
        return "";
    default: break;
    }
    write_operator(m, term);
    if (term->variant == TERM_OF_TYPE) write_type(m, term->base);
    return "";
}

static void write_pack_size(Mangler *m, const Type *term) {
    const Type *pack = term->list.count == 1 ? term->list.items[0] : NULL;
    if (pack && pack->kind == TYPE_EXPANSION) pack = pack->base;
    if (pack && (pack->kind == TYPE_PARAMETER || pack->kind == TYPE_TERM)) {
        emit_code(m, "sZ");
        write_expression(m, pack);
    } else {
        emit_code(m, "sP");
        write_argument_list(m, term->list);
    }
}

static void write_term(Mangler *m, const Type *term) {
    switch (term->variant) {
    case TERM_NAME: write_unresolved_name(m, term); break;
    case TERM_THIS: emit_code(m, "fpT"); break;
    case TERM_ARGUMENT: write_function_parameter(m, term); break;
    case TERM_LITERAL: write_literal(m, term->name->text); break;
    case TERM_CAST: write_cast(m, term); break;
    case TERM_ENTITY: write_entity_term(m, term->decl); break;
    case TERM_NEW:
    case TERM_DELETE: write_allocation(m, term); break;
    case TERM_PACK_SIZE: write_pack_size(m, term); break;
    case TERM_OTHER:
        emit_code(m, "u");
        write_source_name(m, term->name->text);
        write_argument_list(m, term->list);
        break;
    default: {
        const char *tail = write_term_head(m, term);
        write_operands(m, term, 0, term->list.count);
        emit_code(m, tail);
    }
    }
}

void write_expression(Mangler *m, const Type *term) {
    switch (term->kind) {
    case TYPE_TERM: write_term(m, term); break;
    case TYPE_VALUE: write_value(m, term); break;
    case TYPE_PARAMETER: write_template_parameter(m, term); break;
    case TYPE_EXPANSION:
        emit_code(m, "sp");
        write_expression(m, term->base);
        break;
    default: write_type(m, term);
    }
}
