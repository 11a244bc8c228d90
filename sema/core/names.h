// The spellings that sema itself looks up or gives out, interned once.
#pragma once

#include "frontend/source/source.h"

// Constructors, destructors and conversion functions go by one name each, in every class.
#define KNOWN_NAMES(X)                      \
    X(constructor, "<constructor>")         \
    X(destructor, "<destructor>")           \
    X(conversion, "<conversion>")           \
    X(assign, "operator=")                  \
    X(call, "operator()")                   \
    X(subscript, "operator[]")              \
    X(arrow, "operator->")                  \
    X(new_object, "operator new")           \
    X(new_array, "operator new[]")          \
    X(delete_object, "operator delete")     \
    X(delete_array, "operator delete[]")    \
    X(this_pointer, "this")                 \
    X(main, "main")                         \
    X(std, "std")                           \
    X(initializer_list, "initializer_list") \
    X(begin, "begin")                       \
    X(end, "end")                           \
    X(get, "get")                           \
    X(type, "type")                         \
    X(value, "value")                       \
    X(func, "__func__")                     \
    X(function, "__FUNCTION__")             \
    X(pretty_function, "__PRETTY_FUNCTION__")

typedef struct Names {
#define X(field, spelling) Identifier *field;
    KNOWN_NAMES(X)
#undef X
    Identifier *operators[TOKEN_KIND_COUNT]; // "operator+" and so on, for each punctuator
} Names;
