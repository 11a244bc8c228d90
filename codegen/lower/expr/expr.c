// Sends each kind of expression to what lowers it, and lowers the simple ones.
#include "codegen/lower/expr/expr.h"
#include "codegen/lower/cxx/cxx.h"
#include "codegen/lower/debug/debug.h"
#include "codegen/lower/symbol/symbol.h"

static _Noreturn void no_lowering(Codegen *g, const Expr *expr) {
    internal_error(g->unit, expr->location, "no lowering for an expression of kind %d and category %d",
                   expr->kind, expr->category);
}

static Place with_type(Place place, Type *type) {
    place.type = type;
    return place;
}

// Typedefs such as `__m128i_u` lower a vector's alignment, which its type doesn't record. On the host an
// unaligned access costs no more.
static Place pointed_to(Codegen *g, LLVMValueRef pointer, Type *type) {
    Place place = place_at(pointer, type);
    if (type->kind == TYPE_VECTOR && !g->target->is_device) place.align = 1;
    return place;
}

static Place referent(Codegen *g, Place holder, Type *type) {
    return type_is_reference(holder.type) ? pointed_to(g, emit_load(g, holder), type)
                                          : with_type(holder, type);
}

// The value that reading the variable must give, if that is known.
static const Constant *fixed_value(const Decl *variable) {
    unsigned qualifiers = variable->type->qualifiers;
    bool is_fixed = type_is_reference(variable->type) || (qualifiers & QUALIFIER_CV) == QUALIFIER_CONST;
    if (!is_fixed || variable->attributes & ATTRIBUTE_WEAK || is_built_in_place(variable->type)) return NULL;
    return variable->variable.value;
}

static Place emit_variable(Codegen *g, const Expr *expr) {
    const Decl *variable = expr->decl;
    if (type_is_reference(variable->type) && fixed_value(variable))
        return place_at(constant_as_value(g, fixed_value(variable), variable->type), expr->type);
    LLVMValueRef address =
        type_is_reference(variable->type) ? map_get(&g->frame->fixed_addresses, variable) : NULL;
    return address ? pointed_to(g, address, expr->type)
                   : referent(g, variable_place(g, variable), expr->type);
}

// An element keeps what is known of its array: that it is packed, or part of a union.
static Place emit_indexed(Codegen *g, const Expr *sum, Type *type) {
    LLVMValueRef index = sum->in_reverse ? emit_value(g, sum->right) : NULL;
    Place first = emit_pointee(g, sum->left, type);
    Operation step = {sum->op,   sum->left->type, sum->right->type,
                      sum->type, first.pointer,   index ? index : emit_value(g, sum->right)};
    Place element = place_at(emit_operation(g, &step), type);
    if (first.align < element.align) element.align = first.align;
    element.may_alias = first.may_alias;
    return element;
}

Place emit_pointee(Codegen *g, const Expr *pointer, Type *type) {
    if (pointer->kind == EXPR_BINARY && pointer->left->type->kind == TYPE_POINTER)
        return emit_indexed(g, pointer, type);
    if (pointer->kind == EXPR_DECAY) {
        Place array = emit_place(g, pointer->left);
        return (Place){
            .pointer = array.pointer, .type = type, .align = array.align, .may_alias = array.may_alias};
    }
    Place place = pointed_to(g, emit_value(g, pointer), type);
    // `*(float *)&bits` breaks the rules, but says so plainly enough to be granted.
    place.may_alias = pointer->kind == EXPR_CONVERT && pointer->left->kind == EXPR_ADDRESS;
    return place;
}

static Place emit_member_at(Codegen *g, const Expr *expr) {
    LLVMValueRef object = emit_place(g, expr->left).pointer;
    return place_at(emit_byte_offset(g, object, emit_value(g, expr->right)), expr->type);
}

static Place emit_complex_part(Codegen *g, const Expr *expr) {
    Place whole = emit_place(g, expr->left);
    whole.may_alias = true;
    return place_offset(g, whole, expr->integer ? type_size(expr->type) : 0, expr->type);
}

// Null `pointer` if the kind has no more to say than an address.
static Place emit_designated(Codegen *g, const Expr *expr) {
    LLVMValueRef unused;
    switch (expr->kind) {
    case EXPR_VARIABLE: return emit_variable(g, expr);
    case EXPR_FUNCTION: return place_at(global_function(g, expr->decl), expr->type);
    case EXPR_STRING: return place_at(global_string_literal(g, expr), expr->type);
    case EXPR_MEMBER: return referent(g, place_field(g, emit_place(g, expr->left), expr->decl), expr->type);
    case EXPR_TO_BASE:
    case EXPR_TO_DERIVED: return emit_class_conversion_place(g, expr);
    case EXPR_MEMBER_AT: return emit_member_at(g, expr);
    case EXPR_DEREFERENCE: return emit_pointee(g, expr->left, expr->type);
    case EXPR_RELABEL: return with_type(emit_place(g, expr->left), expr->type);
    case EXPR_ASSIGN:
    case EXPR_MODIFY: return emit_assignment(g, expr, &unused);
    case EXPR_TEMPORARY: return referent(g, emit_temporary(g, expr), expr->type);
    case EXPR_PART: return emit_complex_part(g, expr);
    case EXPR_ELEMENT:
    case EXPR_SWIZZLE: return place_vector_part(g, emit_place(g, expr->left), expr);
    case EXPR_TYPEID: return place_at(emit_typeid(g, expr), expr->type);
    case EXPR_CONDITIONAL: return emit_conditional_place(g, expr);
    case EXPR_COMMA: emit_discarded(g, expr->left); return emit_place(g, expr->right);
    default: return (Place){0};
    }
}

static LLVMValueRef emit_statement_expression(Codegen *g, const Expr *expr, const Place *destination) {
    FullExpression full = full_expression_begin(g);
    const Decl *result_variable = g->frame->result_variable;
    emit_statements(g, expr->statements->statements);
    LLVMValueRef value = expr->left ? emit_evaluation(g, expr->left, destination) : NULL;
    cleanup_pop_to(g, full.mark);
    g->frame->result_variable = result_variable;
    full_expression_end(g, full);
    return value;
}

static LLVMValueRef emit_read(Codegen *g, Place place, const Place *destination) {
    if (!destination) return emit_load(g, place);
    emit_copy(g, *destination, place);
    return NULL;
}

static Expr load_of(const Expr *load, Expr *operand) {
    if (operand->category == PRVALUE) return *operand; // a throw
    Expr copy = *load;
    copy.left = operand;
    return copy;
}

// [basic.def.odr]: reading a constant needs no storage, even through `?:`. Reading in each arm also suits
// the optimiser.
static LLVMValueRef emit_load_expression(Codegen *g, const Expr *expr, const Place *destination) {
    const Expr *source = expr->left;
    while (source->kind == EXPR_RELABEL && source->type->unqualified == source->left->type->unqualified &&
           !(source->type->qualifiers & QUALIFIER_VOLATILE))
        source = source->left;
    if (source->kind == EXPR_VARIABLE && !type_is_reference(source->decl->type) && fixed_value(source->decl))
        return constant_as_value(g, fixed_value(source->decl), source->decl->type);
    if (source->kind == EXPR_VARIABLE && source->decl->type->kind == TYPE_POINTER &&
        map_get(&g->frame->fixed_addresses, source->decl))
        return map_get(&g->frame->fixed_addresses, source->decl);
    if (source->kind == EXPR_CONDITIONAL && source->category != PRVALUE) {
        Expr left = load_of(expr, source->left);
        Expr right = load_of(expr, source->right);
        Expr choice = {.kind = EXPR_CONDITIONAL,
                       .location = source->location,
                       .type = expr->type,
                       .left = &left,
                       .right = &right,
                       .condition = source->condition};
        return emit_conditional(g, &choice, destination);
    }
    return emit_read(g, emit_place(g, source), destination);
}

static LLVMValueRef emit_variadic_argument(Codegen *g, const Expr *expr, const Place *destination) {
    LLVMValueRef list = emit_value(g, expr->left);
    if (g->target->next_argument)
        return emit_read(g, g->target->next_argument(g, list, expr->type), destination);
    if (!destination) return LLVMBuildVAArg(g->builder, list, llvm_value_type(g, expr->type), "");
    lowering_error(g, expr->location, "va_arg of a struct is not supported in %s", g->target->code_name);
    return NULL;
}

static LLVMValueRef emit_assigned_value(Codegen *g, const Expr *expr, const Place *destination) {
    LLVMValueRef value = NULL;
    Place place = emit_assignment(g, expr, &value);
    return destination ? emit_read(g, place, destination) : value;
}

static LLVMValueRef emit_binary(Codegen *g, const Expr *expr) {
    Operation operation = {expr->op,   expr->left->type,          expr->right->type,
                           expr->type, emit_value(g, expr->left), NULL};
    operation.right = emit_value(g, expr->right);
    debug_move_to(g, expr->location);
    return emit_operation(g, &operation);
}

static LLVMValueRef emit_complex_literal(Codegen *g, const Expr *expr) {
    LLVMValueRef value = LLVMConstNull(llvm_value_type(g, expr->type));
    list_each(part, expr->aggregate->elements) value =
        LLVMBuildInsertValue(g->builder, value, emit_value(g, part.value), (unsigned)part.index, "");
    return value;
}

static LLVMValueRef emit_element_value(Codegen *g, const Expr *expr) {
    LLVMValueRef vector = emit_value(g, expr->left);
    return LLVMBuildExtractElement(g->builder, vector, emit_value(g, expr->right), "");
}

static LLVMValueRef emit_scalar(Codegen *g, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_INTEGER:
        return constant_as_value(g, &(Constant){.kind = CONSTANT_INTEGER, .integer = expr->integer},
                                 expr->type);
    case EXPR_FLOATING: return constant_floating(g, expr->floating, expr->type);
    case EXPR_ZERO: return constant_as_value(g, &(Constant){.kind = CONSTANT_ZERO}, expr->type);
    case EXPR_CONSTRUCT:
        return expr->type->kind == TYPE_VOID ? NULL : LLVMGetUndef(llvm_value_type(g, expr->type));
    case EXPR_MEMBER_POINTER: return member_pointer_constant(g, expr->decl, 0);
    case EXPR_LABEL_ADDRESS: return label_address(g, expr->decl);
    case EXPR_TO_BASE:
    case EXPR_TO_DERIVED: return emit_class_conversion(g, expr);
    case EXPR_ADDRESS:
    case EXPR_DECAY: return emit_place(g, expr->left).pointer;
    case EXPR_CONVERT: return emit_convert(g, emit_value(g, expr->left), expr->left->type, expr->type);
    case EXPR_DISCARD: emit_discarded(g, expr->left); return NULL;
    case EXPR_UNARY: return emit_unary(g, expr);
    case EXPR_BINARY: return emit_binary(g, expr);
    case EXPR_LOGICAL: return emit_logical(g, expr);
    case EXPR_AGGREGATE:
        return expr->type->kind == TYPE_VECTOR ? emit_vector_literal(g, expr) : emit_complex_literal(g, expr);
    case EXPR_PART:
        return LLVMBuildExtractValue(g->builder, emit_value(g, expr->left), (unsigned)expr->integer, "");
    case EXPR_ELEMENT: return emit_element_value(g, expr);
    case EXPR_SWIZZLE: return emit_swizzle(g, emit_value(g, expr->left), expr->swizzle);
    case EXPR_NEW: return emit_new(g, expr);
    case EXPR_AWAIT: emit_await(g, expr); return NULL;
    case EXPR_DELETE: emit_delete(g, expr); return NULL;
    case EXPR_THROW: emit_throw(g, expr); return NULL;
    default: no_lowering(g, expr);
    }
}

static void emit_in_place(Codegen *g, const Expr *expr, Place place) {
    switch (expr->kind) {
    case EXPR_ZERO: emit_zero(g, place); break;
    case EXPR_CONSTRUCT: emit_construct(g, place, expr); break;
    case EXPR_AGGREGATE: emit_aggregate(g, place, expr); break;
    case EXPR_THROW: emit_throw(g, expr); break;
    default: no_lowering(g, expr);
    }
}

LLVMValueRef emit_evaluation(Codegen *g, const Expr *expr, const Place *destination) {
    switch (expr->kind) {
    case EXPR_CALL: return emit_call(g, expr, destination);
    case EXPR_BUILTIN: debug_move_to(g, expr->location); return emit_builtin(g, expr, destination);
    case EXPR_STATEMENTS: return emit_statement_expression(g, expr, destination);
    case EXPR_DYNAMIC_CAST: return emit_dynamic_cast(g, expr);
    default: break;
    }
    if (expr->category != PRVALUE) {
        Place place = emit_designated(g, expr);
        if (!place.pointer) no_lowering(g, expr);
        if (place.kind != PLACE_OBJECT)
            lowering_error(g, expr->location,
                           "a statement expression can't give a bit-field or a swizzle itself");
        return place.pointer;
    }
    switch (expr->kind) {
    case EXPR_CONDITIONAL: return emit_conditional(g, expr, destination);
    case EXPR_LOAD: return emit_load_expression(g, expr, destination);
    case EXPR_RELABEL: return emit_evaluation(g, expr->left, destination);
    case EXPR_BIT_CAST: return emit_bit_cast(g, expr, destination);
    case EXPR_VA_ARG: return emit_variadic_argument(g, expr, destination);
    case EXPR_ASSIGN:
    case EXPR_MODIFY: return emit_assigned_value(g, expr, destination);
    case EXPR_COMMA: emit_discarded(g, expr->left); return emit_evaluation(g, expr->right, destination);
    default: break;
    }
    if (!destination) return emit_scalar(g, expr);
    emit_in_place(g, expr, *destination);
    return NULL;
}

LLVMValueRef emit_value(Codegen *g, const Expr *expr) {
    if (expr->category != PRVALUE || is_built_in_place(expr->type)) no_lowering(g, expr);
    return emit_evaluation(g, expr, NULL);
}

Place emit_place(Codegen *g, const Expr *expr) {
    if (expr->category == PRVALUE) {
        Place temporary = place_temporary(g, expr->type);
        emit_initialize(g, temporary, expr);
        return temporary;
    }
    Place place = emit_designated(g, expr);
    return place.pointer ? place : pointed_to(g, emit_evaluation(g, expr, NULL), expr->type);
}

void emit_initialize(Codegen *g, Place place, const Expr *expr) {
    if ((expr->kind == EXPR_CONSTRUCT && !expr->decl && !expr->zeroes_first) || makes_nothing(g, expr))
        return;
    // Nothing else can see the object yet, so it needs no atomic store.
    if (place.type->qualifiers & QUALIFIER_ATOMIC) place.type = place.type->unqualified;
    if (type_is_reference(place.type))
        emit_store(g, place, emit_place(g, expr).pointer);
    else if (!is_built_in_place(place.type))
        emit_store(g, place, emit_value(g, expr));
    else if (expr->kind == EXPR_STRING)
        emit_string_copy(g, place, expr->string);
    else if (expr->category != PRVALUE)
        no_lowering(g, expr);
    else
        emit_evaluation(g, expr, &place);
}

void emit_discarded(Codegen *g, const Expr *expr) {
    LLVMValueRef unused;
    if (expr->kind == EXPR_VARIABLE || expr->kind == EXPR_FUNCTION) return;
    if (expr->kind == EXPR_ASSIGN || expr->kind == EXPR_MODIFY)
        emit_assignment(g, expr, &unused);
    else if (expr->category == PRVALUE)
        emit_argument(g, expr);
    else
        emit_place(g, expr);
}
