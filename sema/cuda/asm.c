// What inline assembly may be in CUDA.
#include "sema/builtin/builtin.h"
#include "sema/cuda/state.h"
#include "sema/expression/expression.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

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
    if (type->kind != TYPE_POINTER) return; // a host may give the letter another meaning
    const char *string = type->base->kind == TYPE_CHAR ? text_of_constant(sema, input->value) : NULL;
    if (string)
        assembly->text = with_operand_replaced(sema, assembly->text, assembly->outputs.count + index, string);
    else
        sema_error(sema, input->value->location,
                   "an operand with the constraint 'C' must be a constant array of char");
    *input = (AsmOperand){.constraint = "n",
                          .value = expr_integer(sema, basic_type(sema, TYPE_INT), 0, input->value->location)};
}

void cuda_check_asm(Sema *sema, Asm *assembly, Location location) {
    if (assembly->jumps.count) cuda_check_host_feature(sema, "asm goto statement", location);
    for (uint32_t i = 0; i < assembly->inputs.count; i++) splice_text_operand(sema, assembly, i);
}
