// Moving the values of a warp's lanes, where the kernel has no pattern that vectors could follow.
#include "runtime/include/minicc/cpu_warp.h"

#include <stdbool.h>
#include <string.h>
#ifdef __AVX2__
#include <immintrin.h>
#endif

#define INLINE static inline __attribute__((always_inline))

typedef enum Move { LOAD, STORE, ADD } Move;

INLINE void move_lane(char *value, char *place, size_t size, Move move) {
    if (move == ADD)
        *(unsigned *)place += *(unsigned *)value;
    else
        memcpy(move == STORE ? place : value, move == STORE ? value : place, size);
}

INLINE void move_lanes(char *values, char *origin, const int *part, long scale, unsigned lanes, size_t size,
                       Move move) {
    if (lanes == ~0U) {
#pragma GCC unroll 8
        for (size_t lane = 0; lane < MINICC_LANES; lane++)
            move_lane(values + lane * size, origin + part[lane] * scale, size, move);
        return;
    }
    for (; lanes; lanes &= lanes - 1) {
        size_t lane = (size_t)__builtin_ctz(lanes);
        move_lane(values + lane * size, origin + part[lane] * scale, size, move);
    }
}

INLINE bool is_consecutive(const int *part) {
    unsigned differences = part[0] > part[MINICC_LANES - 1];
    for (unsigned lane = 0; lane < MINICC_LANES; lane++)
        differences |= ((unsigned)part[lane] - lane) ^ (unsigned)part[0];
    return !differences;
}

INLINE void access(char *values, char *origin, const MiniccLaneOffsets *offsets, unsigned lanes, size_t size,
                   Move move) {
    long scale = offsets->scales[0], other_scale = offsets->scales[1];
    bool is_array = !other_scale && scale == (long)size;
    if (is_array && move != ADD && lanes == ~0U && offsets->parts[0][1] - 1L == offsets->parts[0][0] &&
        is_consecutive(offsets->parts[0])) {
        move_lane(values, origin + offsets->parts[0][0] * scale, MINICC_LANES * size, move);
    } else if (is_array) {
        move_lanes(values, origin, offsets->parts[0], (long)size, lanes, size, move);
    } else if (!other_scale) {
        move_lanes(values, origin, offsets->parts[0], scale, lanes, size, move);
    } else {
        for (; lanes; lanes &= lanes - 1) {
            size_t lane = (size_t)__builtin_ctz(lanes);
            unsigned long offset = (unsigned long)offsets->parts[0][lane] * (unsigned long)scale +
                                   (unsigned long)offsets->parts[1][lane] * (unsigned long)other_scale;
            move_lane(values + lane * size, (char *)((unsigned long)origin + offset), size, move);
        }
    }
}

#define DEFINE_ACCESSES(size)                                                                     \
    void __minicc_warp_load_##size(void *values, char *origin, const MiniccLaneOffsets *offsets,  \
                                   unsigned lanes) {                                              \
        access(values, origin, offsets, lanes, size, LOAD);                                       \
    }                                                                                             \
    void __minicc_warp_store_##size(void *values, char *origin, const MiniccLaneOffsets *offsets, \
                                    unsigned lanes) {                                             \
        access(values, origin, offsets, lanes, size, STORE);                                      \
    }
DEFINE_ACCESSES(1)
DEFINE_ACCESSES(2)
DEFINE_ACCESSES(4)
DEFINE_ACCESSES(8)

enum { HALF = MINICC_LANES / 2, REGISTER_SIZE = 32 };

// As many consecutive lanes as fit in a vector register.
INLINE void move_masked(char *values, char *place, unsigned lanes, size_t size, Move move) {
#ifdef __AVX2__
    typedef unsigned Words __attribute__((vector_size(REGISTER_SIZE)));
    Words lane = size == 4 ? (Words){0, 1, 2, 3, 4, 5, 6, 7} : (Words){0, 0, 1, 1, 2, 2, 3, 3};
    __m256i signs = (__m256i)(lanes << (31 - lane));
    if (move == LOAD)
        _mm256_storeu_si256((__m256i *)values, _mm256_maskload_epi32((int *)place, signs));
    else
        _mm256_maskstore_epi32((int *)place, signs, _mm256_loadu_si256((__m256i *)values));
#else
    for (size_t offset = 0; offset < REGISTER_SIZE; offset += size, lanes >>= 1)
        if (lanes & 1) move_lane(values + offset, place + offset, size, move);
#endif
}

INLINE void move_halves(char *values, char *low, char *high, unsigned lanes, size_t size, Move move) {
    size_t width = REGISTER_SIZE / size;
    unsigned all = (1U << width) - 1;
#pragma GCC unroll 8
    for (size_t first = 0; first < MINICC_LANES; first += width, lanes >>= width) {
        char *value = values + first * size, *place = (first < HALF ? low : high) + first % HALF * size;
        // Some processors take many cycles for a masked store.
        if (move == STORE && (lanes & all) == all)
            memcpy(place, value, REGISTER_SIZE);
        else if (lanes & all)
            move_masked(value, place, lanes, size, move);
    }
}

#define DEFINE_HALF_ACCESS(name, size, move)                                                                \
    void __minicc_warp_##name##_halves_##size(void *values, char *origin, const MiniccLaneOffsets *offsets, \
                                              unsigned lanes, long low, long high) {                        \
        if (offsets)                                                                                        \
            __minicc_warp_##name##_##size(values, origin, offsets, lanes);                                  \
        else                                                                                                \
            move_halves(values, origin + low, origin + high, lanes, size, move);                            \
    }
DEFINE_HALF_ACCESS(load, 4, LOAD)
DEFINE_HALF_ACCESS(load, 8, LOAD)
DEFINE_HALF_ACCESS(store, 4, STORE)
DEFINE_HALF_ACCESS(store, 8, STORE)

void __minicc_warp_add_4(void *values, char *origin, const MiniccLaneOffsets *offsets, unsigned lanes) {
    access(values, origin, offsets, lanes, sizeof(unsigned), ADD);
}

void __minicc_warp_permute_4(unsigned *results, const unsigned *values, const unsigned *sources) {
#pragma GCC unroll 8
    for (int lane = 0; lane < MINICC_LANES; lane++) results[lane] = values[sources[lane]];
}

void __minicc_warp_permute_8(unsigned long long *results, const unsigned long long *values,
                             const unsigned *sources) {
    for (int lane = 0; lane < MINICC_LANES; lane++) results[lane] = values[sources[lane]];
}

unsigned __minicc_warp_match_any(unsigned lanes, const unsigned long long *values, unsigned long long own) {
    unsigned alike = 0;
    for (unsigned lane = 0; lane < MINICC_LANES; lane++) alike |= (unsigned)(values[lane] == own) << lane;
    return alike & lanes;
}

unsigned __minicc_warp_gather(unsigned lanes, const unsigned long long *values, unsigned long long *copy) {
    memcpy(copy, values, MINICC_LANES * sizeof *copy);
    return lanes;
}
