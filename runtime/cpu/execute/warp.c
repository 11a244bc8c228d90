// Calls in which lanes of a warp meet. The last to arrive works out every lane's result, since a lane that
// resumes early may make its next call before the others have read this one's values.
#include "runtime/cpu/execute/execute.h"

static unsigned lanes_with_value(const Thread *lanes, unsigned group, unsigned long long value) {
    unsigned found = 0;
    FOR_EACH_LANE(lane, group) found |= (unsigned)(lanes[lane].value == value) << lane;
    return found;
}

static void gather(unsigned long long *values, const Thread *lanes, unsigned group) {
    FOR_EACH_LANE(lane, group) values[lane] = lanes[lane].value;
}

static void deliver(Thread *lanes, unsigned group, unsigned ballot) {
    FOR_EACH_LANE(lane, group) {
        Thread *thread = &lanes[lane];
        switch (thread->exchange) {
        case EXCHANGE_SYNC: break;
        case EXCHANGE_SHUFFLE:
            thread->result = lanes[group >> thread->source & 1 ? thread->source : lane].value;
            break;
        case EXCHANGE_BALLOT: thread->result = ballot; break;
        case EXCHANGE_MATCH: thread->result = lanes_with_value(lanes, group, thread->value); break;
        case EXCHANGE_GATHER:
            gather(thread->gathered, lanes, group);
            thread->result = group;
            break;
        }
    }
}

static void complete_if_full(Block *block, unsigned number, unsigned mask) {
    Warp *warp = &block->warps[number];
    Thread *lanes = warp_lanes(block, number);
    unsigned group = mask & warp->alive, ballot = 0;
    if (group & ~warp->exchanging) return;
    FOR_EACH_LANE(lane, group) {
        if ((lanes[lane].mask & warp->alive) != group) return;
        ballot |= (unsigned)(lanes[lane].value != 0) << lane;
    }
    deliver(lanes, group, ballot);
    warp->exchanging &= ~group;
    warp->ready |= group;
}

void minicc_warp_recheck(Block *block, unsigned warp) {
    FOR_EACH_LANE(lane, block->warps[warp].exchanging)
    complete_if_full(block, warp, warp_lanes(block, warp)[lane].mask);
}

static Thread *this_thread(void) { return &minicc_worker->block->threads[minicc_worker->block->current]; }

static unsigned long long exchange(Exchange kind, unsigned mask, unsigned long long value) {
    Block *block = minicc_worker->block;
    Thread *thread = &block->threads[block->current];
    unsigned number = block->current / WARP_SIZE, bit = 1U << block->current % WARP_SIZE;
    // A lane outside its own mask is an error that GPUs let pass. It meets nobody.
    thread->mask = mask & bit ? mask : bit;
    thread->exchange = kind;
    thread->value = value;
    block->warps[number].ready &= ~bit;
    block->warps[number].exchanging |= bit;
    complete_if_full(block, number, thread->mask);
    minicc_block_reschedule(block);
    return thread->result;
}

void __minicc_fiber_sync_warp(unsigned mask) { exchange(EXCHANGE_SYNC, mask, 0); }

unsigned long long __minicc_fiber_shuffle(unsigned mask, unsigned long long value, unsigned source) {
    this_thread()->source = source % WARP_SIZE;
    return exchange(EXCHANGE_SHUFFLE, mask, value);
}

unsigned __minicc_fiber_ballot(unsigned mask, int predicate) {
    return (unsigned)exchange(EXCHANGE_BALLOT, mask, predicate != 0);
}

unsigned __minicc_fiber_match_any(unsigned mask, unsigned long long value) {
    return (unsigned)exchange(EXCHANGE_MATCH, mask, value);
}

unsigned __minicc_fiber_gather(unsigned mask, unsigned long long value, unsigned long long values[32]) {
    this_thread()->gathered = values;
    return (unsigned)exchange(EXCHANGE_GATHER, mask, value);
}

static unsigned first_in_order(const Thread *lanes, unsigned candidates) {
    unsigned long long place = lanes[lowest_lane(candidates)].value;
    FOR_EACH_LANE(lane, candidates) place = lanes[lane].value < place ? lanes[lane].value : place;
    return lanes_with_value(lanes, candidates, place);
}

// Lanes that keep polling may be waiting for those that they hold up.
static bool is_spinning(Job *job, Warp *warp, unsigned group, unsigned long long place) {
    enum { LONG_WAIT = 1024, SHORT_WAIT = 2 };
    bool has_turned = place <= warp->last_place;
    warp->last_place = place;
    if (group == warp->converging) warp->lone_turns = 0;
    if (!has_turned || group == warp->converging) return false;
    warp->lone_turns += warp->has_polled;
    warp->has_polled = false;
    if (warp->lone_turns < (job->has_spinners ? SHORT_WAIT : LONG_WAIT)) return false;
    warp->lone_turns = 0;
    if (!job->has_spinners) job->has_spinners = true;
    return true;
}

// One that takes a lock alone is done with it at once, rather than after the others' turns.
static void wake_one(Warp *warp) {
    unsigned later = warp->sleeping & ~1U << warp->last_woken;
    warp->last_woken = lowest_lane(later ? later : warp->sleeping);
    warp->sleeping &= ~(1U << warp->last_woken);
}

void minicc_warp_converge(Block *block, unsigned number) {
    Warp *warp = &block->warps[number];
    Thread *lanes = warp_lanes(block, number);
    unsigned group = 0;
    do {
        warp->sleeping |= group;
        if (warp->sleeping == warp->converging) wake_one(warp);
        group = first_in_order(lanes, warp->converging & ~warp->sleeping);
    } while (is_spinning(minicc_worker->job, warp, group, lanes[lowest_lane(group)].value));
    FOR_EACH_LANE(lane, group) lanes[lane].result = group;
    warp->converging &= ~group;
    warp->ready |= group;
}

static unsigned converge_at(unsigned long long place) {
    Block *block = minicc_worker->block;
    Thread *thread = this_thread();
    Warp *warp = &block->warps[block->current / WARP_SIZE];
    unsigned bit = 1U << block->current % WARP_SIZE;
    thread->value = place;
    warp->ready &= ~bit;
    warp->converging |= bit;
    minicc_block_reschedule(block);
    return (unsigned)thread->result;
}

unsigned __minicc_fiber_active_mask(void) { return converge_at((size_t)__builtin_return_address(0)); }

// Stacks grow down, so the deepest call has the lowest place.
unsigned __minicc_fiber_step(unsigned place) {
    if (minicc_worker->entry != ENTRY_THREAD) return 0;
    unsigned height = (unsigned)((const char *)__builtin_frame_address(0) - this_thread()->stack_top);
    return converge_at((unsigned long long)height << 32 | place);
}
