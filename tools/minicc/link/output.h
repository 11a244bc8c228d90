// Outputs appear whole or not at all: each is made under another name, then renamed. Failures end the
// process.
#pragma once

#include "tools/minicc/options/options.h"

typedef struct Scratch {
    Arena *arena;
    const char *folder; // made on first need
    unsigned file_count;
} Scratch;

// A path in a private folder, for a file that is removed at exit.
const char *scratch_path(Scratch *scratch, const char *name);
const char *write_scratch_file(Scratch *scratch, const char *name, Output contents);

// Refuses a path that is a folder, lies in none, or would destroy an input.
void check_output(const Options *options, const char *path);
// The path "-" is standard output.
void write_output(Scratch *scratch, const char *path, Output contents);
// For another program to make the output: it writes to the staged path, which is then committed.
const char *stage_output(Scratch *scratch, const char *path);
void commit_output(Scratch *scratch, const char *staged, const char *path);
