// Inline assembly. What a constraint's letters mean is left to the target, but for memory and constants.
#include "sema/evaluate/evaluate.h"
#include "sema/expression/expression.h"
#include "sema/operator/operator.h"
#include "sema/statement/parts.h"

#include <string.h>

// Whether the first alternative has only letters from this set.
static bool allows_only(const char *constraint, const char *letters) {
    constraint += strspn(constraint, "=+&%");
    size_t length = strspn(constraint, letters);
    return length && (!constraint[length] || constraint[length] == ',');
}

static bool is_memory(const char *constraint) { return allows_only(constraint, "moV<>"); }

static bool is_output(const char *constraint) { return *constraint == '=' || *constraint == '+'; }

static Expr *output_value(Sema *sema, const char *constraint, Expr *value) {
    if (!is_output(constraint))
        return expr_error(sema, value->location, "invalid output constraint '%s' in asm", constraint);
    if (value->category != LVALUE) return expr_error(sema, value->location, "invalid lvalue in asm output");
    if (!is_memory(constraint) && !require_modifiable(sema, value, value->location))
        return expr_invalid(sema);
    return value;
}

static Expr *input_value(Sema *sema, const char *constraint, Expr *value) {
    if (!*constraint || is_output(constraint))
        return expr_error(sema, value->location, "invalid input constraint '%s' in asm", constraint);
    if (value->type->kind == TYPE_VOID)
        return expr_error(sema, value->location, "an asm input has type 'void'");
    if (is_memory(constraint)) return to_glvalue(sema, value);
    if (value->type->kind == TYPE_RECORD) return to_glvalue(sema, value);
    value = to_prvalue(sema, value);
    // One that doesn't fold here may still do so once its function is inlined.
    Bits constant;
    if (allows_only(constraint, "inIJKLMNOeZ") && type_is_integral(value->type) &&
        evaluate_integer(sema, value, EVALUATE_FOLD, &constant, NULL))
        return expr_integer(sema, value->type, constant, value->location);
    return value;
}

static AsmOperand walk_operand(Sema *sema, const SyntaxAsmOperand *syntax,
                               Expr *(*convert)(Sema *, const char *, Expr *)) {
    AsmOperand operand = {syntax->name, string_of_tokens(sema, syntax->constraint),
                          resolved(sema, walk_expression(sema, syntax->value))};
    if (is_invalid(operand.value) || !operand.constraint) return operand;
    if (is_memory(operand.constraint) && bit_field_of(operand.value))
        operand.value =
            expr_error(sema, operand.value->location, "a bit-field can't be a memory operand of asm");
    else
        operand.value = convert(sema, operand.constraint, operand.value);
    return operand;
}

void walk_asm(Sema *sema, const SyntaxStatement *syntax) {
    const SyntaxAsm *written = syntax->assembly;
    Asm *assembly = arena_new(sema->arena, Asm);
    assembly->text = string_of_tokens(sema, written->text);
    assembly->is_volatile = written->is_volatile;
    assembly->is_basic = written->is_basic;
    list_each(output, written->outputs)
        list_push(sema->arena, &assembly->outputs, walk_operand(sema, &output, output_value));
    list_each(input, written->inputs)
        list_push(sema->arena, &assembly->inputs, walk_operand(sema, &input, input_value));
    list_each(clobber, written->clobbers)
        list_push(sema->arena, &assembly->clobbers, string_of_tokens(sema, clobber));
    list_each(label, written->labels) list_push(sema->arena, &assembly->jumps, jump_to_label(sema, label));
    apply_rule(sema, asm_walked, assembly, syntax->token->location);
    emit(sema, STMT_ASM, syntax->token->location)->assembly = assembly;
}
