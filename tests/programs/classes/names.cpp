// Namespaces, using-declarations, friends, enums, local classes and structured bindings.
#include <cstdio>
#include <map>
#include <tuple>

namespace outer::inner { int value = 1; struct Tag {}; int by_argument(Tag) { return 2; } }
namespace outer { inline namespace current { int version() { return 3; } } namespace { int hidden = 4; } int declared(); }
int outer::declared() { return hidden + inner::value; }
namespace shorter = outer::inner;
namespace first { int pick(int) { return 1; } }
namespace second { int pick(double) { return 2; } }
using first::pick;
using second::pick;
extern "C" { namespace c_one { int same(); } namespace c_two { int same() { return 8; } } }
struct stat { int size; };
int stat(int) { return 9; }

struct Base { int get(int) { return 1; } int get(double) { return 2; } protected: int guarded = 3; static int secret() { return 4; } };
struct Derived : private Base { using Base::get; using Base::guarded; int get(double) { return 20; } friend int befriended(Derived &d) { return d.secret(); } };
class Bank { int money = 5; friend struct Auditor; struct Vault { int open(Bank &bank) { return bank.money + later; } }; static const int later = 10; public: int open() { return Vault().open(*this); } };
struct Auditor { int look(Bank &bank) { return bank.money; } };

enum class Colour : unsigned char;
enum class Colour : unsigned char { RED = 254, GREEN };
enum Wide { SMALL = -1, LARGE = 1L << 40, NEXT };
enum Plain { A, B = A + 2, C };

struct Pair { int left; const char *right; };
struct Custom { int n; template <size_t I> int get() const { return n + I; } };
template <> struct std::tuple_size<Custom> { static const size_t value = 2; };
template <size_t I> struct std::tuple_element<I, Custom> { using type = int; };
auto [global_left, global_right] = Pair{11, "global"};
static union { int as_integer; unsigned char as_bytes[4]; };

int counter() { struct Local { static int next() { static int n; return ++n; } }; return Local::next(); }

int main() {
    printf("%d %d %d %d\n", shorter::value, by_argument(shorter::Tag()), outer::version(), outer::declared());
    struct stat status = {6};
    printf("%d %d %d %d %d\n", pick(1), pick(1.0), c_one::same(), status.size, stat(0));
    Derived derived;
    Bank bank;
    printf("%d %d %d %d %d %d\n", derived.get(1), derived.get(1.0), derived.guarded, befriended(derived), bank.open(), Auditor().look(bank));
    printf("%d %zu %ld %zu %d\n", int(Colour::GREEN), sizeof(Colour), long(NEXT), sizeof(Wide), Plain::C);
    int numbers[] = {1, 2};
    auto [copy_one, copy_two] = numbers;
    auto &[one, two] = numbers;
    two = 5;
    auto [x, y] = Custom{7};
    const auto &[number, letter] = std::make_tuple(3, 'z');
    printf("%d %d %d %d %d %d %c %d %s\n", copy_one + copy_two, one, numbers[1], x, y, number, letter, global_left, global_right);
    for (auto &[key, value] : std::map<int, int>{{1, 2}, {3, 4}}) printf("%d:%d ", key, value);
    as_integer = 258;
    union { float real; unsigned raw; };
    real = 1;
    counter();
    printf("%d %x %d\n", as_bytes[1], raw, counter());
}
