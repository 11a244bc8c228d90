// Which of two implicit conversion sequences is the better ([over.ics.rank]). Each rule is asked whether its
// first argument wins, once each way round.
#include "sema/overload/internal.h"

typedef bool Rule(Sema *sema, const Conversion *first, const Conversion *second);

static bool wins_by_rank(Sema *sema, const Conversion *first, const Conversion *second) {
    (void)sema;
    if (first->second_rank != second->second_rank) return first->second_rank < second->second_rank;
    if (first->is_deprecated != second->is_deprecated) return second->is_deprecated;
    return !first->adjusts_qualifiers && second->adjusts_qualifiers;
}

// These are worse than the others of their rank: a pointer to bool, and a real number to a complex one.
static bool is_last_resort(const Conversion *conversion) {
    TypeKind from = conversion->from->kind;
    if (conversion->to->kind == TYPE_COMPLEX) return from != TYPE_COMPLEX;
    return conversion->to->kind == TYPE_BOOL && (from == TYPE_POINTER || from == TYPE_MEMBER_POINTER);
}

static bool wins_by_kind(Sema *sema, const Conversion *first, const Conversion *second) {
    (void)sema;
    if (is_last_resort(first) != is_last_resort(second)) return is_last_resort(second);
    if (first->second_rank != RANK_PROMOTION || first->from->kind != TYPE_ENUM) return false;
    const Type *underlying = type_underlying(first->from);
    return first->to->unqualified == underlying && second->to->unqualified != underlying;
}

static Type *class_or_pointee(Type *type) {
    if (type->kind == TYPE_MEMBER_POINTER) return type->other;
    return (type->kind == TYPE_POINTER ? type->base : type)->unqualified;
}

// 4.3 and 4.4: the shorter way through the hierarchy, where void is the base of all.
static bool wins_by_distance(Sema *sema, const Conversion *first, const Conversion *second) {
    if (first->second_rank != RANK_CONVERSION || first->to->kind != second->to->kind) return false;
    if (first->from->kind != first->to->kind || second->from->kind != second->to->kind) return false;
    Type *from[] = {class_or_pointee(first->from), class_or_pointee(second->from)};
    Type *to[] = {class_or_pointee(first->to), class_or_pointee(second->to)};
    int near = first->to->kind == TYPE_MEMBER_POINTER;
    if (from[0] != from[1]) return to[0] == to[1] && is_proper_base(sema, from[near], from[!near]);
    if (to[1]->kind == TYPE_VOID) return to[0]->kind == TYPE_RECORD;
    return is_proper_base(sema, to[!near], to[near]);
}

static bool wins_by_reference_kind(Sema *sema, const Conversion *first, const Conversion *second) {
    (void)sema;
    if (!first->binds_reference || !second->binds_reference || first->is_plain_object ||
        second->is_plain_object)
        return false;
    if (first->binds_rvalue_reference == second->binds_rvalue_reference) return false;
    return first->binds_rvalue_reference !=
           (first->to->kind == TYPE_FUNCTION && second->to->kind == TYPE_FUNCTION);
}

static bool wins_by_qualifiers(Sema *sema, const Conversion *first, const Conversion *second) {
    (void)sema;
    const Type *mine = first->to, *theirs = second->to;
    if (mine->unqualified == theirs->unqualified)
        return first->binds_reference && second->binds_reference && cv_of(mine) != cv_of(theirs) &&
               has_qualifiers_of(theirs, mine);
    bool are_pointers =
        mine->kind == theirs->kind && first->from->kind == mine->kind &&
        (mine->kind == TYPE_POINTER || (mine->kind == TYPE_MEMBER_POINTER && mine->other == theirs->other));
    return are_pointers && is_qualification_conversion(mine->base, theirs->base) &&
           !is_qualification_conversion(theirs->base, mine->base);
}

static int compare_standard(Sema *sema, const Conversion *first, const Conversion *second) {
    static Rule *const rules[] = {wins_by_rank, wins_by_kind, wins_by_distance, wins_by_reference_kind,
                                  wins_by_qualifiers};
    for (size_t i = 0; i < ARRAY_LENGTH(rules); i++) {
        if (rules[i](sema, first, second)) return 1;
        if (rules[i](sema, second, first)) return -1;
    }
    return 0;
}

int compare_conversions(Sema *sema, const Conversion *first, const Conversion *second) {
    if (first->is_ignored || second->is_ignored) return 0;
    if (first->makes_initializer_list != second->makes_initializer_list)
        return first->makes_initializer_list ? 1 : -1;
    if (first->array_length && second->array_length && first->array_length != second->array_length &&
        first->from == second->from)
        return first->array_length < second->array_length ? 1 : -1;
    if (first->rank != second->rank) return first->rank < second->rank ? 1 : -1;
    if (first->rank > RANK_USER) return 0;
    // A class stands as the function of its own aggregate initialisation; an ambiguous conversion has none.
    if (first->rank == RANK_USER && (!first->function || first->function != second->function)) return 0;
    return compare_standard(sema, first, second);
}
