// PTX's mma, for a whole warp at once. Each sum is taken in a double, in the order of k, and rounded once.
#include "runtime/include/minicc/cpu_kernel.h"
#include "runtime/include/minicc/cpu_math.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { LANES = 32, QUAD = 4, TILE = 8, MOST_ELEMENTS = 8 * LANES, DEEPEST = 128 };

typedef unsigned Register[LANES];
typedef double Pair __attribute__((vector_size(16)));

static float of_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// It has no branch, so that loops of it become vectors.
static inline float of_half(uint32_t bits) {
    int32_t magnitude = (int32_t)(bits & 0x7fff);
    uint32_t normal =
                 ((uint32_t)magnitude << 13) + (112U << 23) + (-(uint32_t)(magnitude >= 0x7c00) & 112U << 23),
             tiny;
    float small = (float)magnitude * 0x1p-24F;
    memcpy(&tiny, &small, sizeof tiny);
    uint32_t is_tiny = -(uint32_t)(magnitude < 0x400);
    return of_bits((tiny & is_tiny) | (normal & ~is_tiny) | (bits & 0x8000) << 16);
}

#define EACH(count, value)                                              \
    for (unsigned i = 0; i < (count) * LANES; i++) values[i] = (value); \
    return

// The elements of one register, lane after lane. A double takes this and the next.
static void decode(double *restrict values, const unsigned *restrict words, unsigned element) {
    union {
        uint16_t halves[2 * LANES];
        uint8_t bytes[4 * LANES];
    } parts;
    memcpy(&parts, words, sizeof parts);
    switch (element) {
    case MINICC_F16: EACH(2, of_half(parts.halves[i]));
    case MINICC_BF16: EACH(2, of_bits((uint32_t)parts.halves[i] << 16));
    case MINICC_TF32: EACH(1, of_bits(words[i] & ~0x1fffU));
    case MINICC_F32: EACH(1, of_bits(words[i]));
    case MINICC_S32: EACH(1, (int32_t)words[i]);
    case MINICC_S8: EACH(4, (int8_t)parts.bytes[i]);
    case MINICC_U8: EACH(4, parts.bytes[i]);
    case MINICC_S4: EACH(8, ((parts.bytes[i / 2] >> i % 2 * 4 & 15) ^ 8) - 8);
    case MINICC_U4: EACH(8, parts.bytes[i / 2] >> i % 2 * 4 & 15);
    case MINICC_F64:
        for (unsigned i = 0; i < LANES; i++)
            memcpy(&values[i], (unsigned[]){words[i], words[LANES + i]}, sizeof(double));
        return;
    default: EACH(4, __minicc_cpu_byte_to_float(parts.bytes[i], element));
    }
}

// Where the sums of a lane are, in the order of its registers: sums[i][lane].
typedef double Sums[TILE][LANES];

static void read_addend(Sums sums, const MiniccWarpProduct *product, Register *c) {
    unsigned element = product->elements[MINICC_C], step = element == MINICC_F64 ? 2 : 1;
    for (size_t i = 0; i < product->words[MINICC_C] / step; i++) {
        double pairs[2 * LANES];
        decode(element == MINICC_F16 ? pairs : sums[i], c[i * step], element);
        for (unsigned j = 0; element == MINICC_F16 && j < 2 * LANES; j++)
            sums[2 * i + j % 2][j / 2] = pairs[j];
    }
}

// Added to a number whose last place is the half's, it is rounded, and its significand lands in the lowest
// bits.
static unsigned to_half(double value) {
    if (isnan(value)) return 0x7fff;
    double magnitude = fabs(value) < 0x1p16 ? fabs(value) : 0x1p16,
           normal = magnitude < 0x1p-14 ? 0x1p-14 : magnitude, large;
    uint64_t bits, rounded;
    memcpy(&bits, &normal, sizeof bits);
    uint64_t exponent = bits >> 52;
    bits = (exponent + 52 - 10) << 52;
    memcpy(&large, &bits, sizeof large);
    large += magnitude;
    memcpy(&rounded, &large, sizeof rounded);
    return (unsigned)(rounded - bits + ((exponent - (1023 - 14)) << 10)) | (signbit(value) ? 0x8000 : 0);
}

static unsigned to_float(double value) {
    float single = (float)value;
    unsigned bits;
    memcpy(&bits, &single, sizeof bits);
    return bits;
}

static unsigned to_integer(double value, bool saturates) {
    int64_t whole = (int64_t)value;
    return (unsigned)(!saturates          ? whole
                      : whole < INT32_MIN ? INT32_MIN
                      : whole > INT32_MAX ? INT32_MAX
                                          : whole);
}

static void write_word(unsigned *restrict values, const MiniccWarpProduct *product, Sums sums, size_t word) {
    switch (product->elements[MINICC_D]) {
    case MINICC_F16: EACH(1, to_half(sums[2 * word][i]) | to_half(sums[2 * word + 1][i]) << 16);
    case MINICC_F32: EACH(1, to_float(sums[word][i]));
    case MINICC_F64:
        for (unsigned i = 0; i < LANES; i++)
            memcpy(&values[i], (char *)&sums[word / 2][i] + word % 2 * sizeof *values, sizeof *values);
        return;
    default: EACH(1, to_integer(sums[word][i], product->saturates));
    }
}

static double *sum_at(Sums sums, unsigned row, unsigned column) {
    return &sums[row / TILE * 2 + column % 2][row % TILE * QUAD + column / 2];
}

// ---- The usual layout: in each register, quad q has a run of row q or q + 8 of A, or of column q of B ----

static void add_bit_counts(Sums sums, const MiniccWarpProduct *product, Register *a, Register *b) {
    for (unsigned row = 0; row < product->m; row++)
        for (unsigned column = 0; column < TILE; column++)
            for (unsigned i = 0; i < product->k / 32; i++) {
                unsigned left = a[i / QUAD * (product->m / TILE) + row / TILE][row % TILE * QUAD + i % QUAD],
                         right = b[i / QUAD][column * QUAD + i % QUAD];
                *sum_at(sums, row, column) +=
                    __builtin_popcount(product->is_exclusive ? left ^ right : left & right);
            }
}

// The column of a row's stored element. Each four bits of the metadata place what is stored of one chunk, by
// two indexes of its quarters. The selector says which lanes of a quad hold them.
static unsigned sparse_column(const MiniccWarpProduct *product, Register *metadata, unsigned row,
                              unsigned stored) {
    unsigned bits = minicc_element_bits(product->elements[MINICC_A]);
    unsigned in_chunk = bits == 32 ? 1 : bits == 4 ? 4 : 2, chunk = stored / in_chunk;
    unsigned first = metadata[1][0] * (product->k / 2 / in_chunk / 4), half = row / TILE;
    unsigned lane = bits >= 16 ? chunk / 4 : chunk / 8 * 2 + half,
             place = bits >= 16 ? half * 4 + chunk % 4 : chunk % 8;
    unsigned indexes = metadata[0][row % TILE * QUAD + (first + lane) % QUAD] >> 4 * place;
    unsigned quarter = indexes >> stored % in_chunk * 2 / in_chunk * 2 & 3;
    return 2 * in_chunk * chunk + quarter * in_chunk / 2 + (bits == 4 ? stored % 2 : 0);
}

static double multiply_add(const MiniccWarpProduct *product, double a, double b, double c) {
    return product->rounding ? __minicc_cpu_rounded(MINICC_OPERATION_FUSED, (int)product->rounding, a, b, c)
                             : fma(a, b, c);
}

// Adds to a row the products of a run of A and as many rows of B. Those of anything but doubles are exact.
static inline void add_run(Sums sums, const MiniccWarpProduct *product, unsigned row, const double *a,
                           double (*b)[TILE], unsigned count) {
    if (product->elements[MINICC_A] == MINICC_F64) {
        for (unsigned k = 0; k < count; k++)
            for (unsigned j = 0; j < TILE; j++)
                *sum_at(sums, row, j) =
                    multiply_add(product, a[k], b[k][j % 2 * QUAD + j / 2], *sum_at(sums, row, j));
        return;
    }
    Pair totals[4], factors[4];
    memcpy(totals, sum_at(sums, row, 0), 2 * sizeof(Pair));
    memcpy(totals + 2, sum_at(sums, row, 1), 2 * sizeof(Pair));
    for (unsigned k = 0; k < count; k++) {
        memcpy(factors, b[k], sizeof factors);
        totals[0] += a[k] * factors[0], totals[1] += a[k] * factors[1];
        totals[2] += a[k] * factors[2], totals[3] += a[k] * factors[3];
    }
    memcpy(sum_at(sums, row, 0), totals, 2 * sizeof(Pair));
    memcpy(sum_at(sums, row, 1), totals + 2, 2 * sizeof(Pair));
}

static void add_products(Sums sums, const MiniccWarpProduct *product, Register *a, Register *b,
                         Register *metadata) {
    unsigned bits = minicc_element_bits(product->elements[MINICC_A]), halves = product->m / TILE;
    unsigned step = bits == 64 ? 2 : 1, run = QUAD * 32 * step / bits;
    double values[MOST_ELEMENTS], right[DEEPEST][TILE]; // with the even columns first, as the sums have them
    for (unsigned i = 0; i < product->words[MINICC_B] / step; i++) {
        decode(values, b[(size_t)i * step], product->elements[MINICC_B]);
        for (unsigned column = 0; column < TILE; column++)
            for (unsigned k = 0; k < run; k++)
                right[i * run + k][column % 2 * QUAD + column / 2] = values[column * run + k];
    }
    for (unsigned i = 0; i < product->words[MINICC_A] / step; i++) {
        decode(values, a[(size_t)i * step], product->elements[MINICC_A]);
        for (unsigned quad = 0, first = i / halves * run; quad < TILE; quad++) {
            unsigned row = i % halves * TILE + quad;
            const double *left = &values[(size_t)quad * run];
            if (!product->is_sparse) add_run(sums, product, row, left, &right[first], run);
            for (unsigned k = 0; product->is_sparse && k < run; k++)
                add_run(sums, product, row, left + k,
                        &right[sparse_column(product, metadata, row, first + k)], 1);
        }
    }
}

// ---- m8n8k4 of halves: quads q and q + 4 have a product of their own ----

static unsigned lane_of_member(unsigned lane, unsigned member) {
    return (lane & 12) + member % QUAD + member / QUAD * 16;
}

// A member has one line of a factor, or if it lies across, one k of four lines.
static double quartered_factor(Register *factor, bool is_across, unsigned lane, unsigned line, unsigned k) {
    unsigned member = is_across ? (line & 4) + k : line, index = is_across ? line % QUAD : k;
    return of_half(factor[index / 2][lane_of_member(lane, member)] >> index % 2 * 16);
}

// Gives 8 row + column. The same exchange of bits leads back from that to 8 member + index.
static unsigned quartered_place(unsigned element, unsigned place) {
    return element == MINICC_F16 ? place : (place & 0x2d) | (place & 2) << 3 | (place & 16) >> 3;
}

static void add_quartered_products(Sums sums, const MiniccWarpProduct *product, Register *a, Register *b) {
    Sums addend;
    memcpy(addend, sums, sizeof addend);
    for (unsigned lane = 0; lane < LANES; lane++)
        for (unsigned i = 0; i < TILE; i++) {
            unsigned place =
                quartered_place(product->elements[MINICC_D], (lane / 16 * QUAD + lane % QUAD) * TILE + i);
            unsigned held = quartered_place(product->elements[MINICC_C], place);
            double sum = addend[held % TILE][lane_of_member(lane, held / TILE)];
            for (unsigned k = 0; k < QUAD; k++)
                sum += quartered_factor(a, product->is_across[0], lane, place / TILE, k) *
                       quartered_factor(b, product->is_across[1], lane, place % TILE, k);
            sums[i][lane] = sum;
        }
}

void __minicc_cpu_multiply_as_warp(const MiniccWarpProduct *product, unsigned words[][LANES]) {
    Register *a = words, *b = a + product->words[MINICC_A], *c = b + product->words[MINICC_B];
    Sums sums;
    read_addend(sums, product, c);
    if (minicc_is_quartered(product))
        add_quartered_products(sums, product, a, b);
    else if (product->elements[MINICC_A] == MINICC_B1)
        add_bit_counts(sums, product, a, b);
    else
        add_products(sums, product, a, b, c + product->words[MINICC_C]);
    for (unsigned i = 0; i < product->words[MINICC_D]; i++) write_word(words[i], product, sums, i);
}

// The fibers of a block see each other's stacks, so the first lane works for all.
void __minicc_cpu_multiply_as_lane(const MiniccWarpProduct *product, unsigned *own) {
    unsigned long long addresses[LANES];
    unsigned *all[LANES], lanes = __minicc_fiber_gather(~0U, (uintptr_t)own, addresses);
    memcpy(all, addresses, sizeof all);
    if (all[__builtin_ctz(lanes)] == own) {
        Register words[MINICC_MOST_OPERAND_WORDS];
        for (unsigned lane = 0; lane < LANES; lane++)
            for (unsigned i = 0; i < MINICC_MOST_OPERAND_WORDS; i++)
                words[i][lane] = lanes >> lane & 1 ? all[lane][i] : 0;
        __minicc_cpu_multiply_as_warp(product, words);
        for (unsigned lane = 0; lane < LANES; lane++)
            for (unsigned i = 0; lanes >> lane & 1 && i < product->words[MINICC_D]; i++)
                all[lane][i] = words[i][lane];
    }
    __minicc_fiber_sync_warp(~0U);
}
