// How options are described.
#pragma once

#include "tools/minicc/options/options.h"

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

#define FIELD(name) offsetof(Options, name)
#define UNLISTED NULL, NULL

// A table ends with a row that has no names.
extern const Option option_table[];

// Applies the options that `use` hands on to another tool. One that the table lacks is an error.
void apply_forwarded(Options *options, const Option *table, const OptionUse *use);

// handlers.c
OptionHandler set_true, set_false, set_yes, set_no, set_boolean, set_opposite, set_answer, set_string,
    set_number, add_string, set_stage, set_query, set_verbose, ignore_option, ignore_values, refuse_option,
    set_language, set_standard, set_ansi, set_opencl_standard, set_char_sign, define_macro, undefine_macro,
    add_macro, set_color, set_warning, set_verify, set_verify_ignored, set_dependencies,
    add_dependency_target, add_library, add_linker_flag, add_linker_list, add_linker_pair, add_options_files,
    add_run_arguments, add_prefix_map;
// device.c
OptionHandler set_architecture, add_architectures, set_code_generation, add_code_names, set_device_form,
    report_resources, set_devices, set_device_object, set_relaxed_math, set_default_stream, set_sanitizer,
    add_ptxas_options, add_tool_options;
// host.c
OptionHandler set_optimization, set_debug_info, set_visibility, grant_liberty, withdraw_liberty,
    set_contraction, set_stack_protector, set_flow_protection, set_branch_protection, set_code_model,
    set_abi_version, add_host_options;
// machine.c
OptionHandler set_target, set_host_compiler, keep_use, add_cpu_feature;

// Each works out what depends on several options, once all are read.
void settle_device_options(Options *options);
void settle_machine(Options *options);
void settle_host_options(Options *options);

enum { DEPENDENCIES_BESIDE_OUTPUT = 1, DEPENDENCIES_OF_USER_ONLY = 2 };

typedef struct Choice {
    const char *name;
    int value;
} Choice;

// The choices end with one that has no name.
int choose(const OptionUse *use, const char *value, const Choice *choices, const char *expected);
int number_value(const OptionUse *use);
_Noreturn void reject_value(const OptionUse *use, const char *expected);
