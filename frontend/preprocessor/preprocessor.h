// The first stage: from a source file to the token array.
#pragma once

#include "frontend/base/base.h"
#include "frontend/source/source.h"

#include <time.h>

typedef struct IncludeFolder {
    const char *path;
    bool is_system;
    bool is_quoted_only; // -iquote
    bool is_toolkit;     // NVIDIA's: its headers get ours in place of their neighbours
} IncludeFolder;

typedef LIST(IncludeFolder) IncludeFolders;

// All but `files` may be zero.
typedef struct PreprocessOptions {
    FileStore *files;
    IncludeFolders folders;  // in the order of search
    const char *own_headers; // the folder of minicc's
    // Why a header that is missing, or is the toolkit's, can't be used; null if nothing is known of it.
    const char *(*explain_header)(const Machine *machine, const char *name);
    const char *definitions;            // the command line's, as `#define` and `#undef` lines
    const char *implicit_header;        // a system header, read first
    LIST(const char *) forced_includes; // read next, in order
    bool (*has_builtin)(Unit *unit, const char *name);
    bool (*has_attribute)(const char *name);
    time_t now; // for __DATE__ and __TIME__
    bool records_comments;
    bool openmp; // `#pragma omp` reaches the host side's parser
} PreprocessOptions;

// The range's last token is TOKEN_END. If should_stop() holds afterwards, the tokens can't be parsed.
TokenRange preprocess(Unit *unit, const PreprocessOptions *options, const char *path);

typedef enum PreprocessedForm { FORM_WITH_LINE_MARKERS, FORM_PLAIN, FORM_MACROS } PreprocessedForm;

// The output of -E, -E -P and -E -dM.
void preprocess_to_text(Unit *unit, const PreprocessOptions *options, const char *path, PreprocessedForm form,
                        Text *out);
