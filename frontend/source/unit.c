#include "frontend/source/unit.h"

#include "frontend/base/base.h"
#include "frontend/source/diagnostic_log.h"
#include "frontend/source/locations.h"

typedef struct IdentifierTable {
    Identifier **slots;
    uint32_t *hashes; // of each slot, so that passing over one reads no identifier; 0 where it is empty
    uint32_t count;
    uint32_t capacity;
} IdentifierTable;

enum { FIRST_TABLE_CAPACITY = 1 << 15 };

static void grow_table(Arena *arena, IdentifierTable *table) {
    IdentifierTable old = *table;
    table->capacity = old.capacity ? old.capacity * 2 : FIRST_TABLE_CAPACITY;
    table->slots = arena_array(arena, Identifier *, table->capacity);
    table->hashes = arena_array(arena, uint32_t, table->capacity);
    uint32_t mask = table->capacity - 1;
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (!old.hashes[i]) continue;
        uint32_t index = old.hashes[i] & mask;
        while (table->hashes[index]) index = (index + 1) & mask;
        table->hashes[index] = old.hashes[i];
        table->slots[index] = old.slots[i];
    }
}

static Identifier *add_identifier(Unit *unit, uint32_t index, uint32_t hash, const char *bytes,
                                  size_t length) {
    IdentifierTable *table = unit->identifiers;
    size_t room = length < SHORT_SPELLING ? SHORT_SPELLING : length + 1;
    Identifier *identifier = arena_allocate(unit->arena, offsetof(Identifier, text) + room);
    identifier->length = (uint32_t)length;
    identifier->keyword = TOKEN_IDENTIFIER;
    memcpy(identifier->text, bytes, length);
    table->hashes[index] = hash;
    table->slots[index] = identifier;
    if (++table->count > table->capacity / 2) grow_table(unit->arena, table);
    return identifier;
}

// The slot at or after `index` that has this hash, or the empty one that ends the search.
static uint32_t next_candidate(const IdentifierTable *table, uint32_t index, uint32_t hash) {
    uint32_t mask = table->capacity - 1;
    for (index &= mask; table->hashes[index] != hash && table->hashes[index];) index = (index + 1) & mask;
    return index;
}

Identifier *intern_short(Unit *unit, ShortSpelling spelling, size_t length) {
    const IdentifierTable *table = unit->identifiers;
    uint32_t hash = (uint32_t)hash_mix(hash_mix(0, spelling.words[0]), spelling.words[1]) | 1U << 31;
    for (uint32_t index = hash;; index++) {
        index = next_candidate(table, index, hash);
        if (!table->hashes[index]) return add_identifier(unit, index, hash, (const char *)&spelling, length);
        Identifier *known = table->slots[index];
        if (known->length == length && !memcmp(known->text, &spelling, sizeof spelling)) return known;
    }
}

Identifier *intern_bytes(Unit *unit, const char *bytes, size_t length) {
    if (length < SHORT_SPELLING) {
        ShortSpelling spelling = {0};
        if (length) memcpy(&spelling, bytes, length);
        return intern_short(unit, spelling, length);
    }
    const IdentifierTable *table = unit->identifiers;
    uint32_t hash = (uint32_t)hash_bytes(bytes, length) | 1U << 31;
    for (uint32_t index = hash;; index++) {
        index = next_candidate(table, index, hash);
        if (!table->hashes[index]) return add_identifier(unit, index, hash, bytes, length);
        Identifier *known = table->slots[index];
        if (known->length == length && !memcmp(known->text, bytes, length)) return known;
    }
}

Identifier *intern(Unit *unit, const char *string) { return intern_bytes(unit, string, strlen(string)); }

enum { IN_ALL = 1, IN_C99 = 2, IN_CXX = 4, IN_CUDA = 8, IN_OPENCL = 16, IN_GNU = 32, IN_CXX20 = 64 };

static void add_keywords(Unit *unit) {
    static const struct {
        const char *spelling;
        TokenKind kind;
        unsigned dialects;
    } keywords[] = {
#define KEYWORD(name, spelling, dialects) {spelling, TOKEN_##name, dialects},
#define ALIAS(name, spelling, dialects) {spelling, TOKEN_##name, dialects},
#include "frontend/source/tokens.def"
    };
    const Dialect *dialect = &unit->dialect;
    unsigned present = IN_ALL;
    if (dialect->cplusplus) present |= IN_CXX;
    if (is_cplusplus20(dialect)) present |= IN_CXX20;
    if (dialect->cuda) present |= IN_CUDA;
    if (dialect->opencl) present |= IN_OPENCL;
    if (!dialect->cplusplus && dialect->standard >= 1999) present |= IN_C99;
    if (!dialect->strict && !dialect->opencl) present |= IN_GNU;
    for (size_t i = 0; i < ARRAY_LENGTH(keywords); i++)
        if (keywords[i].dialects & present) intern(unit, keywords[i].spelling)->keyword = keywords[i].kind;
}

static Grammar grammar_of(const Dialect *dialect) {
    static const Grammar cuda = {
        .has_launches = true, .has_space_keywords = true, .obeys_expanded_pragmas = true};
    static const Grammar opencl = {.has_extension_pragma = true,
                                   .has_half_suffix = true,
                                   .has_vector_literals = true,
                                   .lacks_identifier_lists = true};
    return dialect->cuda ? cuda : dialect->opencl ? opencl : (Grammar){0};
}

static Semantics semantics_of(const Dialect *dialect) {
    static const Semantics cuda = {.has_two_sides = true,
                                   .defines_conversions = true,
                                   .guarantees_flushing = true,
                                   .reads_const_integers = true};
    static const Semantics opencl = {
        .has_loose_math = true, .masks_shift_counts = true, .reads_const_integers = true};
    return dialect->cuda     ? cuda
           : dialect->opencl ? opencl
                             : (Semantics){.reads_const_integers = dialect->cplusplus};
}

Unit *unit_create(const Dialect *dialect) {
    Arena first = {0};
    Arena *arena = arena_new(&first, Arena);
    *arena = first;
    Unit *unit = arena_new(arena, Unit);
    unit->arena = arena;
    unit->syntax = arena_new(arena, Arena);
    unit->tree = arena_new(arena, Arena);
    arena_expect_much(unit->syntax);
    arena_expect_much(unit->tree);
    unit->dialect = *dialect;
    unit->grammar = grammar_of(dialect);
    unit->semantics = semantics_of(dialect);
    unit->identifiers = arena_new(arena, IdentifierTable);
    unit->sources = arena_new(arena, SourceMap);
    unit->diagnostics = arena_new(arena, Diagnostics);
    unit->diagnostics->options = diagnostic_default_options();
    arena_expect_much(arena);
    grow_table(arena, unit->identifiers);
    add_keywords(unit);
    return unit;
}

void unit_destroy(Unit *unit) {
    arena_release(unit->syntax);
    arena_release(unit->tree);
    arena_release(unit->arena);
}
