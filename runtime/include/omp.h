/* OpenMP's library for a program that runs its parallel regions on one thread, as minicc builds it. */
#ifndef _OMP_H
#define _OMP_H

#include <sys/time.h>

typedef struct {
    int __depth;
} omp_lock_t, omp_nest_lock_t;

typedef enum omp_sched_t {
    omp_sched_static = 1,
    omp_sched_dynamic,
    omp_sched_guided,
    omp_sched_auto
} omp_sched_t;

static __inline__ int omp_get_num_threads(void) { return 1; }
static __inline__ int omp_get_max_threads(void) { return 1; }
static __inline__ int omp_get_thread_limit(void) { return 1; }
static __inline__ int omp_get_thread_num(void) { return 0; }
static __inline__ int omp_get_num_procs(void) { return 1; }
static __inline__ int omp_in_parallel(void) { return 0; }
static __inline__ int omp_get_level(void) { return 0; }
static __inline__ int omp_get_active_level(void) { return 0; }
static __inline__ int omp_get_dynamic(void) { return 0; }
static __inline__ int omp_get_nested(void) { return 0; }
static __inline__ int omp_get_max_active_levels(void) { return 0; }
static __inline__ int omp_get_num_devices(void) { return 0; }

/* These are requests, which an implementation may cap. */
static __inline__ void omp_set_num_threads(int __count) { (void)__count; }
static __inline__ void omp_set_dynamic(int __enable) { (void)__enable; }
static __inline__ void omp_set_nested(int __enable) { (void)__enable; }
static __inline__ void omp_set_max_active_levels(int __count) { (void)__count; }
static __inline__ void omp_set_schedule(omp_sched_t __kind, int __chunk) { (void)__kind, (void)__chunk; }

static __inline__ void omp_init_lock(omp_lock_t *__lock) { __lock->__depth = 0; }
static __inline__ void omp_destroy_lock(omp_lock_t *__lock) { __lock->__depth = 0; }
static __inline__ void omp_set_lock(omp_lock_t *__lock) { __lock->__depth = 1; }
static __inline__ void omp_unset_lock(omp_lock_t *__lock) { __lock->__depth = 0; }
static __inline__ int omp_test_lock(omp_lock_t *__lock) { return __lock->__depth ? 0 : ++__lock->__depth; }
static __inline__ void omp_init_nest_lock(omp_nest_lock_t *__lock) { __lock->__depth = 0; }
static __inline__ void omp_destroy_nest_lock(omp_nest_lock_t *__lock) { __lock->__depth = 0; }
static __inline__ void omp_set_nest_lock(omp_nest_lock_t *__lock) { ++__lock->__depth; }
static __inline__ void omp_unset_nest_lock(omp_nest_lock_t *__lock) { --__lock->__depth; }
static __inline__ int omp_test_nest_lock(omp_nest_lock_t *__lock) { return ++__lock->__depth; }

static __inline__ double omp_get_wtick(void) { return 1e-6; }
static __inline__ double omp_get_wtime(void) {
    struct timeval __now;
    gettimeofday(&__now, 0);
    return (double)__now.tv_sec + (double)__now.tv_usec * omp_get_wtick();
}

#endif
