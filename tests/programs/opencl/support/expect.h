// For kernels that hold their own answers. Their first parameter is `global uint *counts`.
#pragma once

#define EXPECT(...)                                      \
    do {                                                 \
        if (__VA_ARGS__)                                 \
            atomic_inc(&counts[0]);                      \
        else                                             \
            printf("line %d does not hold\n", __LINE__); \
        atomic_inc(&counts[1]);                          \
    } while (0)
#define EXPECT_ALL(...) EXPECT(all(__VA_ARGS__))
