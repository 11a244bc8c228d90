// What each builtin without effects should give, from the OpenCL C specification and in long double.
#pragma once

#include "cases.h"

// One element of one call's result.
typedef struct Query {
    const Case *test;
    const Scalar *type; // of the first argument
    const Scalar *result;
    Real arguments[3][MOST_LANES]; // a scalar fills its row
    int lane;

    // A reference may set these.
    Real stored;       // what goes through the pointer
    Real slack;        // an absolute error that is allowed too
    bool has_any_zero; // either sign will do
    bool is_unspecified;
} Query;

typedef struct Reference {
    const char *name;
    double ulps; // 0 if the result is correctly rounded
    Real (*compute)(Query *q, Real x, Real y, Real z);
} Reference;

const Reference *reference_for(const char *name);
