// Structured bindings ([dcl.struct.bind]). Each name refers into one hidden variable.
#include "sema/class/class.h"
#include "sema/declaration/parts.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/operator/operator.h"
#include "sema/overload/overload.h"
#include "sema/statement/statement.h"
#include "sema/template/template.h"

typedef struct Decomposition {
    Sema *sema;
    Decl *whole;
    Type *type; // of the whole, without a reference
    Location location;
} Decomposition;

static void bind_part(const Decomposition *decomposition, const Token *name, Type *type, Expr *value) {
    Sema *sema = decomposition->sema;
    Type *reference =
        is_invalid(value) ? value->type : type_reference(sema->types, type, value->category != LVALUE);
    Decl *part = decl_new(sema, DECL_VARIABLE, name->identifier, reference, name->location);
    part->variable.storage = decomposition->whole->variable.storage;
    part->variable.binding_type = type;
    part->attributes = ATTRIBUTE_UNUSED;
    part->is_static = true;
    define_variable(sema, part, INITIALIZER_EQUALS, one_expr(sema, value));
    bind_unique(sema, declaring_scope(sema->context.scope), part, name);
}

static Expr *whole_object(const Decomposition *decomposition) {
    return expr_variable(decomposition->sema, decomposition->whole, decomposition->location);
}

static Decl *member_of_trait(const Decomposition *decomposition, const char *trait, ArgumentList arguments,
                             Identifier *name) {
    Sema *sema = decomposition->sema;
    Decl *template = lookup_std(sema, trait);
    if (!template || template->kind != DECL_TEMPLATE) return NULL;
    Type *type =
        apply_type_template(sema, type_of_template(sema, template), arguments, decomposition->location);
    if (type->kind != TYPE_RECORD || !complete_type(sema, type, decomposition->location)) return NULL;
    return lookup_in(sema, type->decl->scope, name, LOOKUP_ORDINARY, NULL).decl;
}

static Expr *call_get(const Decomposition *decomposition, ArgumentList *index) {
    Sema *sema = decomposition->sema;
    Expr *object = whole_object(decomposition);
    if (decomposition->whole->type->kind != TYPE_LVALUE_REFERENCE) object = to_xvalue(sema, object);
    Lookup member = lookup_in(sema, decomposition->type->decl->scope, sema->names.get, LOOKUP_ORDINARY, NULL);
    bool has_member = false;
    each_overload(binding, &member) has_member |=
        binding->decl->kind == DECL_TEMPLATE &&
        binding->decl->pattern->header->parameters.items[0].kind == PARAMETER_VALUE;
    if (!has_member)
        return call_by_arguments(sema, sema->names.get, index, one_expr(sema, object),
                                 decomposition->location);
    Expr *callee = expr_overloads(sema, sema->names.get, &member, object, decomposition->location);
    callee->overloads->written = index;
    return build_call(sema, callee, (ExprList){0}, false, decomposition->location);
}

static void bind_tuple_element(const Decomposition *decomposition, const Token *name, uint32_t index) {
    Sema *sema = decomposition->sema;
    Argument arguments[] = {{.type = type_value(sema->types, basic_type(sema, TYPE_UNSIGNED_LONG), index),
                             .location = name->location},
                            {.type = decomposition->type, .location = name->location}};
    const Decl *element =
        member_of_trait(decomposition, "tuple_element", (ArgumentList){arguments, 2, 2}, sema->names.type);
    Expr *value = element ? call_get(decomposition, &(ArgumentList){arguments, 1, 1})
                          : expr_error(sema, name->location, "std::tuple_element<%d, %T> has no type",
                                       (int)index, decomposition->type);
    bind_part(decomposition, name, element ? element->type : value->type, value);
}

static const Decl *class_with_fields(const Decl *record) {
    if (record->record->fields.count) return record;
    list_each(base, record->record->bases) if (!base.record->record->is_empty) return class_with_fields(
        base.record);
    return record;
}

// No reference can be bound to a bit-field, so the name stands for the member access itself.
static void bind_bit_field(const Decomposition *decomposition, const Token *name, Expr *member) {
    Sema *sema = decomposition->sema;
    Decl *part = decl_new(sema, DECL_VARIABLE, name->identifier, member->type, name->location);
    part->parent = decomposition->whole->parent;
    part->variable.storage = decomposition->whole->variable.storage;
    part->variable.binding_type = member->type;
    part->variable.initializer = member;
    bind_unique(sema, declaring_scope(sema->context.scope), part, name);
}

Expr *name_bound_bit_field(Sema *sema, Decl *part, Location location) {
    const Expr *member = part->variable.initializer, *whole = member;
    while (whole->kind != EXPR_VARIABLE) whole = whole->left;
    Expr *access = field_of(sema, name_variable(sema, whole->decl, location), member->decl, location);
    Expr *name = expr_wrap(sema, EXPR_RELABEL, access->type, LVALUE, access);
    if (is_invalid(name)) return name;
    name->decl = part;
    name->is_named = true;
    return name;
}

static void bind_field(const Decomposition *decomposition, const Token *name, Decl *field) {
    Sema *sema = decomposition->sema;
    Expr *value = field_of(sema, whole_object(decomposition), field, name->location);
    check_access(sema, decomposition->type->decl, field->parent, field, field->access, name->location);
    if (field->field.width >= 0 && !is_invalid(value))
        bind_bit_field(decomposition, name, value);
    else
        bind_part(decomposition, name, type_is_reference(field->type) ? field->type : value->type, value);
}

// Null if it is no tuple.
static Expr *tuple_size(const Decomposition *decomposition) {
    Argument argument = {.type = decomposition->type, .location = decomposition->location};
    Decl *size = member_of_trait(decomposition, "tuple_size", (ArgumentList){&argument, 1, 1},
                                 decomposition->sema->names.value);
    if (size && size->kind == DECL_ENUMERATOR)
        return expr_integer(decomposition->sema, size->type, size->enumerator, decomposition->location);
    return size && size->kind == DECL_VARIABLE
               ? name_variable(decomposition->sema, size, decomposition->location)
               : NULL;
}

static bool decompose(const Decomposition *decomposition, const SyntaxDeclarator *declarator) {
    Sema *sema = decomposition->sema;
    const Type *type = decomposition->type;
    if (type->kind != TYPE_ARRAY &&
        (type->kind != TYPE_RECORD || !complete_type(sema, decomposition->type, decomposition->location))) {
        if (type->kind != TYPE_ERROR)
            sema_error(sema, decomposition->location, "cannot decompose '%T'", type);
        return false;
    }
    Expr *size = type->kind == TYPE_RECORD ? tuple_size(decomposition) : NULL;
    DeclList fields = {0};
    if (type->kind == TYPE_RECORD) list_each(field, class_with_fields(type->decl)->record->fields) {
            if (field->name || field->field.width < 0) list_push(sema->arena, &fields, field);
        }
    Bits count = type->kind == TYPE_ARRAY ? (Bits)type->count : fields.count;
    if (size && !constant_integer(sema, to_prvalue(sema, size), &count)) return false;
    if (count != declarator->bindings.count) {
        sema_error(sema, decomposition->location,
                   "'%T' decomposes into %u elements, but %d names were provided", type, (uint64_t)count,
                   (int)declarator->bindings.count);
        return false;
    }
    list_each(name, declarator->bindings) {
        Expr *index = expr_integer(sema, basic_type(sema, TYPE_LONG), name_index, name->location);
        if (size)
            bind_tuple_element(decomposition, name, name_index);
        else if (type->kind == TYPE_RECORD)
            bind_field(decomposition, name, fields.items[name_index]);
        else
            bind_part(
                decomposition, name, type->base,
                build_binary(sema, TOKEN_LEFT_BRACKET, whole_object(decomposition), index, name->location));
    }
    return true;
}

static void define_whole(Sema *sema, Decl *whole, InitializerKind kind, ExprList arguments) {
    Expr *source = arguments.count == 1 ? arguments.items[0] : NULL;
    if (kind == INITIALIZER_BRACES && source->kind == EXPR_BRACES && source->arguments.count == 1)
        source = source->arguments.items[0];
    if (!source || source->type->kind != TYPE_ARRAY || type_is_reference(whole->type)) {
        define_variable(sema, whole, kind, arguments);
        return;
    }
    whole->type = type_qualified(sema->types, source->type, whole->type->qualifiers);
    whole->variable.initializer = copy_elements(sema, whole->type, source, kind != INITIALIZER_EQUALS);
    note_definition(sema, whole);
    use_destructor(sema, whole->type, whole->location);
    if (whole->parent->kind == DECL_FUNCTION)
        emit_variable(sema, whole);
    else
        list_push(sema->arena, &sema->program->initialized, whole);
}

void declare_bindings(Sema *sema, Declaring *declaring, Expr *element) {
    SyntaxInitializer syntax =
        element ? (SyntaxInitializer){.kind = INITIALIZER_EQUALS} : read_initializer(declaring->parser);
    ExprList arguments = element ? one_expr(sema, element) : (ExprList){0};
    if (!element && !walk_arguments(sema, syntax.arguments, &arguments))
        arguments = one_expr(sema, sema->invalid);
    Decl *whole = variable_of(sema, declaring);
    if (!find_placeholder(whole->type))
        sema_error(sema, whole->location, "a structured binding must be declared with 'auto'");
    define_whole(sema, whole, syntax.kind, arguments);
    Decomposition decomposition = {sema, whole, type_without_reference(whole->type), whole->location};
    if (decompose(&decomposition, &declaring->declarator)) return;
    list_each(name, declaring->declarator.bindings)
        bind_part(&decomposition, name, sema->invalid->type, sema->invalid);
}
