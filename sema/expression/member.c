// Member access, pointers to members, explicit destructor calls and offsetof ([expr.ref], [expr.mptr.oper]).
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/parts.h"
#include "sema/lookup/lookup.h"
#include "sema/operator/operator.h"
#include "sema/overload/overload.h"
#include "sema/template/template.h"

enum { LONGEST_ARROW_CHAIN = 256 };

Expr *member_object(Sema *sema, Expr *left, bool is_arrow, Location location) {
    left = resolved(sema, left);
    if (!is_arrow) return left;
    for (int steps = 0; is_class(left) && sema->dialect->cplusplus; steps++) {
        if (!require_complete(sema, left->type, location, "the object of '->'")) return expr_invalid(sema);
        if (!lookup_in(sema, left->type->decl->scope, sema->names.arrow, LOOKUP_ORDINARY, NULL).decl) break;
        if (steps == LONGEST_ARROW_CHAIN)
            return expr_error(sema, location, "'operator->' never yields a pointer");
        left = call_member(sema, left, sema->names.arrow, (ExprList){0}, location);
    }
    if (!is_class(left)) left = to_prvalue(sema, left);
    if (is_invalid(left)) return left;
    if (is_pointer(left)) return expr_dereference(sema, left);
    return expr_error(sema, location, "member reference type '%T' is not a pointer%s", left->type,
                      is_class(left) ? "; did you mean to use '.'?" : "");
}

Expr *field_of(Sema *sema, Expr *object, Decl *field, Location location) {
    object = to_glvalue(sema, object);
    if (is_invalid(object)) return object;
    Decl *owner = field->parent;
    if (object->type->decl == owner) return expr_member(sema, object, field, location);
    if (owner->record->is_anonymous)
        object = field_of(sema, object, class_state(owner)->holder, location);
    else if (class_derives_from(object->type->decl, owner))
        object = to_base(sema, object, owner, false);
    else
        return expr_error(sema, location, "'%Q' is not a member of '%T'", field, object->type);
    return expr_member(sema, object, field, location);
}

static bool has_rights_between(Sema *sema, Decl *record, const Decl *holder) {
    if (!class_derives_from(record, holder)) return false;
    if (member_is_accessible(sema, record, record, ACCESS_PRIVATE)) return true;
    list_each(base, record->record->bases) if (has_rights_between(sema, base.record, holder)) return true;
    return false;
}

bool check_protected_object(Sema *sema, const Lookup *lookup, const Decl *member, Access access, Decl *record,
                            Location location) {
    if (access != ACCESS_PROTECTED || !lookup->naming_class ||
        has_rights_between(sema, record, lookup->scope->owner))
        return true;
    sema_error(sema, location, "'%D' is a protected member of '%Q'", member, lookup->scope->owner);
    sema_note(sema, member->location, "a derived class can reach it only in objects of its own type");
    return false;
}

static void add_to_lookup(Sema *sema, Lookup *lookup, Decl *function) {
    Binding *binding = arena_new(sema->arena, Binding);
    *binding = (Binding){.decl = function, .next = lookup->binding, .access = function->access};
    lookup->binding = binding;
    lookup->decl = function;
    lookup->scope = function->parent->scope;
}

static Decl *conversion_instance(Sema *sema, Decl *template, Type *target, Location location) {
    Trial trial;
    trial_begin(sema, &trial);
    Decl *instance = deduce_conversion(sema, template, target, location);
    return trial_end(sema, &trial) && instance && instance->type->base == target ? instance : NULL;
}

Lookup lookup_conversion(Sema *sema, Decl *record, const SyntaxName *name) {
    Type *target = resolve_type(sema, name->type);
    if (target->kind == TYPE_ERROR) return (Lookup){.failed = true};
    Lookup lookup = {.naming_class = record};
    DeclList conversions = visible_conversions(sema, record);
    list_each(function, conversions) {
        if (function->kind == DECL_FUNCTION && function->type->base == target)
            add_to_lookup(sema, &lookup, function);
    }
    if (lookup.decl) return lookup;
    list_each(template, conversions) {
        if (template->kind != DECL_TEMPLATE) continue;
        Decl *instance = conversion_instance(sema, template, target, name->token->location);
        if (instance) add_to_lookup(sema, &lookup, instance);
    }
    if (lookup.decl) return lookup;
    sema_error(sema, name->token->location, "no member named 'operator %T' in '%Q'", target, record);
    return (Lookup){.failed = true};
}

// [basic.lookup.classref]: the first name after `.` is sought in the object's class, then where the
// expression stands. Returns the scope to go back to.
static Scope *enter_object_scope(Sema *sema, Decl *record, const SyntaxName *name) {
    Scope *outer = sema->context.scope;
    while (name->qualifier) name = name->qualifier;
    if (!record || name->kind != NAME_PLAIN) return outer;
    Decl *member = lookup_in(sema, record->scope, name->identifier, LOOKUP_TYPES, NULL).decl;
    if (member) scope_bind(sema, scope_push(sema, SCOPE_BLOCK), name->identifier, member, NULL);
    return outer;
}

// The class that a member's qualifier names, which must be the object's or a base; null after an error.
static Decl *qualifying_class(Sema *sema, Decl *record, SyntaxName *qualifier) {
    Scope *outer = enter_object_scope(sema, record, qualifier);
    Qualification named = open_qualifier(sema, qualifier);
    sema->context.scope = outer;
    if (!named.scope) return NULL;
    Decl *base = named.scope->owner;
    if (base->kind == DECL_RECORD && class_derives_from(record, base)) return base;
    sema_error(sema, qualifier->token->location, "'%Q' is not a base of '%Q'", base, record);
    return NULL;
}

// `object` may be null.
static Lookup lookup_member_name(Sema *sema, Decl *record, const Expr *object, Identifier *name,
                                 const Token *token) {
    Location location = token->location;
    Lookup lookup = lookup_in(sema, record->scope, name, LOOKUP_ORDINARY, NULL);
    if (lookup.decl && !lookup.rival) return lookup;
    if (lookup.rival) {
        sema_error(sema, location, "member '%I' found in multiple base classes of different types", name);
    } else if (record->is_invalid || (sema->context.trial && !sema->context.trial->wants_reason)) {
        expr_invalid(sema);
    } else {
        Identifier *meant = nearest_name(sema, name, record->scope, token);
        sema_error(sema, location, "no member named '%I' in %E%s", name,
                   object && object->type->decl == record ? object : &(Expr){.type = record->type},
                   meant ? sema_format(sema, "; did you mean '%I'?", meant) : "");
    }
    return (Lookup){.failed = true};
}

// A class that is being defined already shows the members that it has declared.
static bool require_members(Sema *sema, Type *type, Location location) {
    if (type->kind == TYPE_ERROR) return false;
    if (type->kind != TYPE_RECORD) {
        sema_error(sema, location, "member reference base type '%T' is not a structure or union%s", type,
                   type->kind == TYPE_POINTER ? "; did you mean to use '->'?" : "");
        return false;
    }
    return complete_type(sema, type, location) || (sema->dialect->cplusplus && type->decl->scope) ||
           require_complete(sema, type, location, "the object of a member access");
}

Expr *walk_member(Sema *sema, const SyntaxExpr *syntax) {
    const SyntaxName *name = syntax->name;
    Location location = name->token->location;
    if (name->kind == NAME_DESTRUCTOR)
        return expr_error(sema, location, "reference to destructor must be called");
    Expr *object = member_object(sema, walk_expression(sema, syntax->left), syntax->op == TOKEN_ARROW,
                                 syntax->token->location);
    if (object->type->kind == TYPE_VECTOR && name->kind == NAME_PLAIN)
        return vector_swizzle(sema, object, name->identifier, location);
    if (!require_members(sema, object->type, syntax->token->location)) return expr_invalid(sema);
    Decl *record = object->type->decl;
    if (name->qualifier) record = qualifying_class(sema, record, name->qualifier);
    if (!record) return expr_invalid(sema);
    Lookup lookup = name->kind == NAME_CONVERSION
                        ? lookup_conversion(sema, record, name)
                        : lookup_member_name(sema, record, object, name->identifier, name->token);
    return lookup.failed ? expr_invalid(sema) : expr_from_lookup(sema, &lookup, name, object);
}

// ---- Destructors ----

static Type *destroyed_type(Sema *sema, Decl *record, const SyntaxName *name) {
    const SyntaxName *destroyed = name->destroyed;
    if (record && name->qualifier) {
        record = qualifying_class(sema, record, name->qualifier);
        if (!record) return expr_invalid(sema)->type;
        // [basic.lookup.qual]/6: in `std::string::~string` both names are looked up alike.
        if (destroyed->identifier == name->qualifier->identifier && !destroyed->has_arguments)
            return record->type;
    }
    // The object's class may have a typedef of the same name for something else.
    if (record && destroyed->kind == NAME_PLAIN && !destroyed->has_arguments) {
        Lookup outside = lookup_name(sema, destroyed, LOOKUP_TYPES);
        if (outside.slot || (outside.decl && outside.decl->type && outside.decl->type->decl == record))
            record = NULL;
    }
    Scope *outer = enter_object_scope(sema, record, destroyed);
    Type *type = resolve_type_name(sema, destroyed, LOOKUP_TYPES);
    sema->context.scope = outer;
    return type->unqualified;
}

Expr *walk_destructor_call(Sema *sema, const SyntaxExpr *member) {
    Location location = member->name->token->location;
    Expr *object =
        member_object(sema, walk_expression(sema, member->left), member->op == TOKEN_ARROW, location);
    if (!require_complete(sema, object->type, location, "the destroyed object")) return expr_invalid(sema);
    if (!is_class(object) && !type_is_scalar(object->type) && object->type->kind != TYPE_VECTOR)
        return expr_error(sema, location, "an object of type '%T' has no destructor", object->type);
    Type *type = destroyed_type(sema, record_of(object->type), member->name);
    if (type->kind == TYPE_ERROR) return expr_invalid(sema);
    object = to_glvalue(sema, object);
    if (is_derived_from(sema, object->type, type))
        object = to_base(sema, object, type->decl, true);
    else if (type != object->type->unqualified)
        return expr_error(sema, location, "destructor type '%T' does not match the type '%T' of the object",
                          type, object->type);
    if (is_invalid(object) || !use_destructor(sema, type, location)) return expr_invalid(sema);
    return destructor_call(sema, object, !member->name->qualifier, location);
}

Expr *destructor_call(Sema *sema, Expr *object, bool may_dispatch, Location location) {
    Type *type = object->type->unqualified;
    Decl *destructor = type_destructor(type);
    if (!destructor) return expr_wrap(sema, EXPR_DISCARD, basic_type(sema, TYPE_VOID), PRVALUE, object);
    Expr *call = expr_new(sema, EXPR_CALL, basic_type(sema, TYPE_VOID), PRVALUE, location);
    call->decl = destructor;
    call->arguments =
        one_expr(sema, to_type(sema, expr_address(sema, object), type_pointer(sema->types, type)));
    call->is_virtual = destructor->function->is_virtual && may_dispatch;
    return call;
}

// ---- Pointers to members ----

// With a pointer to a member function the result is a MEMBER_AT of function type, which only a call accepts.
Expr *build_member_at(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location) {
    right = to_prvalue(sema, right);
    left = op == TOKEN_ARROW_STAR ? to_prvalue(sema, left) : to_glvalue(sema, left);
    if (is_invalid(left) || is_invalid(right)) return expr_invalid(sema);
    if (right->type->kind != TYPE_MEMBER_POINTER || (op == TOKEN_ARROW_STAR && !is_pointer(left)))
        return invalid_operands(sema, left, right, location);
    Expr *object = op == TOKEN_ARROW_STAR ? expr_dereference(sema, left) : left;
    Type *owner = right->type->other;
    if (is_derived_from(sema, object->type, owner))
        object = to_base(sema, object, owner->decl, true);
    else if (object->type->unqualified != owner)
        return invalid_operands(sema, left, right, location);
    Type *type = type_qualified(sema->types, right->type->base, object->type->qualifiers & QUALIFIER_CV);
    Expr *member = expr_binary(sema, EXPR_MEMBER_AT, op, type, object, right);
    if (!is_invalid(member)) member->category = object->category;
    return member;
}

// ---- offsetof ----

static uint64_t offset_in_object(const Expr *part) {
    if (part->kind == EXPR_MEMBER) return offset_in_object(part->left) + part->decl->field.bit_offset / 8;
    return part->kind == EXPR_TO_BASE ? offset_in_object(part->left) + part->base->offset : 0;
}

static Expr *field_offset(Sema *sema, Type **type, const Token *name) {
    Location location = name->location;
    if (!require_members(sema, *type, location) ||
        !require_complete(sema, *type, location, "the operand of offsetof"))
        return expr_invalid(sema);
    Lookup lookup = lookup_member_name(sema, (*type)->decl, NULL, name->identifier, name);
    if (lookup.failed) return expr_invalid(sema);
    Decl *field = lookup.decl;
    if (field->kind != DECL_FIELD || field->field.width >= 0 || is_virtual_base((*type)->decl, field->parent))
        return expr_error(sema, location, "cannot compute the offset of '%D'", field);
    Expr *member = field_of(sema, expr_placeholder(sema, *type, location), field, location);
    *type = field->type;
    return is_invalid(member) ? member
                              : expr_integer(sema, size_type(sema), offset_in_object(member), location);
}

static Expr *element_offset(Sema *sema, Type **type, const SyntaxDesignator *step) {
    Location location = step->token->location;
    if ((*type)->kind != TYPE_ARRAY)
        return expr_error(sema, location, "offsetof requires an array, not '%T'", *type);
    *type = (*type)->base;
    Expr *index = copy_initialize(sema, size_type(sema), walk_expression(sema, step->index));
    return expr_binary(sema, EXPR_BINARY, TOKEN_STAR, size_type(sema), index,
                       size_of_type(sema, *type, location));
}

Expr *walk_offsetof(Sema *sema, const SyntaxExpr *syntax) {
    Type *type = resolve_type(sema, syntax->type);
    Expr *sum = NULL;
    for (const SyntaxDesignator *step = syntax->designator; step; step = step->next) {
        Expr *offset =
            step->index ? element_offset(sema, &type, step) : field_offset(sema, &type, step->token);
        if (is_invalid(offset)) return offset;
        sum = sum ? expr_binary(sema, EXPR_BINARY, TOKEN_PLUS, size_type(sema), sum, offset) : offset;
    }
    return sum ? sum : expr_invalid(sema);
}
