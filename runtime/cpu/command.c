// Checking a command when it is given, and carrying it out.
#include "runtime/cpu/cpu.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// The bytes from the first to the last of a box, or SIZE_MAX if that is too many to count.
static size_t span(struct cudaExtent box, size_t pitch, size_t rows) {
    size_t total;
    if (!box.width || !box.height || !box.depth) return 0;
    bool overflows = __builtin_mul_overflow(box.depth - 1, rows, &total) ||
                     __builtin_add_overflow(total, box.height - 1, &total) ||
                     __builtin_mul_overflow(total, pitch, &total) ||
                     __builtin_add_overflow(total, box.width, &total);
    return overflows ? SIZE_MAX : total;
}

static bool within(size_t start, size_t length, size_t whole) {
    return start <= whole && length <= whole - start;
}

static cudaError_t check_end(const CopyEnd *end, struct cudaExtent box, bool on_device) {
    if (!end->array)
        return minicc_cpu_reaches(end->pointer, span(box, end->pitch, end->rows), on_device)
                   ? cudaSuccess
                   : cudaErrorInvalidValue;
    if (!minicc_cpu_is(end->array, OBJECT_ARRAY)) return cudaErrorInvalidResourceHandle;
    struct cudaExtent size = end->array->size;
    struct cudaPos at = end->position;
    bool fits = within(at.x, box.width, size.width) && within(at.y, box.height, size.height) &&
                within(at.z, box.depth, size.depth);
    return fits ? cudaSuccess : cudaErrorInvalidValue;
}

static cudaError_t check_fill(const struct cudaMemsetParams *fill) {
    struct cudaExtent box = {.height = fill->height, .depth = 1};
    if (__builtin_mul_overflow(fill->width, fill->elementSize, &box.width)) return cudaErrorInvalidValue;
    return check_end(&(CopyEnd){.pointer = fill->dst, .pitch = fill->pitch}, box, true);
}

cudaError_t minicc_cpu_check(const Command *command) {
    const Copy *copy = &command->copy;
    switch (command->kind) {
    case COMMAND_LAUNCH: return minicc_cpu_check_launch(&command->launch);
    case COMMAND_COPY:
        TRY(check_end(&copy->to, copy->extent, copy_writes_device(copy)));
        return check_end(&copy->from, copy->extent, copy_reads_device(copy));
    case COMMAND_FILL: return check_fill(&command->fill);
    case COMMAND_WAIT:
    case COMMAND_RECORD:
        return minicc_cpu_is(command->event, OBJECT_EVENT) ? cudaSuccess : cudaErrorInvalidResourceHandle;
    default: return cudaSuccess;
    }
}

static char *row_of(const CopyEnd *end, size_t y, size_t z) {
    if (!end->array) return end->pointer + (z * end->rows + y) * end->pitch;
    struct cudaExtent size = end->array->size;
    struct cudaPos at = end->position;
    return end->array->data + ((at.z + z) * size.height + at.y + y) * size.width + at.x;
}

void minicc_cpu_copy(const Copy *copy) {
    for (size_t z = 0; z < copy->extent.depth; z++) {
        for (size_t y = 0; y < copy->extent.height; y++) {
            char *to = row_of(&copy->to, y, z), *from = row_of(&copy->from, y, z);
            minicc_check_transfer(to, from, copy->extent.width);
            memmove(to, from, copy->extent.width);
        }
    }
}

static void execute_fill(const struct cudaMemsetParams *fill) {
    for (size_t y = 0; y < fill->height; y++) {
        char *row = (char *)fill->dst + y * fill->pitch;
        minicc_check_transfer(row, NULL, fill->width * fill->elementSize);
        if (fill->elementSize == 1)
            memset(row, (int)fill->value, fill->width);
        else
            for (size_t x = 0; x < fill->width; x++)
                memcpy(row + x * fill->elementSize, &fill->value, fill->elementSize);
    }
}

static void call_host(const struct cudaHostNodeParams *host) {
    if (!minicc_cpu_enter_host_function()) return;
    host->fn(host->userData);
    minicc_cpu_leave_host_function();
}

static void execute(const Command *command, Child **pending) {
    if (minicc_cpu_has_failed()) return;
    bool is_checked = minicc_check_is_on() && command->kind != COMMAND_HOST;
    if (is_checked) minicc_check_begin_command();
    switch (command->kind) {
    case COMMAND_LAUNCH: minicc_cpu_fail(minicc_cpu_run(&command->launch, pending)); break;
    case COMMAND_COPY: minicc_cpu_copy(&command->copy); break;
    case COMMAND_FILL: execute_fill(&command->fill); break;
    case COMMAND_HOST: call_host(&command->host); break;
    default: break;
    }
    if (is_checked) minicc_check_end_command();
}

void minicc_cpu_execute(const Command *command) {
    Child *pending = NULL;
    execute(command, &pending);
    while (pending) {
        Child *child = pending;
        pending = child->next;
        execute(&child->command, &pending);
        free(child);
    }
}
