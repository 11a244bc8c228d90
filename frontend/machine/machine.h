// The facts about each target that a program can see, and those that the driver needs.
#pragma once

#include "frontend/base/base.h"
#include "frontend/machine/architecture.h"
#include "frontend/machine/floating.h"
#include "frontend/machine/x86_64.h"

typedef struct MacroDefinition {
    const char *name;
    const char *value;
} MacroDefinition;

typedef struct VaListField {
    const char *name;
    enum { FIELD_UNSIGNED, FIELD_POINTER } type;
} VaListField;

// A question about the processor that the program runs on, whose answer is in a numbered word.
typedef struct ProcessorTest {
    int word;
    unsigned value;
    bool is_mask; // the word need only have this bit, and not equal it
} ProcessorTest;

// A builtin of one machine's host code, or a family of them.
typedef struct MachineBuiltin {
    const char *pattern;   // of the names, for fnmatch
    const char *signature; // in the letters of sema/builtin/table.h
    const char *callee;    // an intrinsic of LLVM's, or a function of libgcc's that gives an int; or null
    int form;              // how the machine's own part of codegen lowers it
    // Looks up the name that is the argument. Codegen is given the word's number instead.
    bool (*find_test)(const char *name, ProcessorTest *test);
} MachineBuiltin;

typedef struct UnusableHeaders {
    const char *pattern;
    const char *reason;
} UnusableHeaders;

// What gcc's -march and -m may name. Names are separated by spaces, and are LLVM's too.
typedef struct ProcessorOptions {
    const char *baseline;
    const struct ProcessorGroup {
        const char *names;
        const char *features; // those that all of them have, as LLVM lists them; LLVM itself doesn't tell
    } *groups;
    const char *examples;    // for a message
    const char *features;    // at most 64
    const char *unannounced; // these get no macro, which would promise their intrinsics
    const struct FeatureNeeds {
        const char *names, *needed;
    } *needs;
    const char *always_on;
    const struct FeatureAlias {
        const char *name, *turns_on, *turns_off;
    } *aliases;
} ProcessorOptions;

// A host. The devices lay data out as their host does, so every machine has what PTX has: it is
// little-endian, with 64-bit longs and pointers, and the sizes of sema/tree/basic_types.def. Each list ends
// with zeros.
typedef struct Machine {
    const char *name;   // with which the folders of gcc and libstdc++ begin
    const char *triple; // LLVM's

    bool char_is_unsigned;
    bool wchar_is_unsigned;
    FloatFormat long_double;
    const char *va_list_tag; // a va_list is an array of one such struct
    const VaListField *va_list_fields;
    const MacroDefinition *macros;
    const MachineBuiltin *(*find_builtin)(const char *name); // or null
    UnusableHeaders intrinsics;                              // those that are not carried

    ProcessorOptions processors;
    const char *multiarch; // Debian's folder in /usr/include and /usr/lib
    const char *linker_emulation;
    const char *dynamic_linker;
} Machine;

// ---- features.c. A `list` is LLVM's: `+avx2,-fma` ----

typedef uint64_t FeatureSet; // a bit for each of ProcessorOptions.features

// Turning a feature on brings what it needs, and turning it off takes what needs it.
FeatureSet features_of(const Machine *machine, const char *list);
// The list, and after it all that it brings: LLVM takes less for granted than gcc.
const char *features_completed(Arena *arena, const Machine *machine, const char *list);
const char *first_feature(Arena *arena, const Machine *machine,
                          FeatureSet set); // the most advanced one's name
const char *feature_macros(Arena *arena, const Machine *machine, const char *list); // `#define` lines
// The list that the names of a `target` attribute stand for. A name that is not known is left in `*unknown`.
const char *target_features(Arena *arena, const Machine *machine, const char *names, const char **unknown);

extern const Machine machine_x86_64;
#define DEFAULT_MACHINE (&machine_x86_64)
