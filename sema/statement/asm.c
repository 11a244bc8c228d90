// Inline assembly. What a constraint's letters mean is left to the target, but for memory and constants.
#include "sema/builtin/builtin.h"
#include "sema/cuda/cuda.h"
#include "sema/evaluate/evaluate.h"
#include "sema/expression/expression.h"
#include "sema/operator/operator.h"
#include "sema/statement/parts.h"

#include <ctype.h>
#include <stdlib.h>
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

static const char *with_operand_replaced(Sema *sema, const char *source, unsigned long position,
                                         const char *replacement) {
    Text text = {.arena = sema->arena};
    while (*source) {
        char *end;
        if (source[0] == '%' && isdigit((unsigned char)source[1]) &&
            strtoul(source + 1, &end, 10) == position) {
            text_append(&text, replacement);
            source = end;
            continue;
        }
        if (source[0] == '%' && source[1] == '%') text_append_char(&text, *source++);
        text_append_char(&text, *source++);
    }
    return text_string(&text);
}

// PTX's constraint "C" puts a constant string into the text. A number that nothing names keeps its position.
static void splice_text_operand(Sema *sema, Asm *assembly, uint32_t index) {
    AsmOperand *input = &assembly->inputs.items[index];
    if (!assembly->text || !input->constraint || strcmp(input->constraint, "C") != 0 ||
        is_invalid(input->value))
        return;
    const Type *type = input->value->type;
    if (type->kind != TYPE_POINTER) return; // to x86 it means a vector of zeros
    const char *string = type->base->kind == TYPE_CHAR ? text_of_constant(sema, input->value) : NULL;
    if (string)
        assembly->text = with_operand_replaced(sema, assembly->text, assembly->outputs.count + index, string);
    else
        sema_error(sema, input->value->location,
                   "an operand with the constraint 'C' must be a constant array of char");
    *input = (AsmOperand){.constraint = "n",
                          .value = expr_integer(sema, basic_type(sema, TYPE_INT), 0, input->value->location)};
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
    if (written->labels.count && sema->dialect->cuda)
        cuda_check_host_feature(sema, "asm goto statement", syntax->token->location);
    if (written->labels.count && sema->dialect->opencl)
        sema_error(sema, syntax->token->location, "cannot use 'asm goto' in OpenCL");
    for (uint32_t i = 0; i < assembly->inputs.count && sema->dialect->cuda; i++)
        splice_text_operand(sema, assembly, i);
    emit(sema, STMT_ASM, syntax->token->location)->assembly = assembly;
}
