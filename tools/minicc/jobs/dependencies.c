#include "tools/minicc/jobs/jobs.h"

#include "frontend/source/source.h"

#include <string.h>

static Strings headers_read(const Compilation *compilation) {
    Arena *arena = compilation->options->arena;
    Strings headers = {0};
    Map is_listed = {0};
    for (int side = 0; side < compilation->side_count; side++) {
        list_each(file, compilation->sides[side].unit->sources->files) {
            if (!strcmp(file->path, compilation->input.text) || map_get(&is_listed, file->contents) ||
                (file->is_system && compilation->options->dependencies.omits_system_headers))
                continue;
            map_put(arena, &is_listed, file->contents, file);
            list_push(arena, &headers, quote_for_make(arena, file->path));
        }
    }
    return headers;
}

void append_dependency_rule(const Compilation *compilation, const char *target, Text *out) {
    const DependencyOptions *options = &compilation->options->dependencies;
    list_each(named, options->targets) text_format(out, "%s%s", named_index ? " " : "", named);
    if (!options->targets.count) text_append(out, quote_for_make(out->arena, target));
    text_append_char(out, ':');
    if (strcmp(compilation->input.text, "-") != 0)
        text_format(out, " %s", quote_for_make(out->arena, compilation->input.text));
    Strings headers = headers_read(compilation);
    list_each(header, headers) text_format(out, " \\\n  %s", header);
    text_append_char(out, '\n');
    list_each(header, headers) {
        if (options->adds_phony_targets) text_format(out, "%s:\n", header);
    }
}
