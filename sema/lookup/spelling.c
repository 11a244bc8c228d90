// Finds the name that a misspelt one was meant to be.
#include <stdlib.h>

#include "sema/scope.h"

enum { LONGEST_NAME = 64 };

typedef struct Guess {
    const Identifier *wanted;
    const Token *position;
    Identifier *best;
    unsigned distance;
} Guess;

static unsigned smaller(unsigned first, unsigned second) { return first < second ? first : second; }

static unsigned edit_distance(const Identifier *first, const Identifier *second) {
    unsigned row[LONGEST_NAME + 1];
    for (unsigned column = 0; column <= second->length; column++) row[column] = column;
    for (unsigned line = 1; line <= first->length; line++) {
        unsigned diagonal = row[0];
        row[0] = line;
        for (unsigned column = 1; column <= second->length; column++) {
            unsigned replaced = diagonal + (first->text[line - 1] != second->text[column - 1]);
            diagonal = row[column];
            row[column] = smaller(replaced, smaller(row[column], row[column - 1]) + 1);
        }
    }
    return row[second->length];
}

static void consider(Guess *guess, Identifier *name) {
    if (!name || name == guess->wanted || name->length > LONGEST_NAME) return;
    if ((unsigned)abs((int)name->length - (int)guess->wanted->length) > guess->distance) return;
    unsigned distance = edit_distance(guess->wanted, name);
    // The table's order depends on addresses, so a tie must not.
    if (distance < guess->distance ||
        (distance == guess->distance && guess->best && name->hash < guess->best->hash)) {
        guess->best = name;
        guess->distance = distance;
    }
}

static void consider_scope(Guess *guess, const Scope *scope) {
    if (scope->kind > SCOPE_BLOCK) {
        list_each(slot, scope->slots) consider(guess, slot.name);
        return;
    }
    for (uint32_t index = 0; index < scope->names.capacity; index++) {
        const MapEntry *entry = &scope->names.entries[index];
        const Binding *binding = entry->value;
        if (entry->key && !binding->is_hidden && binding->position <= guess->position)
            consider(guess, (Identifier *)entry->key);
    }
}

Identifier *nearest_name(Sema *sema, Identifier *name, Scope *scope, const Token *position) {
    if (sema->context.trial || name->length < 3) return NULL;
    Guess guess = {.wanted = name, .position = position, .distance = (name->length + 2) / 3 + 1};
    if (scope) consider_scope(&guess, scope);
    for (const Scope *open = scope ? NULL : sema->context.scope; open; open = open->parent)
        consider_scope(&guess, open);
    return guess.best;
}
