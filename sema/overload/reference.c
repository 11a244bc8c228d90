// Binding references ([dcl.init.ref]), and the temporaries that live as long as they do ([class.temporary]).
#include "sema/class/class.h"
#include "sema/expression/expression.h"
#include "sema/overload/internal.h"
#include "sema/template/template.h"

// No reference can point at these, so one that may binds a copy.
static bool has_no_address(const Expr *expr) { return bit_field_of(expr) || expr->kind == EXPR_SWIZZLE; }

static Expr *bind_directly(Sema *sema, Type *referent, Expr *value) {
    if (has_no_address(value)) value = to_prvalue(sema, value);
    bool is_temporary = value->category == PRVALUE;
    value = to_glvalue(sema, value);
    // [dcl.init.ref]/5.2: the temporary itself is const, and so may be read in a constant expression.
    if (is_temporary && !is_invalid(value))
        value->type = value->decl->type = type_qualified(sema->types, value->type, cv_of(referent));
    if (!is_invalid(value) && is_proper_base(sema, referent, value->type))
        value = to_base(sema, value, referent->decl, true);
    return is_invalid(value) || value->type == referent ? value
                                                        : relabeled(sema, value, referent, value->category);
}

static Expr *refuse_binding(Sema *sema, Type *reference, const Expr *value) {
    const char *format =
        "non-const lvalue reference to type '%T' cannot bind to a value of unrelated type '%T'";
    bool is_related = is_reference_related(sema, reference->base, value->type);
    if (is_related && !has_qualifiers_of(reference->base, value->type))
        format = "binding a reference to type '%T' to a value of type '%T' drops qualifiers";
    else if (reference->kind == TYPE_RVALUE_REFERENCE)
        format = "rvalue reference to type '%T' cannot bind to an lvalue of type '%T'";
    else if (value->category != LVALUE)
        format = "non-const lvalue reference to type '%T' cannot bind to a temporary of type '%T'";
    else if (is_related)
        format = "non-const reference to type '%T' cannot bind to a bit-field or a swizzle of type '%T'";
    return expr_error(sema, value->location, format, reference->base, value->type);
}

Expr *bind_reference(Sema *sema, Type *reference, Expr *value, bool is_direct) {
    if (is_braces(value)) return initialize_from_list(sema, reference, value, is_direct);
    Type *referent = reference->base;
    if (referent->kind != TYPE_RECORD) value = resolved_for(sema, value, reference);
    if (is_invalid(value)) return expr_invalid(sema);
    bool takes_rvalues = reference->kind == TYPE_RVALUE_REFERENCE || cv_of(referent) == QUALIFIER_CONST;
    if (is_reference_related(sema, referent, value->type) || is_same_function(value->type, referent)) {
        bool fits = reference_conversion(sema, value, reference, false, false).rank != RANK_NONE &&
                    (takes_rvalues || !has_no_address(value));
        return fits ? bind_directly(sema, referent, value) : refuse_binding(sema, reference, value);
    }
    if (value->type->kind == TYPE_RECORD) {
        Resolution resolution = {.sema = sema, .location = value->location};
        const Candidate *best = find_reference_conversion(&resolution, value, reference, is_direct);
        if (best) return bind_directly(sema, referent, apply_user_conversion(sema, best, value, reference));
    }
    if (!takes_rvalues) return refuse_binding(sema, reference, value);
    if (referent->kind == TYPE_RECORD || value->type->kind == TYPE_RECORD)
        return bind_reference(
            sema, reference,
            convert_by_user(sema, value, referent, is_direct && referent->kind == TYPE_RECORD), false);
    if (referent->kind == TYPE_ARRAY || referent->kind == TYPE_FUNCTION)
        return expr_error(sema, value->location, "reference to type '%T' cannot bind to a value of type '%T'",
                          referent, value->type);
    return bind_directly(sema, referent, convert_scalar(sema, referent, value, false));
}

// ---- Lifetime extension ----

static void extend_within(Sema *sema, Expr *prvalue, const Decl *variable);

static void extend_temporary(Sema *sema, Expr *temporary, const Decl *variable) {
    Decl *holder = temporary->decl;
    temporary->is_extended = true;
    if (variable->variable.storage != STORAGE_AUTOMATIC) {
        holder->variable.storage = variable->variable.storage;
        holder->variable.space = variable->variable.space;
        holder->variable.is_defined = true;
    }
    if (holder->variable.initializer) extend_within(sema, holder->variable.initializer, variable);
}

Expr *subscripted_array(const Expr *pointer) {
    if (pointer->kind == EXPR_BINARY && pointer->op == TOKEN_PLUS) pointer = pointer->left;
    return pointer->kind == EXPR_DECAY ? pointer->left : NULL;
}

static void extend_bound(Sema *sema, Expr *glvalue, const Decl *variable) {
    while (glvalue) {
        switch (glvalue->kind) {
        case EXPR_TEMPORARY: extend_temporary(sema, glvalue, variable); return;
        case EXPR_MEMBER: glvalue = type_is_reference(glvalue->decl->type) ? NULL : glvalue->left; break;
        case EXPR_TO_BASE:
        case EXPR_TO_DERIVED:
        case EXPR_MEMBER_AT:
        case EXPR_RELABEL: glvalue = glvalue->left; break;
        case EXPR_DEREFERENCE: glvalue = subscripted_array(glvalue->left); break;
        case EXPR_CONDITIONAL: extend_bound(sema, glvalue->left, variable); __attribute__((fallthrough));
        case EXPR_COMMA: glvalue = glvalue->right; break;
        default: return;
        }
    }
}

// An aggregate's reference members and an initializer_list's array live as long as it does.
static void extend_within(Sema *sema, Expr *prvalue, const Decl *variable) {
    if (prvalue->kind == EXPR_RELABEL || prvalue->kind == EXPR_CONDITIONAL)
        extend_within(sema, prvalue->left, variable);
    if (prvalue->kind == EXPR_COMMA || prvalue->kind == EXPR_CONDITIONAL)
        extend_within(sema, prvalue->right, variable);
    if (prvalue->kind != EXPR_AGGREGATE || type_element(prvalue->type)->kind != TYPE_RECORD) return;
    bool is_list = initializer_list_element(sema, prvalue->type->unqualified) != NULL;
    list_each(element, prvalue->aggregate->elements) {
        if (element.value->category != PRVALUE)
            extend_bound(sema, element.value, variable);
        else if (is_list)
            extend_bound(sema, subscripted_array(element.value), variable);
        else
            extend_within(sema, element.value, variable);
    }
}

void extend_temporaries(Sema *sema, Expr *initializer, const Decl *variable) {
    if (!initializer || !sema->dialect->cplusplus) return;
    if (initializer->category == PRVALUE)
        extend_within(sema, initializer, variable);
    else
        extend_bound(sema, initializer, variable);
}
