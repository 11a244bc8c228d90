// Prints what AArch64's ABI decides otherwise than x86-64's.
#include <arm_neon.h>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <limits>
#include <string>
#include <thread>
#include <typeinfo>

struct Left { virtual int first() { return 1; } virtual int second() { return 2; } };
struct Right { virtual int third() { return 3; } int plain() { return value; } int value = 4; };
struct Both : Left, Right {};
using Method = int (Both::*)();

static void show(Method method) {
    long parts[2];
    std::memcpy(parts, &method, sizeof parts);
    Both both;
    std::printf("%ld %ld %d %d %d\n", parts[1] & 1 ? parts[0] : -1, parts[1], method == nullptr, method == &Both::first,
                method ? (both.*method)() : 0);
}

struct Gap { char first; int : 0; char second; };
struct [[gnu::packed]] PackedGap { char first; long : 0; int : 3; };
typedef float Floats8 __attribute__((vector_size(32)));
typedef float Floats4 __attribute__((vector_size(16)));
typedef float Quad __attribute__((mode(TF)));

// As in glibc 2.38's <math.h>.
__SVFloat32_t scalable_cosine(__SVFloat32_t, __SVBool_t);
__Float32x4_t vector_cosine(__Float32x4_t);

static int pick(float) { return 1; }
static int pick(double) { return 2; }
static int pick(uint8x8_t) { return 3; }
static int pick(poly8x8_t) { return 4; }

// The callee gets a copy, unlike that of an array.
static int peek(va_list list) { return va_arg(list, int); }

static void variadic(const char *format, ...) {
    va_list list, again;
    va_start(list, format);
    va_copy(again, list);
    std::printf("%d ", peek(list));
    std::vprintf(format, again);
    va_end(again);
    va_end(list);
}

static thread_local std::string own = "fresh";

int main() {
    int (Right::*volatile none)() = nullptr, (Right::*volatile third)() = &Right::third;
    for (Method method : {Method(&Left::first), Method(&Left::second), Method(third), Method(&Right::plain)}) show(method);
    std::printf("%d %d\n", Method(none) == nullptr, Method(none) == Method(third));
    std::printf("%zu %zu %zu %zu\n", sizeof(Gap), sizeof(PackedGap), alignof(Floats8), sizeof(va_list));
    std::printf("%d %d %d\n", '\xff', L'\xffffffff' > 0, std::numeric_limits<char>::max());
    std::puts(typeid(void (*)(va_list, va_list *, Quad, __fp16, float16x4_t, Floats4, float32x4_t, float32x4_t *,
                              poly8x8_t, int8x8x2_t)).name());
    volatile __fp16 half = 1 + 0x1p-10;
    std::printf("%a %d %d %d\n", half * half, pick(half), pick(uint8x8_t{}), pick(poly8x8_t{}));
    constexpr long double third_part = 1 / 3.0L;
    volatile long double three = 3;
    variadic("%d %La %La %d\n", 7, third_part, 1 / three, !!__builtin_signbit(-three));
    own = "main's";
    std::thread([] { std::puts(own.c_str()); }).join();
}
