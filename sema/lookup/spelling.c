// Finds the name that a misspelt one was meant to be.
#include <stdlib.h>

#include "sema/lookup/lookup.h"

enum { LONGEST_NAME = 64 };

typedef struct Guess {
    const Identifier *wanted;
    const Token *position;
    Identifier *best;
    unsigned distance;
} Guess;

static unsigned smaller(unsigned first, unsigned second) { return first < second ? first : second; }

// Swapping two neighbours counts as one edit.
static unsigned edit_distance(const Identifier *first, const Identifier *second) {
    unsigned rows[3][LONGEST_NAME + 1] = {0};
    for (unsigned column = 0; column <= second->length; column++) rows[0][column] = column;
    for (unsigned line = 1; line <= first->length; line++) {
        unsigned *row = rows[line % 3], *above = rows[(line + 2) % 3], *two_above = rows[(line + 1) % 3];
        row[0] = line;
        for (unsigned column = 1; column <= second->length; column++) {
            const char *left = first->text + line - 1, *right = second->text + column - 1;
            row[column] =
                smaller(above[column - 1] + (*left != *right), smaller(above[column], row[column - 1]) + 1);
            if (line > 1 && column > 1 && *left == right[-1] && left[-1] == *right)
                row[column] = smaller(row[column], two_above[column - 2] + 1);
        }
    }
    return rows[first->length % 3][second->length];
}

static void consider(void *state, Identifier *name) {
    Guess *guess = state;
    if (!name || name == guess->wanted || name->length > LONGEST_NAME) return;
    if ((unsigned)abs((int)name->length - (int)guess->wanted->length) > guess->distance) return;
    unsigned distance = edit_distance(guess->wanted, name);
    // The table's order depends on addresses, so a tie must not.
    if (distance < guess->distance ||
        (distance == guess->distance && guess->best && strcmp(name->text, guess->best->text) < 0)) {
        guess->best = name;
        guess->distance = distance;
    }
}

static void consider_scope(const Sema *sema, Guess *guess, const Scope *scope) {
    if (scope->kind > SCOPE_BLOCK) {
        list_each(slot, scope->slots) consider(guess, slot.name);
        return;
    }
    if (scope->kind == SCOPE_NAMESPACE) visit_postponed_names(sema, scope, guess->position, consider, guess);
    for (uint32_t index = 0; index < scope->names.capacity; index++) {
        const MapEntry *entry = &scope->names.entries[index];
        const Binding *binding = entry->value;
        if (entry->key && !binding->is_hidden && (!guess->position || binding->position <= guess->position))
            consider(guess, (Identifier *)entry->key);
    }
}

static void consider_keywords(Sema *sema, Guess *guess) {
    for (int kind = TOKEN_AUTO; kind < TOKEN_KIND_COUNT; kind++) {
        Identifier *keyword = intern(sema->unit, token_kind_spelling(kind));
        if (keyword->keyword == kind) consider(guess, keyword);
    }
}

Identifier *nearest_name(Sema *sema, Identifier *name, Scope *scope, const Token *position) {
    if (sema->context.trial || name->length < 3) return NULL;
    Guess guess = {.wanted = name, .position = position, .distance = (name->length + 1) / 3 + 1};
    if (!scope && sema->dialect->cplusplus && lookup_std(sema, name->text))
        return intern(sema->unit, sema_format(sema, "std::%I", name));
    if (scope) consider_scope(sema, &guess, scope);
    for (const Scope *open = scope ? NULL : sema->context.scope; open; open = open->parent)
        consider_scope(sema, &guess, open);
    if (!scope) consider_keywords(sema, &guess);
    return guess.best;
}
