/* The arithmetic that kernels on the CPU device ask of the runtime library. Like cpu_kernel.h it belongs to
 * version 1 of the image: calls and enumerators may be added, but none may change. */
#ifndef MINICC_CPU_MATH_H
#define MINICC_CPU_MATH_H

enum MiniccRounding { MINICC_ROUND_NEAREST, MINICC_ROUND_ZERO, MINICC_ROUND_UP, MINICC_ROUND_DOWN };

enum MiniccOperation {
    MINICC_OPERATION_ADD,
    MINICC_OPERATION_SUBTRACT,
    MINICC_OPERATION_MULTIPLY,
    MINICC_OPERATION_DIVIDE,
    MINICC_OPERATION_FUSED,
    MINICC_OPERATION_SQUARE_ROOT
};

/* One operation with a given rounding. It ignores the operands that it has no use for. */
float __minicc_cpu_roundedf(int operation, int rounding, float a, float b, float c);
double __minicc_cpu_rounded(int operation, int rounding, double a, double b, double c);

/* The bits of the value in the IEEE format with fields of these widths: 5 and 10 for a half. */
unsigned long long __minicc_cpu_encode(long double value, int exponent_bits, int fraction_bits, int rounding);
float __minicc_cpu_half_to_float(unsigned bits);

/* PTX's fns: the position of the offset-th set bit of the mask from `base`, or all ones. */
unsigned __minicc_cpu_find_nth_set(unsigned mask, unsigned base, int offset);

/* PTX's redux, over the lanes and values that __minicc_fiber_gather gave. */
enum MiniccReduction {
    MINICC_REDUCE_ADD,
    MINICC_REDUCE_AND,
    MINICC_REDUCE_OR,
    MINICC_REDUCE_XOR,
    MINICC_REDUCE_MIN,
    MINICC_REDUCE_MAX
};
long long __minicc_cpu_reduce(int reduction, unsigned lanes, const long long values[32]);

enum MiniccElement {
    MINICC_F16,
    MINICC_BF16,
    MINICC_TF32,
    MINICC_F32,
    MINICC_F64,
    MINICC_S8,
    MINICC_U8,
    MINICC_S32,
    MINICC_S4,
    MINICC_U4,
    MINICC_B1,
    MINICC_E4M3,
    MINICC_E5M2
};

static inline unsigned minicc_element_bits(unsigned element) {
    static const unsigned char bits[] = {16, 16, 32, 32, 64, 8, 8, 32, 4, 4, 1, 8, 8};
    return bits[element];
}

/* For MINICC_E4M3 and MINICC_E5M2. A number goes to the nearest that is finite. */
unsigned __minicc_cpu_float_to_byte(float value, unsigned element);
float __minicc_cpu_byte_to_float(unsigned bits, unsigned element);

typedef struct MiniccProduct {
    unsigned m, n, k;
    unsigned result, factors, addend; /* each a MiniccElement */
    unsigned saturates;               /* only integers do */
} MiniccProduct;

/* One lane's share of d = a * b + c, given every lane's share of a and of b. The lanes share a matrix out in
 * runs, row by row. */
void __minicc_cpu_multiply_matrices(const MiniccProduct *product, unsigned lane, void *d,
                                    const void *const a[32], const void *const b[32], const void *c);

/* ---- PTX's mma, whose registers have the layout that the ISA gives. n is always 8. ---- */

enum { MINICC_D, MINICC_A, MINICC_B, MINICC_C, MINICC_MATRICES };
enum { MINICC_MOST_OPERAND_WORDS = 32, MINICC_MOST_RESULT_WORDS = 8 };

typedef struct MiniccWarpProduct {
    unsigned m, k;
    unsigned elements[MINICC_MATRICES]; /* each a MiniccElement */
    unsigned words[MINICC_MATRICES];    /* in each lane; a double is two */
    unsigned is_across[2];              /* A is by columns; B is by rows */
    unsigned is_sparse;
    unsigned is_exclusive; /* single bits are multiplied by `xor` */
    unsigned saturates;    /* only integers do */
    unsigned rounding;     /* only doubles have one */
} MiniccWarpProduct;

/* Whether each quarter of the warp has a product of its own. */
static inline int minicc_is_quartered(const MiniccWarpProduct *product) {
    return product->m == 8 && product->k == 4 && product->elements[MINICC_A] == MINICC_F16;
}

/* The words are those of A, B and C, and then a sparse product's metadata and selector. D's replace the
 * first. Each lane on a fiber makes the second call, with room for the most words. */
void __minicc_cpu_multiply_as_warp(const MiniccWarpProduct *product, unsigned words[][32]);
void __minicc_cpu_multiply_as_lane(const MiniccWarpProduct *product, unsigned *own);

#endif
