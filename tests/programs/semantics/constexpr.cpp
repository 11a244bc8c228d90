// Constant evaluation. Each function is run by the compiler and again by the program, and the two must agree.
#include <cstdio>

struct Sieve {
    bool composite[200]{};
    constexpr Sieve() {
        for (int i = 2; i < 200; i++)
            for (int j = i * i; j < 200; j += i) composite[j] = true;
    }
};

constexpr long primes(int limit) {
    Sieve sieve;
    long count = 0;
    for (const bool &flag : sieve.composite) count += !flag && &flag - sieve.composite < limit;
    return count;
}

constexpr long control(int n) {
    long total = 0;
    do {
        switch (n % 4) {
        case 0: total += 100; [[fallthrough]];
        case 1: total += 10; break;
        case 2: continue;
        default:
            if (int half = n / 2; half > 2) return -total;
        }
        total *= 2;
    } while (n--);
    return total;
}

struct Left {
    int left = 1;
};
struct Right {
    int right;
    constexpr explicit Right(int right) : right(right) {}
    constexpr int scaled(int by) const { return right * by; }
};
struct Both : Left, Right {
    unsigned bits : 3;
    union {
        int whole;
        char letter;
    };
    constexpr Both(int n) : Right(n), bits(n), letter('a') {}
    constexpr Both() : Both(2) { bits += 7; }
};

constexpr long classes(int n) {
    Both both(n), other;
    const Right *base = &both;
    int Both::*field = &Right::right;
    int (Right::*method)(int) const = &Both::scaled;
    other.*field += static_cast<const Both *>(base)->bits;
    both = other;
    return (both.*method)(100) + both.bits + both.letter + both.left;
}

constexpr long closures(int n) {
    int calls = 0;
    auto adder = [&calls, n](auto by) { return [=, &calls]() mutable { return ++calls, by += n; }; };
    auto step = adder(1L);
    step();
    int (*plain)(int) = [](int a) { return a * a; };
    long second = step();
    return second * 100 + plain(calls);
}

constexpr long text(int skip) {
    char buffer[] = "constant";
    for (char *low = buffer, *high = buffer + sizeof buffer - 2; low < high; ++low, --high) {
        char kept = *low;
        *low = *high;
        *high = kept;
    }
    unsigned hash = 2166136261u;
    for (const char *next = buffer + skip; *next; next++) hash = (hash ^ *next) * 16777619u;
    return hash;
}

constexpr long numbers(int n) {
    double root = n;
    for (int i = 0; i < 30; i++) root = (root + n / root) / 2;
    unsigned __int128 wide = (unsigned __int128)n << 100;
    signed char wrapped = n * 100;
    short product = 0;
    unsigned difference = 0;
    int overflows = __builtin_mul_overflow(n, 10000L, &product) +
                    2 * __builtin_sub_overflow(n, 8, &difference) +
                    4 * __builtin_add_overflow(-n, 9u, &difference);
    return overflows + product + difference + long(root * 1e9) + long(float(root) * 1e6f) +
           long(wide % 1000003) + wrapped + (-n >> 1) + -n % 3;
}

struct Node {
    int value;
    const Node *next;
};
constexpr Node ring[3] = {{1, ring + 1}, {2, &ring[2]}, {3, ring}};
constexpr const int &extended = 40;
constexpr long addresses(int steps) {
    return steps ? addresses(steps - 1) * 3 + ring[steps % 3].next->value : extended;
}

template <long (*function)(int), int argument> static void check(const char *name) {
    constexpr long early = function(argument);
    volatile int hidden = argument;
    std::printf("%s %ld %ld\n", name, early, function(hidden));
}

// Undefined behaviour is no constant.
template <int (*function)(), int = function()> constexpr bool is_constant(int) { return true; }
template <int (*function)()> constexpr bool is_constant(long) { return false; }
template <int N> constexpr int overflow() {
    int n = N;
    return n + 1;
}
template <int N> constexpr int element() {
    int cells[2]{}, n = N;
    return cells[n];
}
template <int N> constexpr int variant() {
    Both both(1);
    return N ? both.letter : both.whole;
}
template <int N> constexpr int thrower() { return N ? N : throw 0; }
static_assert(is_constant<overflow<1>>(0) && !is_constant<overflow<0x7fffffff>>(0));
static_assert(is_constant<element<1>>(0) && !is_constant<element<2>>(0));
static_assert(is_constant<variant<1>>(0) && !is_constant<variant<0>>(0));
static_assert(is_constant<thrower<1>>(0) && !is_constant<thrower<0>>(0));

int main() {
    check<primes, 150>("primes");
    check<control, 6>("control");
    check<control, 9>("control");
    check<classes, 13>("classes");
    check<closures, 5>("closures");
    check<text, 2>("text");
    check<numbers, 7>("numbers");
    check<addresses, 5>("addresses");
}
