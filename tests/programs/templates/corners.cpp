// Less common forms of deduction and declaration.
#include <cstdio>
#include <queue>
#include <type_traits>
#include <vector>

template <class T> struct Wrapper { Wrapper() {} Wrapper(const Wrapper &, int) {} static int size() { return sizeof(T); } };
struct FromWrapper : Wrapper<short> {};
template <class T> int forwarded(T &&) { return 1; }
template <> int forwarded(char &) { return 2; }
const char text[] = "x";
template <const char *P> int first_letter() { static_assert(P != nullptr); return P[0]; }
template <int N> struct Number {};
template <class T, T N> int type_of(Number<N>) { return sizeof(T); }
template <class T> struct Holder { enum class Kind : int; };
template <class T> enum class Holder<T>::Kind : int { SIZE = sizeof(T) };
template <unsigned __int128 N> int high() { return int(N >> 100); }
template <class T> using same = T;
struct Shadows { template <class T> using same = same<T *>; };

template <template <class T, class = T *> class S> struct UsesDefault { S<char> held; };
template <class, class B> struct Second { B value; };
static_assert(sizeof(UsesDefault<Second>) == sizeof(char *));
template <template <class...> class> constexpr int takes() { return 1; }
template <class> constexpr int takes() { return 2; }
static_assert(takes<std::vector>() == 1 && takes<std::vector<int>>() == 2);

struct Calm { Calm(int) noexcept {} };
struct Throws { Throws() { throw 4; } };
struct Inherits : Calm, Throws { using Calm::Calm; };
struct Base { int member = 5; };
struct Opens : private Base { Base::member; };
typedef double Loose __attribute__((aligned(4)));
struct HoldsLoose { char c; Loose d; };
struct Gapped { int a; int : 3; int b; };

int main() {
    Wrapper<char> original;
    Wrapper copy(original, 1);
    Wrapper sliced(FromWrapper{});
    std::vector<int> numbers{1, 2};
    std::vector again(numbers, numbers.get_allocator());
    std::queue<int> waiting;
    std::queue copied(waiting, std::allocator<int>());
    static_assert(std::is_same_v<decltype(copied), std::queue<int>>);
    int (*pointer)(int &) = forwarded;
    char letter = 0;
    printf("%d %d %zu %d %d\n", copy.size(), sliced.size(), again.size(), pointer(numbers[0]), forwarded(letter));
    printf("%c %d %d %d %zu\n", first_letter<text>(), type_of(Number<1>()), int(Holder<long>::Kind::SIZE),
           high<(unsigned __int128)3 << 100>(), sizeof(Shadows::same<char>));
    try { Inherits made(1); } catch (int thrown) { printf("%d ", thrown); }
    auto [a, b] = Gapped{6, 7};
    printf("%d %zu %d %d\n", Opens().member, sizeof(HoldsLoose), a, b);
}
