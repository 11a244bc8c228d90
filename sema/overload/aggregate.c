// Matching a braced list to the parts of an aggregate, with designators and brace elision (C17 6.7.9,
// [dcl.init.aggr]).
#include "sema/overload/aggregate.h"
#include "sema/class/class.h"
#include "sema/evaluate/evaluate.h"
#include "sema/expression/expression.h"
#include "sema/operator/operator.h"

#include <string.h>

static const uint64_t no_part = UINT64_MAX;

typedef struct Cursor {
    Sema *sema;
    ExprList items;
    uint32_t next;
    Expr *substitute; // stands for the next item
    bool failed;
} Cursor;

static void fill_part(Cursor *cursor, Draft *draft, uint64_t index);
static bool fill_from_list(Sema *sema, Draft *draft, const Expr *braces);

Decl *field_at(const Type *aggregate, uint64_t index) {
    if (aggregate->kind != TYPE_RECORD) return NULL;
    const Record *record = aggregate->decl->record;
    return index < record->bases.count ? NULL : record->fields.items[index - record->bases.count];
}

Type *part_type(const Type *aggregate, uint64_t index) {
    if (aggregate->kind == TYPE_ARRAY) return aggregate->base;
    const Decl *field = field_at(aggregate, index);
    return field ? field->type : aggregate->decl->record->bases.items[index].record->type;
}

static bool is_union(const Type *type) { return type->kind == TYPE_RECORD && type->decl->record->is_union; }

// The first from `index` on that takes an initialiser.
static uint64_t part_from(const Type *type, uint64_t index) {
    if (type->kind == TYPE_ARRAY)
        return type->decl || type->count == ARRAY_UNBOUNDED || index < (uint64_t)type->count ? index
                                                                                             : no_part;
    const Record *record = type->decl->record;
    for (; index < record->bases.count + record->fields.count; index++) {
        const Decl *field = field_at(type, index);
        if (!field || field->name || field->field.width < 0) return index;
    }
    return no_part;
}

static uint64_t part_after(const Type *type, uint64_t index) {
    return is_union(type) ? no_part : part_from(type, index + 1);
}

// Good until the next one is made.
static Part *part_at(Sema *sema, Draft *draft, uint64_t index) {
    if (is_union(draft->type) && draft->parts.count && draft->parts.items[0].index != index)
        draft->parts.count = 0;
    uint32_t position = draft->parts.count;
    if (position && draft->parts.items[position - 1].index >= index) {
        for (uint32_t low = 0; low < position;) {
            uint32_t middle = low + (position - low) / 2;
            if (draft->parts.items[middle].index < index)
                low = middle + 1;
            else
                position = middle;
        }
        if (draft->parts.items[position].index == index) return &draft->parts.items[position];
    }
    list_push(sema->arena, &draft->parts, (Part){0});
    Part *part = &draft->parts.items[position];
    memmove(part + 1, part, (draft->parts.count - 1 - position) * sizeof(Part));
    *part = (Part){.index = index};
    return part;
}

static void spell_out_string(Sema *sema, Draft *draft, const Expr *string) {
    Type *character = draft->type->base->unqualified;
    uint64_t size = type_size(character);
    for (uint64_t i = 0; i < string->string->length && part_from(draft->type, i) != no_part; i++) {
        Bits unit = 0;
        memcpy(&unit, string->string->bytes + i * size, size);
        part_at(sema, draft, i)->value =
            expr_integer(sema, character, bits_normalized(character, unit), string->location);
    }
}

// A string keeps its other characters. Any other value is forgotten, as in gcc.
static Draft *open_part(Sema *sema, Draft *draft, uint64_t index) {
    Part *part = part_at(sema, draft, index);
    if (part->open) return part->open;
    part->open = arena_new(sema->arena, Draft);
    part->open->type = part_type(draft->type, index);
    if (part->value && part->value->kind == EXPR_STRING) spell_out_string(sema, part->open, part->value);
    part->value = NULL;
    return part->open;
}

// ---- Values in order ----

static Expr *peek(const Cursor *cursor) {
    Expr *item = cursor->items.items[cursor->next];
    if (cursor->substitute) return cursor->substitute;
    return item->kind == EXPR_DESIGNATED ? item->left : item;
}

static Expr *take(Cursor *cursor) {
    Expr *value = peek(cursor);
    cursor->substitute = NULL;
    cursor->next++;
    return value;
}

static bool has_plain_item(const Cursor *cursor) {
    return !cursor->failed && cursor->next < cursor->items.count &&
           cursor->items.items[cursor->next]->kind != EXPR_DESIGNATED;
}

static void fill_onwards(Cursor *cursor, Draft *draft, uint64_t index) {
    for (; index != no_part && has_plain_item(cursor); index = part_after(draft->type, index))
        fill_part(cursor, draft, index);
}

static void drop_excess(Cursor *cursor, const Type *type) {
    Sema *sema = cursor->sema;
    Location location = take(cursor)->location;
    const char *kind = type->kind == TYPE_ARRAY ? "array" : is_union(type) ? "union" : "struct";
    cursor->failed = cursor->failed || sema->dialect->cplusplus;
    if (sema->dialect->cplusplus)
        sema_error(sema, location, "excess elements in %s initializer", kind);
    else
        sema_warning(sema, WARNING_EXCESS_INITIALIZERS, location, "excess elements in %s initializer", kind);
}

static bool has_parts(const Sema *sema, const Type *type) {
    return is_aggregate(type) || (type->kind == TYPE_RECORD && !sema->dialect->cplusplus);
}

static bool initializes_whole(Sema *sema, Type *type, Expr *value) {
    if (is_invalid(value)) return true;
    if (type->kind == TYPE_ARRAY) return is_string_for(value, type);
    if (value->type->kind != TYPE_RECORD) return false;
    if (!sema->dialect->cplusplus) return value->type->unqualified == type->unqualified;
    return implicit_conversion(sema, value, type, true).rank != RANK_NONE;
}

static Expr *take_lanes(Cursor *cursor, Type *vector) {
    ExprList lanes = one_expr(cursor->sema, take(cursor));
    while (lanes.count < vector->count && has_plain_item(cursor))
        list_push(cursor->sema->arena, &lanes, take(cursor));
    return vector_literal(cursor->sema, vector, lanes, true, lanes.items[0]->location);
}

static void fill_elided(Cursor *cursor, Draft *inner) {
    uint64_t first = part_from(inner->type, 0);
    if (first == no_part) {
        drop_excess(cursor, inner->type);
        return;
    }
    fill_part(cursor, inner, first);
    fill_onwards(cursor, inner, part_after(inner->type, first));
}

// C may come back to a list's parts with a later designator.
static bool stays_open(const Sema *sema, const Type *type, const Expr *value) {
    if (sema->dialect->cplusplus || !is_braces(value) || !has_parts(sema, type)) return false;
    const Expr *only = only_element(value);
    return !only || !is_string_for(only, type);
}

static void fill_part(Cursor *cursor, Draft *draft, uint64_t index) {
    Sema *sema = cursor->sema;
    Type *type = part_type(draft->type, index);
    Expr *value = peek(cursor);
    if (stays_open(sema, type, value)) {
        *part_at(sema, draft, index) = (Part){.index = index};
        if (!fill_from_list(sema, open_part(sema, draft, index), take(cursor))) cursor->failed = true;
    } else if (!is_braces(value) && has_parts(sema, type) && !initializes_whole(sema, type, value)) {
        fill_elided(cursor, open_part(sema, draft, index));
    } else {
        bool is_lane =
            type->kind == TYPE_VECTOR && type->variant == VECTOR_GNU && type_is_arithmetic(value->type);
        value = is_lane ? take_lanes(cursor, type) : initialize_element(sema, type, take(cursor), false);
        if (draft->type->kind == TYPE_RECORD && !field_at(draft->type, index))
            value = fit_for_base(sema, value);
        if (is_invalid(value)) cursor->failed = true;
        *part_at(sema, draft, index) = (Part){.index = index, .value = value};
    }
}

// ---- Designators. Each function returns the part that follows the one designated ----

static uint64_t designate(Cursor *cursor, Draft *draft, const SyntaxDesignator *designator);

static uint64_t fail(Cursor *cursor) {
    cursor->failed = true;
    return no_part;
}

static uint64_t enter_part(Cursor *cursor, Draft *draft, uint64_t index, const SyntaxDesignator *rest) {
    if (rest) {
        Draft *inner = open_part(cursor->sema, draft, index);
        fill_onwards(cursor, inner, designate(cursor, inner, rest));
    } else {
        fill_part(cursor, draft, index);
    }
    return part_after(draft->type, index);
}

// The field of this name, or the anonymous member that holds it.
static Decl *find_field(const Decl *record, const Identifier *name) {
    list_each(field, record->record->fields) {
        if (field->name ? field->name == name
                        : field->type->kind == TYPE_RECORD && find_field(field->type->decl, name))
            return field;
    }
    return NULL;
}

static uint64_t designate_field(Cursor *cursor, Draft *draft, const SyntaxDesignator *designator) {
    const Token *name = designator->token;
    const Decl *record = record_of(draft->type);
    const Decl *field = record ? find_field(record, name->identifier) : NULL;
    if (field)
        return enter_part(cursor, draft, record->record->bases.count + field->field.index,
                          field->name ? designator->next : designator);
    sema_error(cursor->sema, name->location, "field designator '%I' does not refer to any field in type '%T'",
               name->identifier, draft->type);
    return fail(cursor);
}

static bool designated_index(Sema *sema, const Type *array, const SyntaxExpr *syntax, uint64_t *index) {
    Bits value;
    if (!walk_integer_constant(sema, syntax, &value)) return false;
    *index = (uint64_t)value;
    if (value <= INT32_MAX && part_from(array, *index) != no_part) return true;
    sema_error(sema, syntax->token->location, "array designator index is outside the bounds of '%T'", array);
    return false;
}

// A range evaluates its value once: the first element keeps it in a temporary, which this returns a name for.
static Expr *share_value(Cursor *cursor) {
    Sema *sema = cursor->sema;
    Expr *value = peek(cursor);
    if (!sema->context.body || sema->context.initialized || value->category != PRVALUE ||
        !type_is_scalar(value->type))
        return value;
    if (evaluate(sema, value, EVALUATE_FOLD, NULL)) return value;
    cursor->substitute = expr_temporary(sema, value);
    return expr_variable(sema, cursor->substitute->decl, value->location);
}

static uint64_t designate_elements(Cursor *cursor, Draft *draft, const SyntaxDesignator *designator) {
    Sema *sema = cursor->sema;
    if (draft->type->kind != TYPE_ARRAY) {
        sema_error(sema, designator->token->location,
                   "array designator cannot initialize non-array type '%T'", draft->type);
        return fail(cursor);
    }
    uint64_t first, last;
    if (!designated_index(sema, draft->type, designator->index, &first)) return fail(cursor);
    if (!designator->last) return enter_part(cursor, draft, first, designator->next);
    if (!designated_index(sema, draft->type, designator->last, &last)) return fail(cursor);
    if (last < first) {
        sema_error(sema, designator->token->location, "array designator range is empty");
        return fail(cursor);
    }
    Expr *shared = share_value(cursor);
    uint32_t start = cursor->next;
    for (uint64_t index = first; index <= last && !cursor->failed; index++) {
        cursor->next = start;
        if (index > first) cursor->substitute = shared;
        enter_part(cursor, draft, index, designator->next);
    }
    return part_after(draft->type, last);
}

static uint64_t designate(Cursor *cursor, Draft *draft, const SyntaxDesignator *designator) {
    if (draft->type->kind == TYPE_RECORD && !has_parts(cursor->sema, draft->type)) {
        sema_error(cursor->sema, designator->token->location,
                   "a designator can't initialize the non-aggregate type '%T'", draft->type);
        return fail(cursor);
    }
    return designator->index ? designate_elements(cursor, draft, designator)
                             : designate_field(cursor, draft, designator);
}

static bool fill_from_list(Sema *sema, Draft *draft, const Expr *braces) {
    Cursor cursor = {.sema = sema, .items = braces->arguments};
    fill_onwards(&cursor, draft, part_from(draft->type, 0));
    while (!cursor.failed && cursor.next < cursor.items.count) {
        const Expr *item = cursor.items.items[cursor.next];
        if (item->kind == EXPR_DESIGNATED)
            fill_onwards(&cursor, draft, designate(&cursor, draft, item->designator));
        else
            drop_excess(&cursor, draft->type);
    }
    return !cursor.failed;
}

Expr *initialize_aggregate(Sema *sema, Type *type, Expr *braces) {
    if (type_is_variable_length(type) && braces->arguments.count && !sema->dialect->cplusplus)
        return expr_error(sema, braces->location, "a variable-length array can't be initialized");
    Draft draft = {.type = type};
    return fill_from_list(sema, &draft, braces) ? finish_draft(sema, &draft, braces->location)
                                                : expr_invalid(sema);
}

bool takes_parentheses(const Sema *sema, const Type *type) {
    return is_cplusplus20(sema->dialect) && is_aggregate(type);
}

Expr *initialize_in_parentheses(Sema *sema, Type *type, ExprList values, Location location) {
    Draft draft = {.type = type, .is_parenthesized = true};
    uint64_t index = part_from(type, 0);
    list_each(given, values) {
        if (index == no_part)
            return expr_error(sema, given->location, "excess elements in the initializer of '%T'", type);
        Expr *value = copy_initialize(sema, part_type(type, index), given);
        if (type->kind == TYPE_RECORD && !field_at(type, index)) value = fit_for_base(sema, value);
        if (is_invalid(value)) return value;
        // Its address keeps a temporary from living as long as the reference that is bound to it.
        if (value->category != PRVALUE) value = expr_dereference(sema, expr_address(sema, value));
        part_at(sema, &draft, index)->value = value;
        index = part_after(type, index);
    }
    return finish_draft(sema, &draft, location);
}
