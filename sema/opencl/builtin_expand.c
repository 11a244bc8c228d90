// Expands rows of the builtin table into overloads: first the names, then the generic types, then the choices
// that each parameter offers.
#include "sema/opencl/builtin_table.h"
#include "sema/opencl/opencl.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_WORD = 64, MOST_TYPES = 8, WIDEST = 16 };

// A result or a parameter, as the signature writes it.
typedef struct Placeholder {
    char base[LONGEST_WORD];
    unsigned qualifiers;
    unsigned spaces;   // Qualifiers, one overload for each
    unsigned accesses; // a bit for each ImageAccess, likewise
    bool is_pointer;
} Placeholder;

typedef struct RowExpansion {
    OpenclTypes *types;
    const char *wanted; // or null for every name
    OpenclOverloads found;
    OpenclOverload overload; // as far as it is settled
    char name[LONGEST_WORD];
    OpenclElement named_element;
    int named_width; // 0 if the name has none
    OpenclElement element;
    int width;
    Placeholder slots[MOST_TYPES];
    Type *chosen[MOST_TYPES];
    uint32_t slot_count;
} RowExpansion;

static bool has_generic_space(const RowExpansion *e) { return e->types->unit->dialect.standard >= 200; }

// Anything but a qualifier is the base type.
static void apply_word(const RowExpansion *e, Placeholder *slot, const char *word, size_t length) {
    unsigned writable =
        has_generic_space(e) ? QUALIFIER_GENERIC : QUALIFIER_GLOBAL | QUALIFIER_LOCAL | QUALIFIER_PRIVATE;
    const struct {
        const char *word;
        unsigned qualifiers, spaces, accesses;
    } words[] = {
        {"const", .qualifiers = QUALIFIER_CONST},
        {"volatile", .qualifiers = QUALIFIER_VOLATILE},
        {"global", .spaces = QUALIFIER_GLOBAL},
        {"local", .spaces = QUALIFIER_LOCAL},
        {"private", .spaces = QUALIFIER_PRIVATE},
        {"generic", .spaces = QUALIFIER_GENERIC},
        {"writable", .spaces = writable},
        {"readable", .spaces = writable | QUALIFIER_CONSTANT},
        {"read_only", .accesses = 1 << IMAGE_READ_ONLY},
        {"write_only", .accesses = 1 << IMAGE_WRITE_ONLY},
        {"read_write", .accesses = has_generic_space(e) ? 1 << IMAGE_READ_WRITE : 0},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(words); i++) {
        if (strlen(words[i].word) != length || memcmp(words[i].word, word, length) != 0) continue;
        slot->qualifiers |= words[i].qualifiers;
        slot->spaces |= words[i].spaces;
        slot->accesses |= words[i].accesses;
        return;
    }
    memcpy(slot->base, word, length);
}

static void parse_signature(RowExpansion *e, const char *text) {
    memset(e->slots, 0, sizeof e->slots);
    e->slot_count = 0;
    while (*text) {
        Placeholder *slot = &e->slots[e->slot_count];
        size_t length = strcspn(text, " |*(),");
        if (length) apply_word(e, slot, text, length);
        if (*text == '*') slot->is_pointer = true;
        if (strchr("(),", *text) && slot->base[0]) e->slot_count++;
        text += length ? length : 1;
    }
}

static OpenclElement integer_like(OpenclElement element, bool is_unsigned) {
    OpenclElement same_size = element == ELEMENT_HALF     ? ELEMENT_SHORT
                              : element == ELEMENT_FLOAT  ? ELEMENT_INT
                              : element == ELEMENT_DOUBLE ? ELEMENT_LONG
                                                          : element & ~1u;
    return same_size + is_unsigned;
}

static Type *generic_type(RowExpansion *e, char letter, int width) {
    switch (letter) {
    case 'S': return opencl_numeric_type(e->types, e->element, 1);
    case 'I': return opencl_numeric_type(e->types, integer_like(e->element, false), width);
    case 'U': return opencl_numeric_type(e->types, integer_like(e->element, true), width);
    case 'W': return opencl_numeric_type(e->types, e->element + (ELEMENT_SHORT - ELEMENT_CHAR), width);
    case 'R': return width == 1 ? opencl_numeric_type(e->types, ELEMENT_INT, 1) : generic_type(e, 'I', width);
    case 'N': return opencl_numeric_type(e->types, e->named_element, width);
    case 'A': return type_qualified(e->types->table, generic_type(e, 'S', 1), QUALIFIER_ATOMIC);
    default: return opencl_numeric_type(e->types, e->element, width);
    }
}

static Type *coordinate_type(RowExpansion *e, OpenclElement element) {
    ImageShape shape = opencl_image_shape(e->element);
    int count = shape.dimensions + shape.is_array;
    return opencl_numeric_type(e->types, element, count == 3 ? 4 : count);
}

static Type *base_type(RowExpansion *e, const char *word) {
    if (isupper((unsigned char)word[0]))
        return generic_type(e, word[0], word[1] ? (int)strtol(word + 1, NULL, 10) : e->width);
    if (strcmp(word, "void") == 0) return e->types->table->basic[TYPE_VOID];
    if (strcmp(word, "bool") == 0) return e->types->table->basic[TYPE_BOOL];
    if (strcmp(word, "intn") == 0) return opencl_numeric_type(e->types, ELEMENT_INT, e->width);
    if (strcmp(word, "coord") == 0) return coordinate_type(e, ELEMENT_INT);
    if (strcmp(word, "position") == 0) return coordinate_type(e, ELEMENT_FLOAT);
    Type *type = opencl_named_type(e->types, word);
    if (!type) internal_error(e->types->unit, 0, "the row of '%s' has the unknown type '%s'", e->name, word);
    return type;
}

static void add_overload(RowExpansion *e) {
    Arena *arena = e->types->unit->arena;
    TypeList parameters = {0};
    for (uint32_t i = 1; i < e->slot_count; i++) list_push(arena, &parameters, e->chosen[i]);
    e->overload.type = type_function(e->types->table, e->chosen[0], parameters, 0);
    list_push(arena, &e->found, e->overload);
}

static void expand_slots(RowExpansion *e, uint32_t index);

static void choose(RowExpansion *e, uint32_t index, Type *type) {
    e->chosen[index] = type;
    expand_slots(e, index + 1);
}

static void expand_pointer(RowExpansion *e, uint32_t index) {
    const Placeholder *slot = &e->slots[index];
    Type *base = base_type(e, slot->base);
    unsigned spaces = slot->spaces           ? slot->spaces
                      : has_generic_space(e) ? QUALIFIER_GENERIC
                                             : QUALIFIER_PRIVATE;
    for (unsigned space = QUALIFIER_GLOBAL; space <= QUALIFIER_PRIVATE; space <<= 1) {
        if (!(spaces & space)) continue;
        Type *pointee =
            type_qualified(e->types->table, base, slot->qualifiers | (space & ~QUALIFIER_PRIVATE));
        choose(e, index, type_pointer(e->types->table, pointee));
    }
}

static void expand_slots(RowExpansion *e, uint32_t index) {
    const Placeholder *slot = &e->slots[index];
    if (index == e->slot_count) {
        add_overload(e);
    } else if (slot->is_pointer) {
        expand_pointer(e, index);
    } else if (slot->accesses) {
        for (ImageAccess access = 0; access < IMAGE_ACCESS_COUNT; access++)
            if (slot->accesses >> access & 1)
                choose(e, index, opencl_image_type(e->types, e->element, access));
    } else {
        choose(e, index, base_type(e, slot->base));
    }
}

static void expand_types(RowExpansion *e) {
    const OpenclRow *row = e->overload.row;
    e->overload.name = intern(e->types->unit, e->name);
    parse_signature(e, row->signature);
    uint32_t widths = e->named_width ? 1u << e->named_width : row->widths;
    for (e->width = 1; e->width <= WIDEST; e->width++)
        for (e->element = 0; widths >> e->width & 1 && e->element < ELEMENT_COUNT; e->element++)
            if (row->elements >> e->element & 1) expand_slots(e, 0);
}

static void expand_name(RowExpansion *e, size_t length, const char *pattern);

// Goes on with `part` added to the name, unless that strays from the one wanted.
static void extend_name(RowExpansion *e, size_t length, const char *part, size_t part_length,
                        const char *rest) {
    if (e->wanted && strncmp(e->wanted + length, part, part_length) != 0) return;
    memcpy(e->name + length, part, part_length);
    expand_name(e, length + part_length, rest);
}

static void extend_name_by(RowExpansion *e, size_t length, const char *part, const char *rest) {
    extend_name(e, length, part, strlen(part), rest);
}

static void expand_placeholder(RowExpansion *e, size_t length, const char *placeholder) {
    static const char *const widths[] = {[1] = "",  [2] = "2", [3] = "3",
                                         [4] = "4", [8] = "8", [WIDEST] = "16"};
    static const char *const roundings[ROUNDING_COUNT] = {"", "_rte", "_rtz", "_rtp", "_rtn"};
    const char *rest = strchr(placeholder, '}') + 1;
    switch (placeholder[0]) {
    case 'n':
        for (e->named_width = 1; e->named_width <= WIDEST; e->named_width++)
            if (e->overload.row->widths >> e->named_width & 1)
                extend_name_by(e, length, widths[e->named_width], rest);
        break;
    case 's':
        for (int saturates = 0; saturates <= 1; saturates++) {
            e->overload.saturates = saturates;
            extend_name_by(e, length, saturates ? "_sat" : "", rest);
        }
        break;
    case 'r':
        for (e->overload.rounding = 0; e->overload.rounding < ROUNDING_COUNT; e->overload.rounding++)
            extend_name_by(e, length, roundings[e->overload.rounding], rest);
        break;
    default:
        for (e->named_element = 0; e->named_element < NUMERIC_ELEMENT_COUNT; e->named_element++)
            if ((e->named_element >= ELEMENT_FLOAT) == (placeholder[0] == 'F'))
                extend_name_by(e, length, opencl_element_name(e->named_element), rest);
    }
}

static void expand_name(RowExpansion *e, size_t length, const char *pattern) {
    if (*pattern == '{') {
        expand_placeholder(e, length, pattern + 1);
    } else if (*pattern) {
        size_t plain = strcspn(pattern, "{");
        extend_name(e, length, pattern, plain, pattern + plain);
    } else if (!e->wanted || !e->wanted[length]) {
        e->name[length] = '\0';
        expand_types(e);
    }
}

OpenclOverloads opencl_expand(OpenclTypes *types, const char *name) {
    RowExpansion e = {.types = types, .wanted = name};
    for (const OpenclRow *row = opencl_rows; row < opencl_rows + opencl_row_count; row++) {
        if ((name && name[0] != row->name[0]) || types->unit->dialect.standard < row->since) continue;
        e.overload = (OpenclOverload){.row = row};
        e.named_width = 0;
        expand_name(&e, 0, row->name);
    }
    return e.found;
}

const char *opencl_overload_text(Arena *arena, const OpenclOverload *overload) {
    Text text = {.arena = arena};
    opencl_print_type(&text, overload->type->base);
    text_format(&text, " %s(", overload->name->text);
    list_each(parameter, overload->type->list) {
        if (parameter_index) text_append(&text, ", ");
        opencl_print_type(&text, parameter);
    }
    text_append_char(&text, ')');
    return text_string(&text);
}

void opencl_print_builtins(Unit *unit, const char *name, FILE *output) {
    TypeTable *table = arena_new(unit->arena, TypeTable);
    type_table_start(table, unit->arena, &unit->dialect);
    OpenclTypes types = {.unit = unit, .table = table};
    OpenclOverloads overloads = opencl_expand(&types, name);
    if (!overloads.count)
        report_error(unit, 0, "OpenCL C %d.%d has no overloaded builtin named '%s'",
                     unit->dialect.standard / 100, unit->dialect.standard / 10 % 10, name);
    list_each(overload, overloads) fprintf(output, "%s\n", opencl_overload_text(unit->arena, &overload));
}
