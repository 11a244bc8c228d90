// What is particular to x86 in gcc's inline assembly.
#include "codegen/target/x86_64/x86_64.h"

static const char *translate_constraint(const char **letter) {
    static const char *const registers[] = {['a'] = "{ax}", ['b'] = "{bx}",   ['c'] = "{cx}",
                                            ['d'] = "{dx}", ['S'] = "{si}",   ['D'] = "{di}",
                                            ['t'] = "{st}", ['u'] = "{st(1)}"};
    if (**letter == 'Y' && (*letter)[1]) return *++*letter == 'z' ? "{xmm0}" : "x";
    unsigned char code = (unsigned char)**letter;
    return code < ARRAY_LENGTH(registers) ? registers[code] : NULL;
}

void x86_64_emit_asm(Codegen *g, const Stmt *statement) {
    static const AsmDialect dialect = {.translate_constraint = translate_constraint,
                                       .implied_clobbers = "~{dirflag},~{fpsr},~{flags}",
                                       .is_for_host = true,
                                       .has_alternatives = true};
    emit_inline_asm(g, statement, &dialect);
}
