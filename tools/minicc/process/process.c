#include "tools/minicc/process/process.h"

#include "frontend/source/source.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

typedef struct Leftover {
    const char *path;
    const struct Leftover *earlier;
} Leftover;

// A signal handler can reach only globals.
static const Leftover *volatile leftovers;
static const char *_Atomic watched_path;
static _Thread_local Unit *watched_unit;
static Unit *_Atomic device_unit; // for the threads that its code generation starts

enum { SIGNAL_STACK_SIZE = 1 << 18, CRASH_REPORT_SECONDS = 5 };

void remove_at_exit(Arena *arena, const char *path) {
    leftovers = arena_copy(arena, &(Leftover){path, leftovers}, sizeof(Leftover));
}

static void remove_leftovers(void) {
    for (const Leftover *leftover = leftovers; leftover; leftover = leftover->earlier)
        if (unlink(leftover->path)) rmdir(leftover->path);
}

static void on_interrupt(int number) {
    remove_leftovers();
    raise(number);
}

// Rendering a diagnostic isn't safe in a handler, but the process is lost anyway; the alarm ends a deadlock.
static void on_crash(int number) {
    static _Thread_local bool is_reporting;
    Unit *unit = watched_unit ? watched_unit : device_unit;
    bool can_locate = unit && !is_reporting;
    is_reporting = true;
    alarm(CRASH_REPORT_SECONDS);
    if (can_locate) internal_error(unit, 0, "%s, in compiling '%s'", strsignal(number), watched_path);
    fprintf(stderr, "minicc: internal compiler error: %s\n", strsignal(number));
    quick_exit(EXIT_INTERNAL_ERROR);
}

void install_signal_handlers(void) {
    static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP},
                     crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
    for (size_t i = 0; i < ARRAY_LENGTH(interrupts); i++)
        if (signal(interrupts[i], SIG_IGN) != SIG_IGN)
            sigaction(interrupts[i],
                      &(struct sigaction){.sa_handler = on_interrupt, .sa_flags = SA_RESETHAND}, NULL);
#ifndef __SANITIZE_ADDRESS__ // its own report says more
    for (size_t i = 0; i < ARRAY_LENGTH(crashes); i++)
        sigaction(crashes[i],
                  &(struct sigaction){.sa_handler = on_crash, .sa_flags = SA_ONSTACK | SA_NODEFER}, NULL);
#else
    (void)crashes, (void)on_crash;
#endif
    at_quick_exit(remove_leftovers);
    // A write that fails is then an error like any other.
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
}

void forget_unit(void) { device_unit = NULL; }

void watch_thread(Unit *unit, const char *path) {
    watched_path = path;
    watched_unit = unit;
    if (unit->dialect.side == SIDE_DEVICE) device_unit = unit;
#ifndef __SANITIZE_ADDRESS__
    sigaltstack(
        &(stack_t){.ss_sp = arena_resize(unit->arena, NULL, SIGNAL_STACK_SIZE), .ss_size = SIGNAL_STACK_SIZE},
        NULL);
#endif
}

static void print_message(const char *severity, const char *format, va_list arguments) {
    fprintf(stderr, "minicc: %s: ", severity);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void warn(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message("warning", format, arguments);
    va_end(arguments);
}

void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message("error", format, arguments);
    va_end(arguments);
    leave(EXIT_FAILURE);
}

void leave(int status) {
    if (status == EXIT_SUCCESS && (fflush(stdout) || ferror(stdout)))
        fail("cannot write to standard output: %s", strerror(errno));
    quick_exit(status);
}

static int spawn_and_wait(const char *const *arguments, const posix_spawn_file_actions_t *actions) {
    pid_t child;
    int status, error = posix_spawn(&child, arguments[0], actions, NULL, (char *const *)arguments, environ);
    if (error) fail("cannot run '%s': %s", arguments[0], strerror(error));
    if (waitpid(child, &status, 0) < 0) fail("cannot wait for '%s': %s", arguments[0], strerror(errno));
    if (WIFSIGNALED(status)) fail("'%s' was ended: %s", arguments[0], strsignal(WTERMSIG(status)));
    return WEXITSTATUS(status);
}

int run_program(const char *const *arguments, bool is_verbose) {
    for (const char *const *argument = arguments; is_verbose && *argument; argument++)
        fprintf(stderr, "%s%c", *argument, argument[1] ? ' ' : '\n');
    return spawn_and_wait(arguments, NULL);
}

bool succeeds_quietly(const char *const *arguments) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    int status = spawn_and_wait(arguments, &actions);
    posix_spawn_file_actions_destroy(&actions);
    return status == 0;
}

const char *find_program(Arena *arena, const char *name) {
    const char *path = getenv("PATH");
    for (const char *folder = arena_format(arena, "%s:/usr/bin", path ? path : ""); *folder;) {
        int length = (int)strcspn(folder, ":");
        const char *candidate = arena_format(arena, "%.*s/%s", length, folder, name);
        if (length && !access(candidate, X_OK)) return candidate;
        folder += length + (folder[length] == ':');
    }
    return NULL;
}

const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *folder_name(Arena *arena, const char *path) {
    int length = (int)(base_name(path) - path);
    return length ? arena_format(arena, "%.*s", length - (length > 1), path) : ".";
}

const char *replace_extension(Arena *arena, const char *path, const char *extension) {
    const char *dot = strrchr(base_name(path), '.');
    return arena_format(arena, "%.*s%s", (int)(dot ? (size_t)(dot - path) : strlen(path)), path, extension);
}

bool path_exists(const char *path) { return access(path, F_OK) == 0; }

Output read_file(Arena *arena, const char *path) {
    struct stat status;
    FILE *file = fopen(path, "rbe");
    if (!file || fstat(fileno(file), &status)) fail("cannot read '%s': %s", path, strerror(errno));
    Output contents = {arena_array(arena, char, status.st_size + 1), status.st_size};
    if (fread(contents.bytes, 1, contents.size, file) != contents.size) fail("cannot read '%s'", path);
    fclose(file);
    return contents;
}

double milliseconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}
