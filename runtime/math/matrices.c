// The product of matrices that a warp holds, for kernels on the CPU device.
#include "runtime/include/minicc/cpu_math.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

enum { LANES = 32, LONGEST_ROW = 16 };

static float of_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static double element(const void *share, unsigned index, unsigned format) {
    switch (format) {
    case MINICC_F16: return __minicc_cpu_half_to_float(((const uint16_t *)share)[index]);
    case MINICC_BF16: return of_bits((uint32_t)((const uint16_t *)share)[index] << 16);
    case MINICC_TF32: return of_bits(((const uint32_t *)share)[index] & ~0x1fffU);
    case MINICC_F32: return ((const float *)share)[index];
    case MINICC_F64: return ((const double *)share)[index];
    case MINICC_S8: return ((const int8_t *)share)[index];
    case MINICC_U8: return ((const uint8_t *)share)[index];
    default: return ((const int32_t *)share)[index];
    }
}

static void assign(const MiniccProduct *product, void *share, unsigned index, double sum) {
    switch (product->result) {
    case MINICC_F16:
        ((uint16_t *)share)[index] = (uint16_t)__minicc_cpu_encode(sum, 5, 10, MINICC_ROUND_NEAREST);
        break;
    case MINICC_F32: ((float *)share)[index] = (float)sum; break;
    case MINICC_F64: ((double *)share)[index] = sum; break;
    default:
        ((uint32_t *)share)[index] =
            (uint32_t)(int64_t)(product->saturates ? fmin(fmax(sum, INT32_MIN), INT32_MAX) : sum);
    }
}

// Every share has a power of two of elements, and that of the result lies within one row.
void __minicc_cpu_multiply_matrices(const MiniccProduct *product, unsigned lane, void *d,
                                    const void *const a[32], const void *const b[32], const void *c) {
    unsigned n = product->n, k = product->k, share = product->m * n / LANES;
    unsigned a_share = product->m * k / LANES, b_share = k * n / LANES,
             b_shift = (unsigned)__builtin_ctz(b_share);
    double row[LONGEST_ROW];
    for (unsigned j = 0, at = lane * share / n * k; j < k; j++, at++)
        row[j] = element(a[at / a_share], at % a_share, product->factors);
    for (unsigned i = 0; i < share; i++) {
        double sum = element(c, i, product->addend);
        for (unsigned j = 0, at = (lane * share + i) % n; j < k; j++, at += n)
            sum += row[j] * element(b[at >> b_shift], at & (b_share - 1), product->factors);
        assign(product, d, i, sum);
    }
}
