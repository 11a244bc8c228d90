// What the PTX ISA, up to version 9.0, has for words, and what each needs.
#pragma once

#include "frontend/machine/machine.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct Word {
    const char *text;
    size_t length;
} Word;

typedef struct IsaNeed {
    int version;      // 78 for 7.8
    int architecture; // the first that has it
    bool is_specific; // only `a` and `f` variants have it
    int gone_from;    // the first architecture that has it no more, or 0
} IsaNeed;

// Whether the word is one of those in the list, which are separated by `separator`.
bool word_is_among(Word word, const char *list, char separator);

bool isa_is_opcode(Word word);
bool isa_is_modifier(Word word);
bool isa_is_special_register(Word word); // without its % and its axis
// Whether every register of such an instruction has the width of its one type.
bool isa_has_uniform_operands(Word opcode);
// For an opcode and its modifiers, joined by dots, or for a special register with its %.
IsaNeed isa_need_of(const char *instruction, int architecture);
