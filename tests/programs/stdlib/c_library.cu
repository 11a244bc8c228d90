// The C library through its C++ headers, and the deprecated headers that C++17 still has.
#include <cassert>
#include <ccomplex>
#include <cctype>
#include <cerrno>
#include <cfenv>
#include <cfloat>
#include <cinttypes>
#include <ciso646>
#include <climits>
#include <clocale>
#include <cmath>
#include <csetjmp>
#include <csignal>
#include <cstdalign>
#include <cstdarg>
#include <cstdbool>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctgmath>
#include <ctime>
#include <cuchar>
#include <cwchar>
#include <cwctype>
#include <strstream>

#include <uchar.h> // some builds of libstdc++ leave <cuchar> empty

static std::jmp_buf escape;
static volatile std::sig_atomic_t caught;

static double total(int count, ...) {
    std::va_list arguments;
    va_start(arguments, count);
    double sum = 0;
    while (count--) sum += va_arg(arguments, double);
    va_end(arguments);
    return sum;
}

int main() {
    static_assert(std::to_integer<int>(std::byte{3} << 2) == 12 and alignof(std::max_align_t) == 16);
    static_assert(__bool_true_false_are_defined and DBL_DIG == 15 and CHAR_BIT == 8);
    assert(std::isalpha('a') and not std::iswdigit(L'x'));
    errno = 0;
    std::intmax_t huge = std::strtoimax("99999999999999999999", nullptr, 10);
    std::printf("%" PRIdMAX " %d %" PRIu32 "\n", huge, errno == ERANGE, UINT32_C(7));
    std::fesetround(FE_UPWARD);
    std::printf("%d ", std::fegetround() == FE_UPWARD);
    std::fesetround(FE_TONEAREST);
    std::printf("%s %g %g %ld\n", std::localeconv()->decimal_point, total(2, 1.5, 2.0f),
                std::norm(std::complex<float>(1, 2)), std::div(17L, 5L).rem);
    std::signal(SIGUSR1, [](int number) { caught = number; });
    std::raise(SIGUSR1);
    if (!setjmp(escape)) std::longjmp(escape, 1);
    char text[32];
    std::time_t moment = 86400 * 365;
    std::strftime(text, sizeof text, "%F", std::gmtime(&moment));
    std::qsort(text, 4, 1, [](const void *a, const void *b) { return std::memcmp(a, b, 1); });
    char16_t unit;
    std::mbstate_t state{};
    mbrtoc16(&unit, "A", 1, &state);
    int year;
    std::istrstream(text) >> year;
    std::printf("%d %s %d %zu %d\n", caught == SIGUSR1, std::strchr(text, '-'), unit, std::wcslen(L"four"),
                year);
}
