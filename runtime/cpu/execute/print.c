// printf in kernels. As on a GPU, each call's text stays whole and appears at the next synchronisation.
#include "runtime/cpu/cpu.h"

#include <ctype.h>
#include <pthread.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static struct {
    char *text;
    atomic_size_t size; // so that a wait needs no lock to see that there is nothing
    size_t capacity;
} held;

typedef struct Arguments {
    const char *buffer;
    size_t offset;
    int count;
} Arguments;

// Takes an int, or anything of 8 bytes.
static long long take(Arguments *arguments, size_t size) {
    long long value = 0;
    arguments->offset = round_up(arguments->offset, size);
    memcpy(&value, arguments->buffer + arguments->offset, size);
    arguments->offset += size;
    arguments->count++;
    return size == sizeof(int) ? (int)value : value;
}

typedef struct Conversion {
    char flags[8];
    int width, precision; // the precision is negative if there is none
    int elements;         // of an OpenCL vector, or 1
    const char *length;   // "", "h", "hh" or "ll"
    char letter;
} Conversion;

static int read_number(const char **format, Arguments *arguments) {
    if (**format == '*') {
        ++*format;
        return (int)take(arguments, sizeof(int));
    }
    return isdigit((unsigned char)**format) ? (int)strtol(*format, (char **)format, 10) : 0;
}

static const char *read_length(const char **format) {
    // OpenCL's `hl` is 32 bits, and a device's long double is a double.
    static const char *const lengths[][2] = {{"hh", "hh"}, {"hl", ""},  {"h", "h"},
                                             {"ll", "ll"}, {"l", "ll"}, {"j", "ll"},
                                             {"z", "ll"},  {"t", "ll"}, {"L", "ll"}};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        size_t size = strlen(lengths[i][0]);
        if (strncmp(*format, lengths[i][0], size) != 0) continue;
        *format += size;
        return lengths[i][1];
    }
    return "";
}

// conversion: flags width? ('.' precision)? ('v' elements)? length? letter
static Conversion read_conversion(const char **format, Arguments *arguments) {
    Conversion conversion = {.precision = -1, .elements = 1};
    for (size_t count = 0; **format && strchr("-+ #0'", **format); ++*format)
        if (!strchr(conversion.flags, **format)) conversion.flags[count++] = **format;
    conversion.width = read_number(format, arguments);
    if (**format == '.') {
        ++*format;
        conversion.precision = read_number(format, arguments);
    }
    if (**format == 'v') {
        ++*format;
        conversion.elements = read_number(format, arguments);
    }
    conversion.length = read_length(format);
    conversion.letter = **format;
    if (**format) ++*format;
    return conversion;
}

static void print_value(FILE *out, const Conversion *conversion, Arguments *arguments) {
    char format[24], letter = conversion->letter;
    bool is_integer = strchr("diouxX", letter);
    int width = conversion->width, precision = conversion->precision;
    snprintf(format, sizeof format, "%%%s*.*%s%c", conversion->flags, is_integer ? conversion->length : "",
             letter);
    if (letter == 'c' || (is_integer && *conversion->length != 'l')) {
        fprintf(out, format, width, precision, (int)take(arguments, sizeof(int)));
        return;
    }
    union {
        long long integer;
        double real;
        const char *pointer;
    } value = {take(arguments, sizeof value)};
    if (is_integer)
        fprintf(out, format, width, precision, value.integer);
    else if (letter == 's' || letter == 'p')
        fprintf(out, format, width, precision, value.pointer);
    else
        fprintf(out, format, width, precision, value.real);
}

static void print_all(FILE *out, const char *format, Arguments *arguments) {
    for (const char *start; *(start = strchrnul(format, '%'));) {
        fwrite(format, 1, (size_t)(start - format), out);
        format = start + 1;
        Conversion conversion = read_conversion(&format, arguments);
        if (conversion.letter == '%') {
            fputc('%', out);
        } else if (!conversion.letter || !strchr("diouxXcspfFeEgGaA", conversion.letter)) {
            fwrite(start, 1, (size_t)(format - start), out);
        } else {
            for (int i = 0; i < conversion.elements; i++) {
                if (i) fputc(',', out);
                print_value(out, &conversion, arguments);
            }
        }
    }
    fputs(format, out);
}

// The lock must be held.
static void release_held(void) {
    if (!held.size) return;
    fwrite(held.text, 1, held.size, stdout);
    fflush(stdout);
    held.size = 0;
}

// Where a GPU's full buffer would lose old text, this one lets it out early.
static void hold(const char *text, size_t size) {
    pthread_mutex_lock(&lock);
    if (!held.text) {
        held.text = malloc(minicc_cpu_limit(cudaLimitPrintfFifoSize));
        held.capacity = held.text ? minicc_cpu_limit(cudaLimitPrintfFifoSize) : 0;
    }
    if (size > held.capacity - held.size) release_held();
    if (size > held.capacity) {
        fwrite(text, 1, size, stdout);
    } else if (held.text) {
        memcpy(held.text + held.size, text, size);
        held.size += size;
    }
    pthread_mutex_unlock(&lock);
}

int __minicc_cpu_printf(const char *format, const void *buffer) {
    enum { NULL_FORMAT = -1, INTERNAL_ERROR = -2 };
    char *text;
    size_t size;
    Arguments arguments = {.buffer = buffer};
    if (!format) return NULL_FORMAT;
    FILE *out = open_memstream(&text, &size);
    if (!out) return INTERNAL_ERROR;
    // A bad %s pointer faults inside fprintf, and must not leave a lock held that exit would wait for.
    __fsetlocking(out, FSETLOCKING_BYCALLER);
    print_all(out, format, &arguments);
    bool complete = fclose(out) == 0;
    if (complete) hold(text, size);
    free(text);
    return complete ? arguments.count : INTERNAL_ERROR;
}

void minicc_cpu_flush_output(void) {
    if (!held.size) return;
    pthread_mutex_lock(&lock);
    release_held();
    pthread_mutex_unlock(&lock);
}
