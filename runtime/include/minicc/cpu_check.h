/* The calls that kernels built with -fsanitize=kernel make on the CPU device. Like cpu_kernel.h they belong
 * to version 1 of the image. Such a kernel runs on fibers. A `site` is a place in the source, as "file:line".
 */
#ifndef MINICC_CPU_CHECK_H
#define MINICC_CPU_CHECK_H

enum MiniccAccessFlags {
    MINICC_ACCESS_WRITES = 1,
    MINICC_ACCESS_ATOMIC = 2,    /* or volatile */
    MINICC_ACCESS_USES_VALUE = 4 /* that the memory had, so it must have been written */
};

typedef struct MiniccAccess {
    const char *site;
    unsigned align;
    unsigned flags; /* MiniccAccessFlags */
} MiniccAccess;

typedef struct MiniccExtent {
    const char *start;
    unsigned long size;
} MiniccExtent;

/* The unit's variables and constants, as its constructor and destructor give them. A null start ends them. */
void __minicc_check_register(const MiniccExtent *variables);
void __minicc_check_unregister(const MiniccExtent *variables);

/* A thread starts with these: the first, and then the second for each __shared__ variable. */
void __minicc_check_thread(void);
void __minicc_check_shared(const char *start, unsigned long size);

/* Precedes an access. `written` holds the new bytes, and `object` is the variable that the address was
 * computed from; each is null if it isn't known. */
void __minicc_check_access(const MiniccAccess *access, const char *address, unsigned long size,
                           const void *written, const char *object, unsigned long object_size);

/* Each precedes the wait of that kind. Barriers are told apart by the address of `site`. */
void __minicc_check_barrier(const char *site);
void __minicc_check_warp_call(unsigned mask);

/* Precedes a named barrier, a fence or an ordered atomic, with which a kernel orders its threads itself. */
void __minicc_check_own_ordering(void);

/* These take the place of __minicc_cpu_malloc and its kin. */
void *__minicc_check_malloc(unsigned long size);
void *__minicc_check_aligned_malloc(unsigned long size, unsigned long alignment);
void __minicc_check_free(void *pointer);

#endif
