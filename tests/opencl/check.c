// Usage: check OVERLOADS LIMIT
// Runs the kernel that `generate` wrote for the same arguments, and compares each result with its reference.
#include "reference.h"

#include <err.h>
#include <math.h>
#include <minicc/opencl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

MINICC_KERNEL(run_case);

enum { VALUES_PER_CASE = 512, FILLER = 0xa5 };

typedef unsigned char Slots[SLOT_COUNT][SLOT_SIZE];

static void require(cudaError_t status) {
    if (status != cudaSuccess) errx(1, "%s", cudaGetErrorString(status));
}

// A load reads its pointer's slot, and a store has one argument that matters.
static int input_count(const Case *test) {
    return is_load(test) || is_store(test) ? 1 : test->count - test->parameters[test->count - 1].is_pointer;
}

static Operand in_memory(const Case *test, int width) {
    return (Operand){.scalar = test->parameters[test->count - 1].scalar, .width = width};
}

static Operand input_of(const Case *test, int index) {
    return is_load(test) ? in_memory(test, test->result.width) : test->parameters[index];
}

static Operand output_of(const Case *test) {
    return is_store(test) ? in_memory(test, test->parameters[0].width) : test->result;
}

// Where a load or a store with the offset 1 begins.
static size_t first_lane(const Case *test, int width) {
    return pointer_skew(test) ? width + 1 : width == 3 ? 4 : width;
}

static void prepare(Query *query, Slots slots, const Case *test, uint64_t *seed) {
    *query = (Query){.test = test, .type = input_of(test, 0).scalar, .result = output_of(test).scalar};
    memset(slots, FILLER, sizeof(Slots));
    for (int i = 0; i < input_count(test); i++) {
        Operand input = input_of(test, i);
        size_t start = is_load(test) ? first_lane(test, input.width) : 0;
        for (int lane = 0; lane < input.width; lane++) {
            query->arguments[i][lane] = draw(input.scalar, seed);
            store_lane(input.scalar, slots[i], start + lane, query->arguments[i][lane]);
        }
        for (int lane = input.width; lane < MOST_LANES; lane++)
            query->arguments[i][lane] = query->arguments[i][0];
    }
}

static bool is_close(const Query *query, const Scalar *type, Real got, Real exact) {
    if (!type->precision) return got == exact;
    if (isnan(got) || isnan(exact)) return isnan(got) && isnan(exact);
    Real rounded = round_floating(type, exact, 'e');
    if (got == 0 && exact == 0) return query->has_any_zero || !signbit(got) == !signbit(exact);
    if (got == rounded) return true;
    if (isinf(got)) got = copysignl(ldexpl(2, type->highest_exponent), got);
    Real allowed = query->test->reference->ulps * unit_in_last_place(type, exact) + query->slack;
    return fabsl(got - exact) <= allowed;
}

static bool judge(const Query *query, const char *what, const Scalar *type, Real got, Real exact) {
    if (query->is_unspecified || is_close(query, type, got, exact)) return true;
    printf("%s: element %d of %s is %La, not %La, for", query->test->text, query->lane, what, got, exact);
    for (int i = 0; i < input_count(query->test); i++) printf(" %La", query->arguments[i][query->lane]);
    putchar('\n');
    return false;
}

// A store must leave its neighbours alone.
static bool stays_within(const Case *test, const unsigned char *slot, size_t start, size_t end) {
    for (size_t i = 0; i < SLOT_SIZE; i++) {
        if ((i >= start && i < end) || slot[i] == FILLER) continue;
        printf("%s: it changes byte %zu\n", test->text, i);
        return false;
    }
    return true;
}

// Adds the number of elements that have a specified value to `judged`.
static bool check_item(const Query *given, Slots slots, size_t *judged) {
    const Case *test = given->test;
    Operand output = output_of(test), last = test->parameters[test->count - 1];
    size_t start = is_store(test) ? first_lane(test, output.width) : 0, size = output.scalar->size;
    Query query = *given;
    for (int lane = 0; lane < output.width; lane++) {
        query.lane = lane;
        query.is_unspecified = false;
        Real exact = test->reference->compute(&query, query.arguments[0][lane], query.arguments[1][lane],
                                              query.arguments[2][lane]);
        *judged += !query.is_unspecified;
        if (!judge(&query, "the result", output.scalar,
                   load_lane(output.scalar, slots[RESULT_SLOT], start + lane), exact))
            return false;
        if (last.is_pointer && !is_load(test) && !is_store(test) &&
            !judge(&query, "what is stored", last.scalar, load_lane(last.scalar, slots[STORED_SLOT], lane),
                   query.stored))
            return false;
    }
    return !is_store(test) ||
           stays_within(test, slots[RESULT_SLOT], start * size, (start + output.width) * size);
}

static bool check_case(const Case *test, unsigned number, void *device) {
    static Query queries[VALUES_PER_CASE];
    static Slots slots[VALUES_PER_CASE];
    size_t items = VALUES_PER_CASE / output_of(test).width, judged = 0;
    uint64_t seed = number;
    for (size_t i = 0; i < items; i++) prepare(&queries[i], slots[i], test, &seed);
    require(cudaMemcpy(device, slots, items * sizeof(Slots), cudaMemcpyHostToDevice));
    miniccRange range = {.dimensions = 1, .global = {items}};
    require(miniccLaunchRange(run_case, &range, (void *[]){&number, &device}, NULL));
    require(cudaMemcpy(slots, device, items * sizeof(Slots), cudaMemcpyDeviceToHost));
    for (size_t i = 0; i < items; i++)
        if (!check_item(&queries[i], slots[i], &judged)) return false;
    if (!judged) printf("%s: no input has a specified result\n", test->text);
    return judged;
}

int main(int count, char **arguments) {
    if (count != 3) errx(2, "usage: check OVERLOADS LIMIT");
    CaseList cases = read_cases(arguments[1], strtoul(arguments[2], NULL, 10));
    void *device;
    require(cudaMalloc(&device, VALUES_PER_CASE * sizeof(Slots)));
    size_t run = 0, passed = 0;
    for (size_t i = 0; i < cases.count; i++) {
        if (!cases.items[i].reference) continue;
        run++;
        passed += check_case(&cases.items[i], (unsigned)i, device);
    }
    printf("%zu of %zu overloads give the values of their references\n", passed, run);
    free(cases.items);
    return !run || passed != run;
}
