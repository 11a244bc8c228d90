// The builtins on which the C library builds _FORTIFY_SOURCE: the sizes of objects, and forwarded arguments.
#include "sema/builtin/table.h"
#include "sema/evaluate/evaluate.h"
#include "sema/expression/expression.h"

enum { OF_SUBOBJECT = 1, AT_LEAST = 2 };

// The bytes from the pointer to the end of the variable that it names, or of the member array; or -1.
static int64_t plain_size(Sema *sema, Expr *pointer, bool of_subobject) {
    while (pointer->kind == EXPR_CONVERT) pointer = pointer->left;
    if (pointer->kind == EXPR_ADDRESS && pointer->left->kind == EXPR_DEREFERENCE)
        return plain_size(sema, pointer->left->left, of_subobject);
    Bits steps;
    if (pointer->kind == EXPR_BINARY && pointer->op == TOKEN_PLUS && pointer->type->kind == TYPE_POINTER) {
        int64_t size = plain_size(sema, pointer->left, of_subobject);
        if (size < 0 || !evaluate_integer(sema, pointer->right, EVALUATE_FOLD, &steps, NULL) ||
            steps > INT32_MAX)
            return -1;
        Bits offset = steps * type_size(pointer->type->base);
        return offset < (Bits)size ? size - (int64_t)offset : 0;
    }
    if (pointer->kind != EXPR_ADDRESS && pointer->kind != EXPR_DECAY) return -1;
    const Expr *object = pointer->left;
    if (object->kind != EXPR_VARIABLE && !(object->kind == EXPR_MEMBER && of_subobject)) return -1;
    // A struct's last member is often used as if it were flexible, so the struct may be longer than its type.
    const Decl *decl = object->decl;
    bool is_open = object->kind == EXPR_MEMBER ? decl->field.index + 1 == decl->parent->record->fields.count
                                               : type_element(decl->type)->kind == TYPE_RECORD;
    bool is_fixed = !type_is_reference(decl->type) && !type_is_variable_length(decl->type) &&
                    !(decl->type->kind == TYPE_ARRAY && decl->type->count <= 0);
    return is_fixed && !is_open ? (int64_t)type_size(decl->type) : -1;
}

// The pointer isn't evaluated. What isn't plain here is left to the optimiser, which knows only whole
// objects.
Expr *check_object_size(BuiltinCall *call) {
    Sema *sema = call->sema;
    if (!builtin_fold_argument(call, 1, 0, 3)) return expr_invalid(sema);
    Type *type = call->function->type->base;
    Bits kind = call->arguments.items[1]->integer;
    bool is_answered = !expr_has_effect(call->arguments.items[0]);
    int64_t size = is_answered ? plain_size(sema, call->arguments.items[0], kind & OF_SUBOBJECT) : -1;
    if (size >= 0) return expr_integer(sema, type, (Bits)size, call->location);
    if (!is_answered || kind == (OF_SUBOBJECT | AT_LEAST) || !sema->context.body)
        return expr_integer(sema, type, kind & AT_LEAST ? 0 : UINT64_MAX, call->location);
    Type *truth = basic_type(sema, TYPE_BOOL);
    call->arguments.items[1] = expr_integer(sema, truth, (kind & AT_LEAST) != 0, call->location);
    list_push(sema->arena, &call->arguments, expr_integer(sema, truth, call->row->detail, call->location));
    return builtin_expr(call, type);
}

Expr *check_argument_pack(BuiltinCall *call) {
    Decl *function = call->sema->context.function;
    if (!function || !(function->type->count & FUNCTION_VARIADIC) ||
        !(function->attributes & ATTRIBUTE_ALWAYS_INLINE) || function->function->is_virtual ||
        function->function->kind > FUNCTION_METHOD)
        return expr_error(call->sema, call->location,
                          "'%D' is only for a variadic function that is always inlined", call->function);
    function->function->forwards_arguments = true;
    return builtin_expr(call, call->function->type->base);
}
