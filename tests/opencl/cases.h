// The overloads that are tested, chosen from what `minicc --print-builtins` lists.
#pragma once

#include "numbers.h"

enum { MOST_PARAMETERS = 6, MOST_LANES = 16, LONGEST_NAME = 64 };

// A work-item has one slot of memory for each argument, one for the result and one for what is stored through
// a pointer. Loads and stores use the offset 1, and a pointer that is no more aligned than it must be.
enum { SLOT_SIZE = 384, SLOT_COUNT = 5, RESULT_SLOT = 3, STORED_SLOT = 4 };

typedef struct Operand {
    const Scalar *scalar; // null for any other type
    int width;
    bool is_pointer;
    bool is_constant;
    char name[LONGEST_NAME]; // of the type, or of what it points to
} Operand;

typedef struct Case {
    char text[4 * LONGEST_NAME];
    char name[LONGEST_NAME];
    Operand result;
    Operand parameters[MOST_PARAMETERS];
    int count;
    const struct Reference *reference; // or null
} Case;

typedef struct CaseList {
    Case *items;
    size_t count;
} CaseList;

// At most `limit` overloads of each name, spread over its types and widths.
CaseList read_cases(const char *path, size_t limit);

bool is_load(const Case *test);
bool is_store(const Case *test);
int pointer_skew(const Case *test); // in elements
