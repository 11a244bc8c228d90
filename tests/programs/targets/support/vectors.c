// Takes and gives vectors of 32 bytes, bare and in a struct.
#include <immintrin.h>

typedef struct {
    __m256 lanes;
} Wrapped;

Wrapped passed(int count, __m256 first, double scale, Wrapped second, __m256 (*change)(__m256)) {
    return (Wrapped){change(first) * (float)count + second.lanes * (float)scale};
}
