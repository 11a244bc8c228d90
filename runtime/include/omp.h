/* OpenMP's library, as gcc's libgomp provides it. */
#ifndef _OMP_H
#define _OMP_H

#ifdef __cplusplus
#define __OMP_NOTHROW noexcept
extern "C" {
#else
#define __OMP_NOTHROW __attribute__((__nothrow__))
#endif

typedef struct {
    int __state;
} omp_lock_t;

typedef struct {
    void *__state[2];
} omp_nest_lock_t;

typedef enum omp_sched_t {
    omp_sched_static = 1,
    omp_sched_dynamic,
    omp_sched_guided,
    omp_sched_auto,
    omp_sched_monotonic = 0x80000000U
} omp_sched_t;

typedef enum omp_proc_bind_t {
    omp_proc_bind_false,
    omp_proc_bind_true,
    omp_proc_bind_primary,
    omp_proc_bind_master = omp_proc_bind_primary,
    omp_proc_bind_close,
    omp_proc_bind_spread
} omp_proc_bind_t;

typedef enum omp_sync_hint_t {
    omp_sync_hint_none = 0,
    omp_sync_hint_uncontended = 1,
    omp_sync_hint_contended = 2,
    omp_sync_hint_nonspeculative = 4,
    omp_sync_hint_speculative = 8
} omp_sync_hint_t;

int omp_get_num_threads(void) __OMP_NOTHROW;
int omp_get_max_threads(void) __OMP_NOTHROW;
int omp_get_thread_limit(void) __OMP_NOTHROW;
int omp_get_thread_num(void) __OMP_NOTHROW;
int omp_get_num_procs(void) __OMP_NOTHROW;
int omp_in_parallel(void) __OMP_NOTHROW;
int omp_in_final(void) __OMP_NOTHROW;
int omp_get_level(void) __OMP_NOTHROW;
int omp_get_active_level(void) __OMP_NOTHROW;
int omp_get_dynamic(void) __OMP_NOTHROW;
int omp_get_nested(void) __OMP_NOTHROW;
int omp_get_max_active_levels(void) __OMP_NOTHROW;
int omp_get_supported_active_levels(void) __OMP_NOTHROW;
int omp_get_max_task_priority(void) __OMP_NOTHROW;
int omp_get_cancellation(void) __OMP_NOTHROW;
int omp_get_ancestor_thread_num(int __level) __OMP_NOTHROW;
int omp_get_team_size(int __level) __OMP_NOTHROW;
void omp_get_schedule(omp_sched_t *__kind, int *__chunk) __OMP_NOTHROW;

void omp_set_num_threads(int __count) __OMP_NOTHROW;
void omp_set_dynamic(int __enable) __OMP_NOTHROW;
void omp_set_nested(int __enable) __OMP_NOTHROW;
void omp_set_max_active_levels(int __count) __OMP_NOTHROW;
void omp_set_schedule(omp_sched_t __kind, int __chunk) __OMP_NOTHROW;

omp_proc_bind_t omp_get_proc_bind(void) __OMP_NOTHROW;
int omp_get_num_places(void) __OMP_NOTHROW;
int omp_get_place_num(void) __OMP_NOTHROW;
int omp_get_partition_num_places(void) __OMP_NOTHROW;
int omp_get_place_num_procs(int __place) __OMP_NOTHROW;
void omp_get_place_proc_ids(int __place, int *__processors) __OMP_NOTHROW;
void omp_get_partition_place_nums(int *__places) __OMP_NOTHROW;

int omp_get_num_devices(void) __OMP_NOTHROW;
int omp_get_default_device(void) __OMP_NOTHROW;
int omp_get_initial_device(void) __OMP_NOTHROW;
int omp_is_initial_device(void) __OMP_NOTHROW;
int omp_get_num_teams(void) __OMP_NOTHROW;
int omp_get_team_num(void) __OMP_NOTHROW;
void omp_set_default_device(int __device) __OMP_NOTHROW;

void omp_init_lock(omp_lock_t *__lock) __OMP_NOTHROW;
void omp_destroy_lock(omp_lock_t *__lock) __OMP_NOTHROW;
void omp_set_lock(omp_lock_t *__lock) __OMP_NOTHROW;
void omp_unset_lock(omp_lock_t *__lock) __OMP_NOTHROW;
int omp_test_lock(omp_lock_t *__lock) __OMP_NOTHROW;

void omp_init_nest_lock(omp_nest_lock_t *__lock) __OMP_NOTHROW;
void omp_destroy_nest_lock(omp_nest_lock_t *__lock) __OMP_NOTHROW;
void omp_set_nest_lock(omp_nest_lock_t *__lock) __OMP_NOTHROW;
void omp_unset_nest_lock(omp_nest_lock_t *__lock) __OMP_NOTHROW;
int omp_test_nest_lock(omp_nest_lock_t *__lock) __OMP_NOTHROW;

double omp_get_wtime(void) __OMP_NOTHROW;
double omp_get_wtick(void) __OMP_NOTHROW;
void omp_display_env(int __verbose) __OMP_NOTHROW;

#ifdef __cplusplus
}
#endif
#undef __OMP_NOTHROW

#endif
