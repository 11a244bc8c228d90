// The facts about each target that a program can see, and those that the driver needs.
#pragma once

#include "frontend/base/base.h"
#include "frontend/machine/architecture.h"
#include "frontend/machine/floating.h"

typedef struct MacroDefinition {
    const char *name;
    const char *value;
} MacroDefinition;

typedef struct VaListField {
    const char *name;
    enum { FIELD_INT, FIELD_UNSIGNED, FIELD_POINTER } type;
} VaListField;

typedef struct VaList {
    const char *tag;
    const VaListField *fields;
    bool is_array;  // of one such struct, and not the struct itself
    bool is_in_std; // as its mangled name says
} VaList;

// A type that gcc knows on one machine without a header. It is not the same as any other type.
typedef struct MachineType {
    const char *name;
    const char *letters; // as in sema/builtin/table.h; null for one that can be named but not used
} MachineType;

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
    const char *baseline_features; // as LLVM lists them; every processor gets these
    const struct ProcessorGroup {
        const char *names;
        const char *features; // those that all of them have, as LLVM lists them; LLVM itself doesn't tell
    } *groups;
    // If there are any, -march names one of these, which LLVM doesn't know, and -mcpu names a processor.
    // `+FEATURE` and `+noFEATURE` may then follow either.
    const struct ProcessorGroup *architectures;
    const char *examples; // for a message
    const char *features; // at most 64
    // A macro promises a feature's intrinsics. This list gives the macro of each that has one. Without it,
    // `avx` has `__AVX__` and so on, but for the unannounced.
    const MacroDefinition *macros;
    const char *unannounced;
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
    uint32_t largest_vector_alignment; // of gcc's vectors; 0 if each is aligned to its size
    bool unnamed_bit_fields_align;     // their struct, as named ones do
    bool has_arm_cxx_abi;              // which changes pointers to member functions, and guards
    VaList va_list;
    const MachineType *types; // or null
    const MacroDefinition *macros;
    const MachineBuiltin *(*find_builtin)(const char *name); // or null
    UnusableHeaders intrinsics;                              // those that are not carried

    ProcessorOptions processors;
    bool has_code_models;       // beyond the small one
    const char *multiarch;      // Debian's folder in /usr/include and /usr/lib, and its cross tools' prefix
    const char *cross_package;  // Debian's, with those tools and the libraries
    const char *toolkit_target; // its folder in `targets` of NVIDIA's toolkit
    const char *linker_emulation;
    const char *linker_option; // or null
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
const struct ProcessorGroup *find_processor(const struct ProcessorGroup *groups, const char *name); // or null
// The list that the names of a `target` attribute stand for. A name that is not known is left in `*unknown`.
const char *target_features(Arena *arena, const Machine *machine, const char *names, const char **unknown);

// ---- machine.c ----

extern const Machine machine_x86_64, machine_aarch64;
extern const Machine *const machines[]; // and a null

const Machine *machine_of_triple(const char *triple); // or null

// The one that minicc itself runs on.
#if defined(__x86_64__)
#define NATIVE_MACHINE (&machine_x86_64)
#elif defined(__aarch64__)
#define NATIVE_MACHINE (&machine_aarch64)
#endif
