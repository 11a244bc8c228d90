// libFuzzer's way into the front end. The first byte of an input chooses the stage or the dialect, and the
// rest is the source. `tools/dev fuzz` builds and runs this.
#include "frontend/preprocessor/preprocessor.h"
#include "frontend/source/source.h"
#include "sema/sema.h"
#include "sema/tree/tree.h"

#include <stdlib.h>

enum { STACK_SIZE = 1 << 30 };

typedef struct FuzzTarget {
    char letter;
    bool only_preprocesses;
    Dialect dialect;
} FuzzTarget;

static const FuzzTarget targets[] = {
    {'p', true, {.cplusplus = true, .standard = 2017}},
    {'c', false, {.standard = 2017}},
    {'h',
     false,
     {.cplusplus = true, .cuda = true, .standard = 2017, .gpu_arch = 75, .exceptions = true, .rtti = true}},
    {'d', false, {.cplusplus = true, .cuda = true, .standard = 2017, .gpu_arch = 75, .side = SIDE_DEVICE}},
    {'o', false, {.opencl = true, .standard = 120, .side = SIDE_DEVICE}},
};

typedef struct FuzzInput {
    const FuzzTarget *target;
    const char *source;
    size_t size;
} FuzzInput;

// internal_error leaves by quick_exit, which libFuzzer would not see.
__attribute__((constructor)) static void catch_internal_errors(void) { at_quick_exit(abort); }

static void *compile(void *argument) {
    const FuzzInput *input = argument;
    Dialect dialect = input->target->dialect;
    dialect.machine = NATIVE_MACHINE;
    Unit *unit = unit_create(&dialect);
    FileStore files;
    file_store_init(&files);
    file_store_provide(&files, "input", arena_format(unit->arena, "%.*s", (int)input->size, input->source));
    file_store_provide(&files, "-", "");
    PreprocessOptions options = {
        .files = &files, .has_builtin = sema_has_builtin, .has_attribute = sema_has_attribute};
    Text text = {.arena = unit->arena};
    if (input->target->only_preprocesses) {
        preprocess_to_text(unit, &options, "input", FORM_WITH_LINE_MARKERS, &text);
    } else {
        TokenRange tokens = preprocess(unit, &options, "input");
        if (!should_stop(unit)) sema_analyze(unit, tokens);
    }
    list_each(diagnostic, unit->diagnostics->log) diagnostic_render(unit, &diagnostic, false, &text);
    unit_destroy(unit);
    file_store_release(&files);
    return NULL;
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t size); // libFuzzer has no header for it

int LLVMFuzzerTestOneInput(const char *bytes, size_t size) {
    const FuzzTarget *target = targets;
    while (size && target < targets + ARRAY_LENGTH(targets) && target->letter != bytes[0]) target++;
    if (!size || target == targets + ARRAY_LENGTH(targets)) return -1;

    // As in the driver, the stages run on a stack that is large enough for their limits.
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    pthread_t thread;
    if (pthread_create(&thread, &attributes, compile, &(FuzzInput){target, bytes + 1, size - 1})) abort();
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    return 0;
}
