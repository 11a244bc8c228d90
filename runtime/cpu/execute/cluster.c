// Clusters. Shared memory belongs to a worker, so a cluster takes a gang of workers, one for each block.
#include "runtime/cpu/execute/execute.h"

#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { BARRIER_NAP = 10 * MILLISECOND };

// Where a worker's shared memory lies. Static variables are at the same distance from every worker's state.
typedef struct Member {
    const char *state, *dynamic_shared;
    atomic_uint phase; // UINT_MAX once its block has ended
} Member;

// The job's lock guards the first three.
struct Gang {
    unsigned present, round;
    size_t cluster;
    Bell progress;
    Member members[MAX_CLUSTER_SIZE];
};

bool minicc_gangs_create(Job *job, size_t limit) {
    job->gang_limit = (unsigned)limit;
    return job->gang_size == 1 || (job->gangs = calloc(limit, sizeof *job->gangs));
}

void minicc_gangs_destroy(Job *job) { free(job->gangs); }

// ---- Claiming clusters ----

static void claim(Job *job, Gang *gang) {
    gang->cluster = atomic_fetch_add(&job->next_block, job->gang_size) / job->gang_size;
    gang->present = 0;
    gang->round++;
    for (unsigned i = 0; i < job->gang_size; i++) gang->members[i].phase = 0;
    pthread_cond_broadcast(&job->changed);
}

// A gang that is still forming when all is claimed may never get its last members.
static bool meet(Job *job, Gang *gang, size_t *cluster) {
    pthread_mutex_lock(&job->lock);
    unsigned round = gang->round;
    if (++gang->present == job->gang_size) claim(job, gang);
    while (gang->round == round && job->failure == cudaSuccess &&
           (round || job->next_block < job->block_count))
        pthread_cond_wait(&job->changed, &job->lock);
    bool has_met = gang->round != round && job->failure == cudaSuccess;
    *cluster = gang->cluster;
    pthread_mutex_unlock(&job->lock);
    return has_met && *cluster < job->block_count / job->gang_size;
}

bool minicc_gang_claim(Worker *worker, unsigned number) {
    Job *job = worker->job;
    MiniccCpuState *state = worker->state;
    size_t cluster;
    if (number / job->gang_size >= job->gang_limit) return false;
    if (!worker->gang) {
        worker->gang = &job->gangs[number / job->gang_size];
        worker->rank = number % job->gang_size;
        worker->gang->members[worker->rank].state = (const char *)state;
        worker->gang->members[worker->rank].dynamic_shared = state->dynamic_shared;
    }
    if (!meet(job, worker->gang, &cluster)) return false;
    for (unsigned axis = 0, rank = worker->rank; axis < 3; axis++) {
        unsigned size = state->cluster_size[axis], count = state->grid_size[axis] / size;
        state->block_index[axis] = (unsigned)(cluster % count) * size + rank % size;
        cluster /= count;
        rank /= size;
    }
    return true;
}

// ---- The barrier ----

static void publish(const Worker *worker, unsigned phase) {
    if (!worker->gang) return;
    worker->gang->members[worker->rank].phase = phase;
    minicc_bell_ring(&worker->gang->progress);
}

void minicc_gang_finish_block(Worker *worker) { publish(worker, UINT_MAX); }

static void advance_if_full(Worker *worker) {
    Arrivals *arrivals = &worker->arrivals;
    if (!arrivals->arrived || arrivals->arrived < arrivals->alive) return;
    arrivals->arrived = 0;
    publish(worker, ++arrivals->phase);
}

void minicc_cluster_arrive(unsigned member, unsigned alive) {
    Worker *worker = minicc_worker;
    Arrivals *arrivals = &worker->arrivals;
    if (!worker->has_arrivals) {
        memset(arrivals, 0, sizeof *arrivals);
        arrivals->alive = alive;
        worker->has_arrivals = true;
    }
    if (arrivals->awaited[member] > arrivals->phase)
        minicc_worker_fail(cudaErrorLaunchFailure, "a thread arrives twice at its cluster's barrier");
    arrivals->awaited[member] = arrivals->phase + 1;
    arrivals->arrived++;
    advance_if_full(worker);
}

void minicc_cluster_leave(unsigned member) {
    Worker *worker = minicc_worker;
    Arrivals *arrivals = &worker->arrivals;
    arrivals->alive--;
    arrivals->arrived -= arrivals->awaited[member] > arrivals->phase;
    advance_if_full(worker);
}

static bool has_reached(const Worker *worker, unsigned phase) {
    for (unsigned i = 0; worker->gang && i < worker->job->gang_size; i++)
        if (worker->gang->members[i].phase < phase) return false;
    return worker->arrivals.phase >= phase;
}

static void sleep_until(const Worker *worker, unsigned phase) {
    Bell *bell = &worker->gang->progress;
    for (unsigned seen = bell_read(bell); !has_reached(worker, phase); seen = bell_read(bell)) {
        if (worker->job->failure != cudaSuccess) minicc_worker_abandon();
        minicc_bell_sleep(bell, seen, BARRIER_NAP);
    }
}

// The worker sleeps only when all of its block wait for other blocks.
void minicc_cluster_wait(unsigned member, void (*give_way)(void)) {
    Worker *worker = minicc_worker;
    Arrivals *arrivals = &worker->arrivals;
    if (!worker->has_arrivals)
        minicc_worker_fail(cudaErrorLaunchFailure,
                           "a thread waits at its cluster's barrier before it has arrived");
    unsigned phase = arrivals->awaited[member];
    for (arrivals->waiting++; !has_reached(worker, phase);) {
        if (arrivals->waiting == arrivals->alive && arrivals->phase >= phase)
            sleep_until(worker, phase);
        else
            give_way();
    }
    arrivals->waiting--;
}

// ---- Shared memory ----

static Member member_at(const Worker *worker, unsigned rank) {
    if (!worker->gang) return (Member){(const char *)worker->state, worker->state->dynamic_shared, 0};
    return (Member){worker->gang->members[rank].state, worker->gang->members[rank].dynamic_shared, 0};
}

// Gives the rank of the block whose memory it is, or -1; and whether it is dynamic.
static int find_owner(Worker *worker, const void *pointer, bool *is_dynamic) {
    for (unsigned rank = 0; rank < worker->job->gang_size; rank++) {
        Member member = member_at(worker, rank);
        uintptr_t as_own = (uintptr_t)pointer - (uintptr_t)member.state + (uintptr_t)worker->state;
        *is_dynamic = (uintptr_t)pointer - (uintptr_t)member.dynamic_shared <= MAX_SHARED_SIZE;
        if (*is_dynamic || minicc_is_static_shared(worker, (const void *)as_own)) return (int)rank;
    }
    return -1;
}

int __minicc_cpu_block_of(const void *pointer) { return find_owner(minicc_worker, pointer, &(bool){false}); }

// The optimiser may call this ahead of the test that guards it, so what has no place gives null, and faults
// when it is used.
void *__minicc_cpu_map_to_block(const void *pointer, unsigned rank) {
    Worker *worker = minicc_worker;
    bool is_dynamic;
    int owner = find_owner(worker, pointer, &is_dynamic);
    if (owner < 0 || rank >= worker->job->gang_size) return NULL;
    Member from = member_at(worker, (unsigned)owner), to = member_at(worker, rank);
    uintptr_t offset = (uintptr_t)pointer - (uintptr_t)(is_dynamic ? from.dynamic_shared : from.state);
    return (void *)((uintptr_t)(is_dynamic ? to.dynamic_shared : to.state) + offset);
}
