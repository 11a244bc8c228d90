// Ranks calls of builtins and of `overloadable` functions, as C++ does, with two additions: a scalar may
// widen to a vector, and as a last resort a pointer's target may change its sign.
#include "sema/expression/expression.h"
#include "sema/opencl/state.h"

// The gaps leave room for a pointer's added qualifiers, which break ties.
typedef enum Rank {
    RANK_EXACT = 0,
    RANK_PROMOTION = 10,
    RANK_CONVERSION = 20,
    RANK_WIDENING = 30,
    RANK_DISCARDS_QUALIFIERS = 40,
    RANK_OTHER_SIGN = 50,
    RANK_ELLIPSIS = 60,
    RANK_NONE = 70,
} Rank;

static bool is_number(const Type *type) {
    return (type_is_integral(type) || type_is_floating(type)) && !opencl_is_opaque(type, OPAQUE_SAMPLER) &&
           !opencl_is_opaque(type, OPAQUE_EVENT);
}

static bool differ_in_sign(const Type *from, const Type *to) {
    return type_is_integer(from) && type_is_integer(to) && type_rank(from) == type_rank(to) &&
           !((from->qualifiers ^ to->qualifiers) & QUALIFIER_ATOMIC);
}

static int rank_pointer(const Type *from, const Type *to) {
    bool widens = opencl_space(to) == QUALIFIER_GENERIC && opencl_space(from) != QUALIFIER_CONSTANT;
    bool changes_space = opencl_space(from) != opencl_space(to);
    if (changes_space && !widens) return RANK_NONE;
    bool is_same =
        from->unqualified == to->unqualified && !((from->qualifiers ^ to->qualifiers) & QUALIFIER_ATOMIC);
    if (!is_same && from->kind != TYPE_VOID && to->kind != TYPE_VOID)
        return differ_in_sign(from, to) ? RANK_OTHER_SIGN : RANK_NONE;
    if (from->qualifiers & ~to->qualifiers & QUALIFIER_CV) return RANK_DISCARDS_QUALIFIERS;
    int added = __builtin_popcount(to->qualifiers & ~from->qualifiers & QUALIFIER_CV) + changes_space;
    return (is_same ? RANK_EXACT : RANK_CONVERSION) + added;
}

static int rank_number(Sema *sema, Type *from, const Type *to) {
    if (from->kind == TYPE_FLOAT) return to->kind == TYPE_DOUBLE ? RANK_PROMOTION : RANK_CONVERSION;
    bool promotes = from->kind == TYPE_ENUM || type_rank(from) < type_rank(basic_type(sema, TYPE_INT));
    if (promotes && to->kind == TYPE_INT) return RANK_PROMOTION;
    // The literals 1LL and 1ULL have types that OpenCL has no names for.
    if (from->kind == TYPE_LONG_LONG && to->kind == TYPE_LONG) return RANK_EXACT;
    if (from->kind == TYPE_UNSIGNED_LONG_LONG && to->kind == TYPE_UNSIGNED_LONG) return RANK_EXACT;
    return RANK_CONVERSION;
}

static int rank_argument(Sema *sema, Expr *argument, Type *to) {
    Type *from = type_decayed(sema->types, argument->type);
    to = to->unqualified;
    if (from == to) return RANK_EXACT;
    if (to->kind == TYPE_POINTER && from->kind == TYPE_POINTER) {
        int rank = rank_pointer(from->base, to->base);
        return rank == RANK_NONE && is_null_pointer_constant(sema, argument) ? RANK_CONVERSION : rank;
    }
    if (to->kind == TYPE_POINTER || opencl_is_opaque(to, OPAQUE_EVENT))
        return is_null_pointer_constant(sema, argument) ? RANK_CONVERSION : RANK_NONE;
    if (opencl_is_opaque(to, OPAQUE_SAMPLER)) return type_is_integer(from) ? RANK_CONVERSION : RANK_NONE;
    if (from->kind == TYPE_POINTER) return to->kind == TYPE_BOOL ? RANK_CONVERSION : RANK_NONE;
    if (!is_number(from)) return RANK_NONE;
    if (to->kind == TYPE_VECTOR) return RANK_WIDENING;
    return is_number(to) ? rank_number(sema, from, to) : RANK_NONE;
}

typedef struct Candidate {
    int index;
    int *ranks;
    bool has_other_sign;
} Candidate;

static bool rank_candidate(Sema *sema, const Type *function, ExprList arguments, Candidate *candidate) {
    uint32_t fixed = function->list.count;
    if (arguments.count < fixed || (arguments.count > fixed && !(function->count & FUNCTION_VARIADIC)))
        return false;
    list_each(argument, arguments) {
        int rank = argument_index < fixed
                       ? rank_argument(sema, argument, function->list.items[argument_index])
                       : RANK_ELLIPSIS;
        if (rank == RANK_NONE) return false;
        candidate->ranks[argument_index] = rank;
        candidate->has_other_sign |= rank == RANK_OTHER_SIGN;
    }
    return true;
}

static bool is_better(const Candidate *one, const Candidate *other, uint32_t count) {
    if (one->has_other_sign != other->has_other_sign) return other->has_other_sign;
    bool wins = false;
    for (uint32_t i = 0; i < count; i++) {
        if (one->ranks[i] > other->ranks[i]) return false;
        wins |= one->ranks[i] < other->ranks[i];
    }
    return wins;
}

int opencl_best_overload(Sema *sema, TypeList functions, ExprList arguments) {
    LIST(Candidate) viable = {0};
    int *ranks = NULL;
    list_each(function, functions) {
        if (!ranks) ranks = arena_array(sema->arena, int, arguments.count + 1);
        Candidate candidate = {.index = (int)function_index, .ranks = ranks};
        if (!rank_candidate(sema, function, arguments, &candidate)) continue;
        list_push(sema->arena, &viable, candidate);
        ranks = NULL;
    }
    if (!viable.count) return NO_VIABLE_OVERLOAD;
    Candidate best = viable.items[0];
    list_each(candidate, viable) {
        if (is_better(&candidate, &best, arguments.count)) best = candidate;
    }
    list_each(candidate, viable) {
        if (candidate.index != best.index && !is_better(&best, &candidate, arguments.count))
            return AMBIGUOUS_OVERLOADS;
    }
    return best.index;
}
