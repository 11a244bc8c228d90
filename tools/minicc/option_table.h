// How options are described.
#pragma once

#include "tools/minicc/options.h"

typedef enum OptionForm {
    TAKES_NOTHING,
    TAKES_VALUE,          // -name=value or -name value
    TAKES_JOINED_VALUE,   // those, or -namevalue
    TAKES_JOINED_LIST,    // the same, but for nvcc commas separate several
    TAKES_OPTIONAL_VALUE, // -name or -name=value
    TAKES_SUFFIX,         // -name and whatever is joined to it
} OptionForm;

typedef struct Option Option;

// One option as it stands on the command line.
typedef struct OptionUse {
    const Option *option;
    const char *written;
    const char *value; // or null
} OptionUse;

typedef void OptionHandler(Options *options, const OptionUse *use);

struct Option {
    const char *names; // separated by spaces; each may be written with one dash or two
    OptionForm form;
    OptionHandler *handler;
    size_t datum;      // for the handler: often the offset of a field of Options
    const char *usage; // for --help; null if it isn't listed
    const char *help;
};

// Ends with a row that has no names.
extern const Option option_table[];

OptionHandler set_true, set_false, set_yes, set_no, set_boolean, set_string, set_number, add_string,
    set_stage, set_query, ignore_option, refuse_option, set_language, set_standard, set_opencl_standard,
    define_macro, undefine_macro, add_macro, set_optimization, set_debug_info, set_architecture,
    set_code_generation, set_devices, set_fast_math, set_visibility, set_host_cpu, set_color, set_warning,
    set_verify, set_verify_ignored, set_dependencies, add_dependency_target, add_library, add_linker_flag,
    add_linker_list, add_linker_pair, add_host_options, add_ptxas_options, add_options_files,
    set_device_object, set_default_stream, add_prefix_map, set_sanitizer;

enum { DEPENDENCIES_BESIDE_OUTPUT = 1, DEPENDENCIES_OF_USER_ONLY = 2 };

// Cuts at the separators that aren't in quotes, in brackets or after a backslash.
Strings split_list(Arena *arena, const char *text, const char *separators);
// Reads words as a shell would quote them, but expands nothing.
Strings read_response_file(Arena *arena, const char *path);
_Noreturn void reject_value(const OptionUse *use, const char *expected);
