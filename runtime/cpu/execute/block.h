// A block whose threads run on fibers. Sets of threads are a mask of lanes for each warp.
#ifndef MINICC_RUNTIME_CPU_EXECUTE_BLOCK_H
#define MINICC_RUNTIME_CPU_EXECUTE_BLOCK_H

#include "runtime/cpu/execute/fiber.h"

enum { MAX_WARPS = MAX_BLOCK_THREADS / WARP_SIZE, BARRIER_COUNT = 16 };

typedef struct Block Block;

typedef enum Exchange {
    EXCHANGE_SYNC,
    EXCHANGE_SHUFFLE,
    EXCHANGE_BALLOT,
    EXCHANGE_MATCH,
    EXCHANGE_GATHER
} Exchange;

typedef struct Thread {
    Context context; // null until it has started
    unsigned index[3];
    const char *stack_top;

    // The warp call that it waits in.
    unsigned mask;
    Exchange exchange;
    unsigned source;
    unsigned long long value, result;
    unsigned long long *gathered;
} Thread;

typedef struct Warp {
    unsigned alive;
    unsigned ready;      // includes the lane that is running
    unsigned exchanging; // in a warp call
    unsigned converging; // in __minicc_fiber_step
    unsigned sleeping;   // those of them that have polled for long, and go on last
    unsigned last_woken;
    unsigned lone_turns; // of a loop that polls, while other lanes waited
    bool has_polled;
    unsigned long long last_place;
} Warp;

typedef struct Barrier {
    unsigned expected; // 0 for all threads that are alive
    unsigned arrived, votes;
    unsigned last_votes; // when it last opened
    unsigned waiting[MAX_WARPS];
} Barrier;

struct Block {
    unsigned current; // the rank of the running thread
    unsigned thread_count, warp_count, alive_count;
    unsigned patience; // yields left before the running warp gives way
    bool uses_named_barriers;
    unsigned stack_count, spare_count;
    size_t stack_size;
    Stack *newest_stack; // for the fiber that is starting on it
    Context worker_context;
    Warp warps[MAX_WARPS];
    Barrier barriers[BARRIER_COUNT];
    Thread threads[MAX_BLOCK_THREADS];
    Stack stacks[MAX_BLOCK_THREADS];
    Stack *spare_stacks[MAX_BLOCK_THREADS];
};

static inline unsigned lowest_lane(unsigned lanes) { return (unsigned)__builtin_ctz(lanes); }

#define FOR_EACH_LANE(lane, lanes) \
    for (unsigned rest = (lanes), lane; rest && (lane = lowest_lane(rest), true); rest &= rest - 1)

static inline Thread *warp_lanes(Block *block, unsigned warp) {
    return &block->threads[(size_t)warp * WARP_SIZE];
}

// Runs other threads until this one is ready again and its turn has come.
void minicc_block_reschedule(Block *block);

// barrier.c and warp.c: when a thread returns, the others may have been waiting only for it.
void minicc_barrier_recheck(Block *block);
void minicc_warp_recheck(Block *block, unsigned warp);
void minicc_warp_converge(Block *block, unsigned number);

#endif
