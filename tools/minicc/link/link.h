// Runs the linker, directly: going through cc would cost a tenth of a small build.
#pragma once

#include "tools/minicc/link/output.h"
#include "tools/minicc/link/ptxas.h"
#include "tools/minicc/toolchain/toolchain.h"

// The libraries that cost time to link, and are left out unless they are needed.
typedef struct LinkNeeds {
    bool libstdcxx;
    bool libatomic;
    bool libgomp;
} LinkNeeds;

typedef struct Link {
    const Options *options;
    const Toolchain *toolchain;
    Scratch *scratch;
    Strings inputs; // objects, libraries and the linker's own flags, in order
    LinkNeeds needs;
} Link;

// Adds an object that was just compiled.
void link_add_object(Link *link, const char *name, Output object);
// For link_fatbin. `kind` is "ptx" or "elf".
void link_add_image(Link *link, const char *kind, Architecture architecture, Output code);
// Adds a file or a flag from the command line.
void link_add_input(Link *link, Input input);

// Each ends the process if it fails.
void link_program(const Link *link, const char *output);
void link_relocatable(const Link *link, const char *output);
void link_archive(const Link *link, const char *output);
void link_fatbin(const Link *link, const char *output);
