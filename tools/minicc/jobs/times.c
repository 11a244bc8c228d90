#include "tools/minicc/jobs/jobs.h"

#include "tools/minicc/process/process.h"

#include <errno.h>
#include <string.h>

static const char *const phase_names[] = {"preprocess", "analyze", "generate"};

// The columns are nvcc's.
static void append_row(const Options *options, const char *source, const char *phase, const char *side,
                       double time) {
    if (!options->time_file) return;
    bool is_standard = !strcmp(options->time_file, "-");
    FILE *file = is_standard ? stdout : fopen(options->time_file, "a");
    if (!file) fail("cannot write '%s': %s", options->time_file, strerror(errno));
    if (!is_standard && ftell(file) == 0)
        fputs("source file name , phase name , phase input files , phase output file , arch , tool, metric , "
              "unit\n",
              file);
    fprintf(file, "%s , %s , , , %s , minicc , %.4f , ms\n", source, phase, side, time);
    if ((is_standard ? fflush : fclose)(file))
        fail("cannot write '%s': %s", options->time_file, strerror(errno));
}

void report_compile_times(const Compilation *compilation) {
    const Options *options = compilation->options;
    for (const SideJob *job = compilation->sides; job < compilation->sides + compilation->side_count; job++) {
        const double *times = job->milliseconds;
        if (options->time_report)
            fprintf(stderr, "%s, %s side: preprocess %.1f ms, analyze %.1f ms, generate %.1f ms\n",
                    compilation->input.text, side_name(job), times[PHASE_PREPROCESS], times[PHASE_ANALYZE],
                    times[PHASE_GENERATE]);
        for (Phase phase = 0; phase < PHASE_COUNT; phase++)
            append_row(options, compilation->input.text, phase_names[phase], side_name(job), times[phase]);
    }
}

void report_link_time(const Options *options, double milliseconds) {
    if (options->time_report) fprintf(stderr, "link: %.1f ms\n", milliseconds);
    append_row(options, "", "link", "host", milliseconds);
}
