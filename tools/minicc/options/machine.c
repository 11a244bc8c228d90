// Which machine and processor the code is for. The options that name a processor may come before those that
// name its machine, so they are looked at last.
#include "tools/minicc/options/table.h"
#include "tools/minicc/process/process.h"

#include <string.h>

void set_target(Options *options, const OptionUse *use) {
    options->processor.machine = machine_of_triple(use->value);
    if (options->processor.machine) return;
    Text known = {.arena = options->arena};
    for (const Machine *const *machine = machines; *machine; machine++)
        text_format(&known, "%s%s", known.length ? " or " : "", (*machine)->multiarch);
    reject_value(use, text_string(&known));
}

// A cross compiler's name begins with its triple.
void set_host_compiler(Options *options, const OptionUse *use) {
    options->host_compiler = use->value;
    const char *name = base_name(use->value), *system = strstr(name, "-linux-");
    const char *end = system ? strchr(system + strlen("-linux-"), '-') : NULL;
    if (!end) return;
    const char *triple = arena_format(options->arena, "%.*s", (int)(end - name), name);
    options->dialect.machine = machine_of_triple(triple);
    if (!options->dialect.machine) fail("'%s' compiles for %s, which minicc does not support", name, triple);
}

void keep_use(Options *options, const OptionUse *use) {
    *(OptionUse **)((char *)options + use->option->datum) = arena_copy(options->arena, use, sizeof *use);
}

void add_cpu_feature(Options *options, const OptionUse *use) {
    list_push(options->arena, &options->processor.features, arena_copy(options->arena, use, sizeof *use));
}

static const char *features_named(const Options *options, const OptionUse *use, const char *names) {
    const char *unknown = NULL;
    const char *list = target_features(options->arena, options->dialect.machine, names, &unknown);
    if (unknown)
        fail("option '%s' is not supported for %s", use->written, options->dialect.machine->multiarch);
    return list;
}

// Adds the features of one of these groups, and those that follow its name. Gives that name.
static const char *add_processor(Options *options, Text *list, const OptionUse *use,
                                 const struct ProcessorGroup *groups) {
    const ProcessorOptions *known = &options->dialect.machine->processors;
    int length = (int)strcspn(use->value, known->architectures ? "+" : "");
    const char *name = arena_format(options->arena, "%.*s", length, use->value);
    const struct ProcessorGroup *group = find_processor(groups, name);
    if (group)
        text_append(list, group->features);
    else if (strcmp(name, "native") != 0)
        reject_value(use, arena_format(options->arena, "native, or %s", known->examples));
    else if (is_cross(options))
        fail("option '%s' can't be used to compile for another machine", use->written);
    text_append(list, features_named(options, use, use->value + length));
    return name;
}

// Where there are architectures, -march decides over -mcpu. Elsewhere -mcpu only tunes.
static void choose_processor(Options *options, Text *list) {
    const ProcessorOptions *known = &options->dialect.machine->processors;
    const OptionUse *architecture = options->processor.architecture,
                    *processor = options->processor.processor;
    if (architecture) {
        const char *name = add_processor(options, list, architecture,
                                         known->architectures ? known->architectures : known->groups);
        if (!known->architectures || !strcmp(name, "native")) options->codegen.cpu = name;
    } else if (processor && known->architectures) {
        options->codegen.cpu = add_processor(options, list, processor, known->groups);
    }
}

void settle_machine(Options *options) {
    if (options->processor.machine) options->dialect.machine = options->processor.machine;
    const Machine *machine = options->dialect.machine;
    Text list = {.arena = options->arena};
    text_append(&list, machine->processors.baseline_features);
    choose_processor(options, &list);
    list_each(use, options->processor.features) text_append(&list, features_named(options, use, use->value));
    options->codegen.cpu_features = text_string(&list);
    if (options->codegen.code_model != MODEL_SMALL && !machine->has_code_models)
        fail("only -mcmodel=small is supported for %s", machine->multiarch);
}
