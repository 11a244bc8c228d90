// flags: -fopenmp
// flags: -fopenmp -O2 -g
// flags: -fopenmp -O2 -x c++
#include <omp.h>
#include <stdio.h>

#define TEAM 3
static int own = 5, table[2];
#pragma omp threadprivate(own, table)

static long fibonacci(int n) {
    long a, b;
    if (n < 2) return n;
#pragma omp task shared(a) if (n > 8)
    a = fibonacci(n - 1);
#pragma omp task shared(b) final(n < 6)
    b = fibonacci(n - 2);
#pragma omp taskwait
    return a + b;
}

static void orphaned(int *owners, int count) {
#pragma omp for schedule(static, 2) nowait
    for (int *next = owners + count - 1; next >= owners; next--) *next = omp_get_thread_num();
}

static void loops(int n) {
    int owners[n], i = -1, j, last = 0, first = 7, bins[4] = {1, 1, 1, 1}, *some = bins;
#pragma omp parallel
    orphaned(owners, n);
    for (j = 0; j < n; j++) printf("%d", owners[j]);
#pragma omp parallel for
    for (i = 0; i < n; i++) owners[i] = omp_get_thread_num();
    for (j = 0; j < n; j++) printf("%s%d", j ? "" : " ", owners[j]);
    printf(" %d\n", i);

    long sum = 100;
    unsigned mask = ~0U;
    double least = 1e9, most = -1e9, product = 2;
    char all = 1, any = 0;
#pragma omp parallel for collapse(2) schedule(dynamic, 3) firstprivate(first) lastprivate(last, i, j) \
    reduction(+ : sum, bins) reduction(min : least) reduction(max : most) reduction(&& : all) reduction(|| : any)
    for (i = 10; i > -3; i -= 4) {
        for (j = 0; n >= j; j = j + 5) {
            if (i == 6) continue;
            sum += last = i * j + first;
            bins[(i + j + 8) % 4]++;
            least = last < least ? last : least, most = last > most ? last : most;
            all = all && j < 11, any = any || i == 2;
        }
    }
    printf("%ld %d %d %d %g %g %d %d\n", sum, last, i, j, least, most, all, any);
#pragma omp parallel for simd schedule(guided) reduction(& : mask) reduction(* : product) reduction(- : some[1 : 2])
    for (unsigned char k = 250; k != 255; ++k) mask &= ~(1U << k % 32), product *= 2, some[1 + k % 2] -= k;
#pragma omp simd reduction(+ : sum) safelen(4)
    for (i = 0; i < n; i++) sum += i;
    printf("%x %g %d %d %d %d %ld %d\n", mask, product, bins[0], bins[1], bins[2], bins[3], sum, i);
#pragma omp parallel for ordered schedule(runtime)
    for (long k = 4000000000; k < 4000000006; k++) {
#pragma omp ordered
        printf("%ld ", k % 10);
    }
#pragma omp parallel for lastprivate(last)
    for (i = 5; i < 5; i++) last = 0;
    puts("");
}

static void atomics(void) {
    struct { int bits : 9; } packed = {0};
    int count = 0, tickets = 0, flips = 1, seen = 0, swapped = 50, returned = 0;
    long double wide = 0;
    float real = 0;
#pragma omp parallel default(none) shared(packed, count, tickets, flips, seen, swapped, returned, wide, real)
    for (int i = 0; i < 1000; i++) {
        int ticket;
#pragma omp atomic
        real += 0.5f;
#pragma omp atomic update
        wide = 2 + wide;
#pragma omp atomic seq_cst
        flips = 7 - flips;
#pragma omp atomic
        packed.bits ^= i % 200;
#pragma omp atomic capture
        ticket = count++;
#pragma omp critical(sums)
        tickets += ticket;
#pragma omp atomic capture
        { ticket = swapped; swapped = 1; }
#pragma omp critical
        returned += ticket;
#pragma omp atomic read
        ticket = count;
#pragma omp atomic write
        seen = ticket > 0;
#pragma omp flush
    }
    printf("%g %Lg %d %d %d %d %d %d\n", real, wide, flips, packed.bits, count, tickets, returned, seen);
}

int main(void) {
    omp_set_num_threads(TEAM);
    loops(11);
    atomics();
    int total = 0, which = 0, squares[6], chain = 0, size = 0;
    own = 20, table[1] = 4;
#pragma omp parallel copyin(own, table) reduction(+ : total) proc_bind(close)
    {
        int given[2];
        own += omp_get_thread_num();
#pragma omp single copyprivate(given)
        given[0] = 100, given[1] = 1000;
        total += own + table[1] + given[0] + given[1];
#pragma omp sections lastprivate(which)
        {
            which = 1, total += 10000;
#pragma omp section
            which = 2, total += 20000;
        }
#pragma omp master
        size = omp_get_num_threads();
#pragma omp barrier
#pragma omp single nowait
        {
#pragma omp taskgroup
            for (int i = 0; i < 6; i++) {
#pragma omp task untied
                squares[i] = i * i;
#pragma omp task depend(inout : chain)
                chain = chain * 10 + i;
            }
            printf("%ld %d %d\n", fibonacci(15), squares[5], chain);
        }
    }
#pragma omp parallel if (total < 0) num_threads(TEAM + 1)
    printf("%d %d %d %d %d\n", total, which, size, own, omp_get_num_threads());
}
