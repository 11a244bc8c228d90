// ptxas keeps a small array in registers even under a variable index, but only if it can follow every address
// from the frame's name. LLVM takes a 64-bit address and cuts that to 32 bits, where ptxas loses track.
// Nothing in the IR can name the frame, so the text is changed.
#include "codegen/target/nvptx/nvptx.h"

#include <stdlib.h>
#include <string.h>

// As LLVM prints them. The last stands before the body of each function that has such registers.
static const char frame_start[] = "\tmov.b64 \t%SPL, ", slot_start[] = "\tadd.u64 \t",
                  slot_base[] = ", %SPL, ", cut_start[] = "\tcvt.u32.u64 \t",
                  registers_start[] = "\t.reg .b64 \t%rd<";

// What a function does with a 64-bit register.
typedef struct Register {
    const char *offset; // in the frame, if the register is set to such an address
    unsigned mentions;  // other than as the source of a cut
} Register;

typedef struct PtxFrame {
    Arena *arena;
    const char *name;
    Map registers; // by their numbers, plus one
} PtxFrame;

static const char *copy_until(Arena *arena, const char *text, const char *ends) {
    return arena_format(arena, "%.*s", (int)strcspn(text, ends), text);
}

static Register *register_at(PtxFrame *frame, const char *name) {
    const void *key = (const void *)(strtoul(name + strlen("%rd"), NULL, 10) + 1);
    if (!map_get(&frame->registers, key))
        map_put(frame->arena, &frame->registers, key, arena_new(frame->arena, Register));
    return map_get(&frame->registers, key);
}

// What follows the opcode, or null if the line is anything else. Inline PTX may have more on it.
static const char *cut_operands(const char *line) {
    return strcmp(strchrnul(line, ';'), ";") == 0 ? after_prefix(line, cut_start) : NULL;
}

static void read_line(PtxFrame *frame, const char *line) {
    const char *name = after_prefix(line, frame_start), *slot = after_prefix(line, slot_start);
    if (name) frame->name = copy_until(frame->arena, name, ";");
    const char *offset = slot ? after_prefix(strchrnul(slot, ','), slot_base) : NULL;
    if (offset) register_at(frame, slot)->offset = copy_until(frame->arena, offset, ";");
    if (cut_operands(line)) return;
    for (const char *next = line; (next = strstr(next, "%rd")); next++) register_at(frame, next)->mentions++;
}

// With a second mention, the register might be written again.
static void write_line(PtxFrame *frame, const char *line, Text *output) {
    const char *target = cut_operands(line), *name = target ? strstr(target, "%rd") : NULL;
    const Register *source = name ? register_at(frame, name) : NULL;
    if (source && source->offset && source->mentions == 1)
        text_format(output, "\tmov.u32 \t%s, %s+%s;\n", copy_until(frame->arena, target, ","), frame->name,
                    source->offset);
    else
        text_format(output, "%s\n", line);
}

// Takes the lines up to the next function's registers.
static void rewrite_function(char **rest, Text *output) {
    Arena arena = {0};
    PtxFrame frame = {.arena = &arena};
    LIST(const char *) lines = {0};
    do list_push(&arena, &lines, strsep(rest, "\n"));
    while (*rest && **rest && !after_prefix(*rest, registers_start));
    list_each(line, lines) read_line(&frame, line);
    list_each(line, lines) write_line(&frame, line, output);
    arena_release(&arena);
}

Output gpu_name_frames(Output ptx) {
    if (!ptx.bytes || !strstr(ptx.bytes, frame_start)) return ptx;
    Arena arena = {0};
    Text text = {.arena = &arena};
    for (char *rest = ptx.bytes; rest && *rest;) rewrite_function(&rest, &text);
    free(ptx.bytes);
    Output result = {strdup(text_string(&text)), text.length};
    if (!result.bytes) abort();
    arena_release(&arena);
    return result;
}
