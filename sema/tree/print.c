#include "sema/tree/print.h"

#include <inttypes.h>
#include <string.h>

typedef struct Printer {
    Text *text;
    const Dialect *dialect;
} Printer;

static const char *const basic_spellings[] = {
#define BASIC_TYPE(name, spelling, size, class, rank, code) spelling,
#include "sema/tree/basic_types.def"
#undef BASIC_TYPE
};

// In the order of the bits of a Qualifier.
static const char *const qualifier_spellings[] = {
    "const",   "volatile",   "__restrict", "_Atomic",   "__global",
    "__local", "__constant", "__generic",  "__private",
};

static void put(Printer p, const char *string) { text_append(p.text, string); }
static void put_type(Printer p, const Type *type) { print_type(p.text, p.dialect, type); }

// Separates what follows from a word before it.
static void put_gap(Printer p) {
    if (p.text->length && !strchr(" *&(", p.text->bytes[p.text->length - 1])) put(p, " ");
}

static void put_qualifiers(Printer p, unsigned qualifiers) {
    const char *separator = "";
    for (unsigned bit = 0; bit < ARRAY_LENGTH(qualifier_spellings); bit++) {
        if (!(qualifiers & 1U << bit)) continue;
        put(p, separator);
        put(p,
            1U << bit == QUALIFIER_RESTRICT && !p.dialect->cplusplus ? "restrict" : qualifier_spellings[bit]);
        separator = " ";
    }
}

// Packs are flattened. Returns whether the list so far has an item.
static bool put_items(Printer p, TypeList types, bool has_item) {
    list_each(type, types) {
        if (type->kind == TYPE_PACK) {
            has_item = put_items(p, type->list, has_item);
            continue;
        }
        if (has_item) put(p, ", ");
        put_type(p, type);
        has_item = true;
    }
    return has_item;
}

static void put_list(Printer p, const char *open, TypeList types, uint32_t first, const char *close) {
    put(p, open);
    if (first < types.count) put_items(p, (TypeList){types.items + first, types.count - first, 0}, false);
    put(p, close);
}

// ---- Names ----

static const char *tag_keyword(const Decl *decl) {
    if (decl->kind == DECL_ENUM) return "enum";
    if (decl->record->is_union) return "union";
    return decl->record->is_class ? "class" : "struct";
}

static void put_unnamed(Printer p, const Decl *decl) {
    if (decl->kind != DECL_RECORD && decl->kind != DECL_ENUM) {
        put(p, decl->kind == DECL_NAMESPACE ? "{anonymous}" : "(unnamed)");
        return;
    }
    bool is_record = decl->kind == DECL_RECORD;
    const Identifier *alias = is_record ? decl->record->linkage_name : decl->enumeration.linkage_name;
    if (alias)
        put(p, alias->text);
    else if (is_record && decl->record->closure)
        put(p, "(lambda)");
    else
        text_format(p.text, "(%s %s)", is_record && decl->record->is_anonymous ? "anonymous" : "unnamed",
                    tag_keyword(decl));
}

static void put_identifier(Printer p, const Decl *decl) {
    const char *name = decl->name ? decl->name->text : NULL;
    if (!name) {
        put_unnamed(p, decl);
    } else if (!strcmp(name, "<constructor>") || !strcmp(name, "<destructor>")) {
        if (name[1] == 'd') put(p, "~");
        put_identifier(p, decl->parent);
    } else if (!strcmp(name, "<conversion>") && decl->type && decl->type->base) {
        put(p, "operator ");
        put_type(p, decl->type->base);
    } else {
        put(p, name);
    }
}

void print_name(Text *text, const Dialect *dialect, const Decl *decl) {
    Printer p = {text, dialect};
    put_identifier(p, decl);
    if (decl->template)
        put_list(p, text->bytes[text->length - 1] == '<' ? " <" : "<", decl->arguments, 0, ">");
}

static bool is_transparent(const Decl *scope) {
    if (scope->kind == DECL_NAMESPACE) return scope->is_inline && scope->name;
    return scope->kind == DECL_ENUM && !scope->enumeration.is_scoped;
}

static void put_scope(Printer p, const Decl *decl) {
    const Decl *scope = decl->parent;
    while (scope && is_transparent(scope)) scope = scope->parent;
    if (!scope || !scope->parent || scope->kind == DECL_FUNCTION || !p.dialect->cplusplus) return;
    print_qualified_name(p.text, p.dialect, scope);
    put(p, "::");
}

void print_qualified_name(Text *text, const Dialect *dialect, const Decl *decl) {
    put_scope((Printer){text, dialect}, decl);
    print_name(text, dialect, decl);
}

// ---- Values and dependent expressions ----

// The first that has this VALUE, or null.
static const Decl *enumerator_of(const Type *value) {
    list_each(enumerator, value->base->decl->enumeration.enumerators) {
        if ((int64_t)enumerator->enumerator == value->count) return enumerator;
    }
    return NULL;
}

static void put_value(Printer p, const Type *value) {
    const Type *type = value->base;
    if (type->kind == TYPE_RECORD || type->kind == TYPE_ARRAY) {
        if (type->kind == TYPE_RECORD) put_type(p, type);
        put_list(p, "{", value->list, 0, "}");
    } else if (type_is_floating(type)) {
        text_format(p.text, "%Lg", (long double)value_as_floating(value));
    } else if (value->decl) {
        if (!type_is_reference(type)) put(p, "&");
        print_qualified_name(p.text, p.dialect, value->decl);
    } else if (type->kind == TYPE_BOOL) {
        put(p, value->count ? "true" : "false");
    } else if (!type_is_integral(type) && !type->is_dependent) {
        put(p, "nullptr");
    } else if (type->kind == TYPE_CHAR && value->count >= ' ' && value->count <= '~') {
        text_format(p.text, "'%s%c'", strchr("'\\", (int)value->count) ? "\\" : "", (int)value->count);
    } else if (type->kind == TYPE_ENUM && enumerator_of(value)) {
        print_qualified_name(p.text, p.dialect, enumerator_of(value));
    } else if (value->other) {
        text_format(p.text, "0x%" PRIx64 "%016" PRIx64, (uint64_t)value->other->count,
                    (uint64_t)value->count);
    } else {
        if (type->kind == TYPE_ENUM) {
            put(p, "(");
            put_type(p, type);
            put(p, ")");
        }
        if (type_is_signed(type))
            text_format(p.text, "%" PRId64, value->count);
        else
            text_format(p.text, "%" PRIu64, (uint64_t)value->count);
    }
}

static void put_operand(Printer p, const Type *operand) {
    bool is_compound = operand && operand->kind == TYPE_TERM &&
                       (operand->variant == TERM_BINARY || operand->variant == TERM_CONDITIONAL);
    if (is_compound) put(p, "(");
    if (operand)
        put_type(p, operand);
    else
        put(p, "...");
    if (is_compound) put(p, ")");
}

static void put_joined(Printer p, TypeList operands, TokenKind op) {
    bool is_tight = op == TOKEN_DOT || op == TOKEN_ARROW || op == TOKEN_LEFT_BRACKET;
    list_each(operand, operands) {
        if (operand_index) text_format(p.text, is_tight ? "%s" : " %s ", token_kind_spelling(op));
        put_operand(p, operand);
    }
    if (op == TOKEN_LEFT_BRACKET) put(p, "]");
}

// How the operands of the terms that end in a list are enclosed.
static void put_term_operands(Printer p, const Type *term) {
    bool in_braces =
        term->variant == TERM_BRACES || (term->variant == TERM_CAST && term->count == TOKEN_LEFT_BRACE);
    uint32_t first = term->variant == TERM_CALL;
    put_list(p, in_braces ? "{" : "(", term->list, first, in_braces ? "}" : ")");
}

static void put_term_name(Printer p, const Type *term) {
    if (term->base) {
        put_type(p, term->base);
        put(p, "::");
    }
    if (term->name) put(p, term->name->text);
    if (term->other) put_list(p, "<", term->other->list, 0, ">");
}

static void put_term(Printer p, const Type *term) {
    Type *const *operands = term->list.items;
    switch ((TermKind)term->variant) {
    case TERM_NAME: put_term_name(p, term); return;
    case TERM_ENTITY: print_qualified_name(p.text, p.dialect, term->decl); return;
    case TERM_DELETE: put(p, "delete"); break;
    case TERM_ARGUMENT: text_format(p.text, "parameter-%" PRId64, term->count + 1); return;
    case TERM_THIS: put(p, "this"); return;
    case TERM_LITERAL: put(p, term->name->text); return;
    case TERM_BINARY: put_joined(p, term->list, term->count); return;
    case TERM_PREFIX:
        put(p, token_kind_spelling(term->count));
        if (term->count >= TOKEN_AUTO) break;
        put_operand(p, operands[0]);
        return;
    case TERM_POSTFIX:
        put_operand(p, operands[0]);
        put(p, token_kind_spelling(term->count));
        return;
    case TERM_CONDITIONAL:
        put_joined(p, (TypeList){term->list.items, 2, 0}, TOKEN_QUESTION);
        put(p, " : ");
        put_operand(p, operands[2]);
        return;
    case TERM_FOLD:
        put(p, "(");
        put_joined(p, term->list, term->count);
        put(p, ")");
        return;
    case TERM_OF_TYPE:
        text_format(p.text, "%s(", token_kind_spelling(term->count));
        put_type(p, term->base);
        put(p, ")");
        return;
    case TERM_CALL: put_operand(p, operands[0]); break;
    case TERM_NEW: put(p, "new "); // fall through
    case TERM_CAST: put_type(p, term->base); break;
    case TERM_PACK_SIZE: put(p, "sizeof..."); break;
    case TERM_OTHER: put(p, term->name->text); break;
    case TERM_BRACES: break;
    }
    put_term_operands(p, term);
}

// ---- Types ----

static void put_vector(Printer p, const Type *type) {
    put_type(p, type->base);
    if (type->variant == VECTOR_OPENCL && p.dialect->opencl)
        text_format(p.text, "%" PRId64, type->count);
    else if (type->variant == VECTOR_OPENCL)
        text_format(p.text, " __attribute__((ext_vector_type(%" PRId64 ")))", type->count);
    else
        text_format(p.text, " __attribute__((vector_size(%" PRIu64 ")))", type_size(type));
}

static void put_dependent(Printer p, const Type *type) {
    switch (type->kind) {
    case TYPE_PARAMETER:
        if (type->name)
            put(p, type->name->text);
        else if (type->other)
            put_type(p, type->other);
        else
            text_format(p.text, "T%" PRId64, type->count + 1);
        break;
    case TYPE_SPECIALIZATION:
        put_type(p, type->base);
        put_list(p, "<", type->list, 0, ">");
        break;
    case TYPE_MEMBER:
        if (type->base->kind != TYPE_MEMBER) put(p, "typename ");
        put_type(p, type->base);
        text_format(p.text, "::%s", type->name->text);
        break;
    case TYPE_DECLTYPE:
        put(p, "decltype(");
        put_type(p, type->base);
        put(p, ")");
        break;
    case TYPE_EXPANSION:
        put_type(p, type->base);
        put(p, "...");
        break;
    default: put_term(p, type);
    }
}

// A type that is not derived from another by a declarator.
static void put_specifier(Printer p, const Type *type) {
    switch (type->kind) {
    case TYPE_BOOL: put(p, p.dialect->cplusplus || p.dialect->opencl ? "bool" : "_Bool"); break;
    case TYPE_COMPLEX:
        put(p, "_Complex ");
        put_type(p, type->base);
        break;
    case TYPE_VECTOR:
        if (type->name)
            put(p, type->name->text);
        else
            put_vector(p, type);
        break;
    case TYPE_RECORD:
    case TYPE_ENUM:
        if (!p.dialect->cplusplus && type->decl->name &&
            !(type->kind == TYPE_ENUM && type->decl->is_implicit))
            text_format(p.text, "%s ", tag_keyword(type->decl));
        // fall through
    case TYPE_TEMPLATE: print_qualified_name(p.text, p.dialect, type->decl); break;
    case TYPE_HANDLE: put(p, type->name->text); break;
    case TYPE_VALUE: put_value(p, type); break;
    case TYPE_PACK: put_list(p, "<", type->list, 0, ">"); break;
    case TYPE_AUTO:
        if (type->decl)
            print_qualified_name(p.text, p.dialect, type->decl);
        else
            put(p, type->count == 1 ? "decltype(auto)" : "auto");
        break;
    case TYPE_OVERLOADS: put(p, "<overloaded function type>"); break;
    case TYPE_BRACES: put(p, "<braced list>"); break;
    default:
        if (type->kind < BASIC_TYPE_COUNT)
            put(p, type->name ? type->name->text : basic_spellings[type->kind]);
        else
            put_dependent(p, type);
    }
}

static bool is_derived(const Type *type) { return type->kind >= TYPE_POINTER && type->kind <= TYPE_FUNCTION; }
static bool has_suffix(const Type *type) { return type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION; }

// What stands to the left of the declared name.
static void put_before(Printer p, const Type *type) {
    if (!is_derived(type)) {
        put_qualifiers(p, type->qualifiers);
        if (type->qualifiers) put(p, " ");
        put_specifier(p, type);
        return;
    }
    put_before(p, type->base);
    if (type->kind == TYPE_ARRAY) return;
    put_gap(p);
    if (type->kind == TYPE_FUNCTION) return;
    if (has_suffix(type->base)) put(p, "(");
    if (type->kind == TYPE_MEMBER_POINTER) {
        put_type(p, type->other);
        put(p, "::");
    }
    if (type_is_reference(type))
        put(p, type->kind == TYPE_LVALUE_REFERENCE ? "&" : "&&");
    else
        put(p, "*");
    put_qualifiers(p, type->qualifiers);
}

static void put_parameters(Printer p, const Type *function) {
    int64_t flags = function->count;
    put(p, "(");
    bool has_item = put_items(p, function->list, false);
    if (flags & FUNCTION_VARIADIC)
        put(p, has_item ? ", ..." : "...");
    else if (!has_item && !p.dialect->cplusplus && !(flags & FUNCTION_NO_PROTOTYPE))
        put(p, "void");
    put(p, ")");
    if (flags & FUNCTION_CONST) put(p, " const");
    if (flags & FUNCTION_VOLATILE) put(p, " volatile");
    if (flags & FUNCTION_LVALUE) put(p, " &");
    if (flags & FUNCTION_RVALUE) put(p, " &&");
}

static void put_array_length(Printer p, const Type *array) {
    put(p, "[");
    if (array->decl)
        put(p, "*");
    else if (array->other)
        put_type(p, array->other);
    else if (array->count != ARRAY_UNBOUNDED)
        text_format(p.text, "%" PRId64, array->count);
    put(p, "]");
}

static void put_after(Printer p, const Type *type) {
    for (; is_derived(type); type = type->base) {
        if (type->kind == TYPE_ARRAY) {
            put_array_length(p, type);
        } else if (type->kind == TYPE_FUNCTION) {
            put_parameters(p, type);
            if ((type->count & FUNCTION_NOEXCEPT) && p.dialect->cplusplus) put(p, " noexcept");
        } else if (has_suffix(type->base)) {
            put(p, ")");
        }
    }
}

void print_type(Text *text, const Dialect *dialect, const Type *type) {
    put_before((Printer){text, dialect}, type);
    put_after((Printer){text, dialect}, type);
}

void print_signature(Text *text, const Dialect *dialect, const Decl *function) {
    Printer p = {text, dialect};
    const Function *details = function->function;
    const Type *type = function->type;
    bool has_result = details->kind == FUNCTION_PLAIN || details->kind == FUNCTION_METHOD;
    if (function->is_constexpr) put(p, "constexpr ");
    if (details->is_virtual) put(p, "virtual ");
    if (details->kind == FUNCTION_PLAIN && function->parent && function->parent->kind == DECL_RECORD)
        put(p, "static ");
    if (has_result) {
        put_before(p, type->base);
        put_gap(p);
    }
    put_scope(p, function);
    put_identifier(p, function);
    put_parameters(p, type);
    if (has_result) put_after(p, type->base);
    print_template_bindings(text, dialect, function);
}
