// Implicit, defaulted, delegating and inheriting members, and the order in which they work.
#include <cstdio>
#include <type_traits>
#include <utility>

struct Loud {
    char tag;
    Loud(char tag = '.') : tag(tag) { printf("+%c", tag); }
    Loud(const Loud &other) : tag(other.tag) { printf("c%c", tag); }
    Loud(Loud &&other) noexcept : tag(other.tag) { printf("m%c", tag); }
    Loud &operator=(const Loud &other) { printf("=%c", tag = other.tag); return *this; }
    Loud &operator=(Loud &&other) { printf("<%c", tag = other.tag); return *this; }
    ~Loud() { printf("-%c", tag); }
};
struct Whole : Loud { Loud first{'f'}, grid[2][1] = {{'g'}, {'h'}}; int plain[2] = {1, 2}; unsigned bits : 3; Whole() : Loud('b'), bits(5) {} };
struct Delegates { Loud held; int n; Delegates(char c, int n) : held(c), n(n) {} Delegates() : Delegates('d', 4) { n++; } };
struct Inherits : Delegates { using Delegates::Delegates; Loud extra{'e'}; int twice = 2 * n; };
struct Further : Inherits { using Inherits::Inherits; };
struct Shared { Shared(int n = 0) { printf("S%d", n); } };
struct Left : virtual Shared { Left() : Shared(1) { printf("L"); } };
struct Right : virtual Shared { Right() : Shared(2) { printf("R"); } };
struct Bottom : Left, Right { Bottom() : Right(), Shared(3) { printf("B"); } };
struct Variant { union { int whole; float part; struct { short low, high; }; }; int after = 7; Variant(int n) : whole(n) {} Variant() : low(1), high(2) {} };
union Defaults { int number = 6; char letter; };
struct Outside { Loud held{'o'}; Outside(); Outside(const Outside &); ~Outside(); };
Outside::Outside() = default;
Outside::Outside(const Outside &) = default;
Outside::~Outside() = default;

struct Assigned;
struct Assignable { virtual Assignable &operator=(const Assigned &) { return *this; } };
struct Assigned : Assignable { int n = 0; };

struct MoveOnly { MoveOnly() = default; MoveOnly(MoveOnly &&) = default; };
struct HoldsMoveOnly { MoveOnly held; };
struct HoldsReference { int &held; };
struct HoldsConst { const int held = 1; };
struct Throws { Throws() noexcept(false); ~Throws() noexcept(false); };
struct HoldsThrows { Throws held; };
union HoldsLoud { Loud held; };
class Hidden { Hidden(); };
struct HoldsHidden { Hidden held; };
struct Abstract { virtual void run() = 0; };
struct StillAbstract : Abstract {};
struct Concrete : StillAbstract { void run() override {} };
static_assert(!std::is_copy_constructible_v<HoldsMoveOnly> && std::is_trivially_move_constructible_v<HoldsMoveOnly>);
static_assert(!std::is_default_constructible_v<HoldsReference> && !std::is_copy_assignable_v<HoldsReference>);
static_assert(std::is_default_constructible_v<HoldsConst> && !std::is_trivial_v<HoldsConst> && !std::is_move_assignable_v<HoldsConst>);
static_assert(!std::is_nothrow_default_constructible_v<HoldsThrows> && !std::is_nothrow_destructible_v<HoldsThrows>);
static_assert(!std::is_destructible_v<HoldsLoud> && !std::is_default_constructible_v<HoldsHidden>);
static_assert(std::is_nothrow_move_constructible_v<Whole> && !std::is_nothrow_copy_constructible_v<Whole>);
static_assert(std::is_abstract_v<StillAbstract> && !std::is_abstract_v<Concrete> && !std::is_trivially_copyable_v<Concrete>);

int main() {
    {
        Whole a, b(a), c(std::move(a));
        b = c;
        c = std::move(b);
        printf(" %d %d ", c.plain[1], c.bits);
    }
    puts("");
    {
        Delegates d;
        Further f('i', 3);
        printf(" %d %d ", d.n, f.twice);
    }
    puts("");
    Bottom bottom;
    Variant one(5), other;
    Defaults defaults;
    printf(" %d %d %d %d\n", one.whole, other.whole, other.after, defaults.number);
    { Outside a, b(a); }
    Assigned from, to;
    from.n = 8;
    static_cast<Assignable &>(to) = from;
    printf(" %d", to.n);
    puts("");
}
