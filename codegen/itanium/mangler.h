// What the parts of the mangler share. Each `write_` function appends the production of the same name in the
// grammar of the Itanium C++ ABI, 5.1. Where the ABI and g++ differ, g++ is followed.
#pragma once

#include "codegen/itanium/mangle.h"
#include "frontend/base/base.h"

typedef struct Mangler {
    Text text;
    Map substitutions; // from a Decl or a Type to its position, counted from 1
    uintptr_t substitution_count;
    const Decl *template;     // the function template whose signature is being written, or null
    unsigned open_prototypes; // the parameter lists that the current position is within
} Mangler;

typedef LIST(const char *) TagList;

static inline void emit_code(Mangler *m, const char *code) { text_append(&m->text, code); }

// Writes the back reference to a component that has been seen; false if it hasn't.
bool write_substitution(Mangler *m, const void *component);
// A null component takes a position that nothing can refer to.
void add_substitution(Mangler *m, const void *component);
void write_sequence_number(Mangler *m, uint64_t position); // _, 0_, 1_, ... 9_, A_
void write_number(Mangler *m, int64_t number);
void write_source_name(Mangler *m, const char *name);

void write_encoding(Mangler *m, const Decl *decl, Variant variant);
void write_class_type(Mangler *m, const Decl *decl); // also an enum, or a template by itself
void write_prefix(Mangler *m, const Decl *decl);
// The name of a template with dependent arguments.
void write_specialization(Mangler *m, const Decl *template, TypeList arguments);

void write_type(Mangler *m, const Type *type);
void write_parameter_types(Mangler *m, const Type *function);
void write_template_arguments(Mangler *m, TypeList arguments);
void write_argument_list(Mangler *m, TypeList arguments); // the same without the opening `I`
void write_template_parameter(Mangler *m, const Type *parameter);

void write_expression(Mangler *m, const Type *term);
// An identifier, or the code of the operator function that goes by this name.
void write_identifier(Mangler *m, const char *name, bool is_unary);

// The declared type of a function, in terms of its template's parameters if it has one.
const Type *mangled_signature(const Decl *function);
bool has_mangled_result(const Decl *function);
// Those that follow the declaration's name, sorted.
TagList abi_tags_of(Arena *arena, const Decl *decl);
