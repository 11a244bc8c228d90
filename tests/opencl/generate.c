// Usage: generate OVERLOADS LIMIT KERNELS.cl
// Writes a kernel that can call each chosen overload, and prints the names that have no reference.
#include "cases.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

static void write_argument(FILE *out, const Case *test, int index) {
    const Operand *operand = &test->parameters[index];
    bool is_transfer = is_load(test) || is_store(test);
    if (operand->is_pointer && is_load(test))
        fprintf(out, "(%s const %s *)(size_t)p + %d", operand->is_constant ? "constant" : "global",
                operand->name, pointer_skew(test));
    else if (operand->is_pointer && is_store(test))
        fprintf(out, "(global %s *)(p + %d) + %d", operand->name, RESULT_SLOT * SLOT_SIZE,
                pointer_skew(test));
    else if (operand->is_pointer)
        fprintf(out, "&AT(%s, %d)", operand->name, STORED_SLOT);
    else if (is_transfer && index == test->count - 2)
        fputs("1", out);
    else
        fprintf(out, "AT(%s, %d)", operand->name, index);
}

static void write_function(FILE *out, const Case *test, size_t number) {
    fprintf(out, "__attribute__((noinline)) void case%zu(global uchar *p) { ", number);
    if (!is_store(test)) fprintf(out, "AT(%s, %d) = ", test->result.name, RESULT_SLOT);
    fprintf(out, "%s(", test->name);
    for (int i = 0; i < test->count; i++) {
        if (i) fputs(", ", out);
        write_argument(out, test, i);
    }
    fputs("); }\n", out);
}

int main(int count, char **arguments) {
    if (count != 4) errx(2, "usage: generate OVERLOADS LIMIT KERNELS.cl");
    CaseList cases = read_cases(arguments[1], strtoul(arguments[2], NULL, 10));
    FILE *out = fopen(arguments[3], "w");
    if (!out) err(2, "%s", arguments[3]);
    fprintf(
        out,
        "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n#define AT(T, slot) *(global T *)(p + %d * slot)\n",
        SLOT_SIZE);
    for (size_t i = 0; i < cases.count; i++) {
        if (cases.items[i].reference)
            write_function(out, &cases.items[i], i);
        else
            puts(cases.items[i].name);
    }
    fprintf(out,
            "kernel void run_case(uint number, global uchar *p) {\n    p += get_global_id(0) * %d;\n    "
            "switch (number) {\n",
            SLOT_COUNT * SLOT_SIZE);
    for (size_t i = 0; i < cases.count; i++)
        if (cases.items[i].reference) fprintf(out, "    case %zu: case%zu(p); break;\n", i, i);
    fputs("    }\n}\n", out);
    free(cases.items);
    return fclose(out) != 0;
}
