// What the files of this folder share.
#pragma once

#include "sema/legality/legality.h"

typedef struct Review {
    Sema *sema;
    Location location;
    const void *subject; // for the one %D or %I that a message may have
} Review;

static inline void forbid(const Review *review, bool is_done, const char *message) {
    if (is_done) sema_error(review->sema, review->location, message, review->subject);
}

// The first parameter that has a default argument, or the number of parameters.
uint32_t first_default(const SyntaxDerivation *function);
bool has_defaults(const Declaring *declaring);
bool is_function_definition(const Declaring *declaring, const Decl *function);
void review_operator(const Review *review, const Declaring *declaring, const Decl *function);
