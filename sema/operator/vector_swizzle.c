// The components of a vector: `.xyzw`, `.rgba`, `.s0123`, `.lo`, `.hi`, `.even` and `.odd` (OpenCL C 6.1.7).
#include "sema/expression/expression.h"
#include "sema/operator/operator.h"

#include <ctype.h>
#include <string.h>

// The halves of three elements are those of four, with the last undefined.
static bool parse_half(const char *name, int length, Swizzle *swizzle) {
    int half = (length + 1) / 2;
    const struct {
        const char *name;
        int first, step;
    } halves[] = {{"lo", 0, 1}, {"hi", half, 1}, {"even", 0, 2}, {"odd", 1, 2}};
    for (size_t i = 0; i < ARRAY_LENGTH(halves); i++) {
        if (strcmp(name, halves[i].name) != 0 || half > (int)sizeof swizzle->lanes) continue;
        for (int lane = 0; lane < half; lane++)
            swizzle->lanes[swizzle->count++] = (uint8_t)(halves[i].first + lane * halves[i].step);
        return true;
    }
    return false;
}

// Returns what is wrong with the name, or null.
static const char *parse_lanes(const char *name, int length, Swizzle *swizzle) {
    bool is_numeric = (name[0] == 's' || name[0] == 'S') && name[1];
    const char *letters = is_numeric ? "0123456789abcdef" : strchr("rgba", name[0]) ? "rgba" : "xyzw";
    for (const char *next = name + is_numeric; *next; next++) {
        const char *letter = strchr(letters, is_numeric ? tolower((unsigned char)*next) : *next);
        if (!letter) return "illegal vector component name '%I' for type '%T'";
        if (letter - letters >= length) return "vector component access '%I' exceeds type '%T'";
        if (swizzle->count == sizeof swizzle->lanes) return "'%I' names too many components of '%T'";
        swizzle->lanes[swizzle->count++] = (uint8_t)(letter - letters);
    }
    bool is_valid_length = swizzle->count <= 4 || swizzle->count == 8 || swizzle->count == 16;
    return is_valid_length ? NULL : "vector component access '%I' of '%T' has an invalid length";
}

Expr *vector_swizzle(Sema *sema, Expr *vector, Identifier *name, Location location) {
    if (is_invalid(vector)) return vector;
    Type *type = vector->type;
    if (type->variant != VECTOR_OPENCL)
        return expr_error(sema, location, "member reference base type '%T' is not a structure or union",
                          type);
    Swizzle *swizzle = arena_new(sema->arena, Swizzle);
    if (!parse_half(name->text, (int)type->count, swizzle)) {
        const char *problem = parse_lanes(name->text, (int)type->count, swizzle);
        if (problem) return expr_error(sema, location, problem, name, type->unqualified);
    }
    // A swizzle of a swizzle picks from the first vector, so that it can still be assigned to.
    if (vector->kind == EXPR_SWIZZLE) {
        const Swizzle *inner = vector->swizzle;
        for (int i = 0; i < swizzle->count; i++)
            swizzle->lanes[i] = inner->lanes[swizzle->lanes[i] < inner->count ? swizzle->lanes[i] : 0];
        vector = vector->left;
    }
    bool is_single = swizzle->count == 1;
    Type *part = is_single ? type->base : type_vector(sema->types, type->base, swizzle->count, VECTOR_OPENCL);
    Expr *result = expr_new(sema, is_single ? EXPR_ELEMENT : EXPR_SWIZZLE,
                            type_qualified(sema->types, part, type->qualifiers), vector->category, location);
    result->left = vector;
    if (is_single)
        result->right = expr_integer(sema, basic_type(sema, TYPE_LONG), swizzle->lanes[0], location);
    else
        result->swizzle = swizzle;
    return result;
}
