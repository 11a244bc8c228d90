// C++'s initialisation: aggregates, value-initialisation, references, and how long temporaries live.
// flags:
// flags: -O2
#include <cstdio>
#include <cstring>
#include <initializer_list>
#include <new>

struct Loud {
    int id;
    Loud(int id = 0) : id(id) { std::printf("+%d ", id); }
    Loud(const Loud &other) : id(other.id + 100) { std::printf("+%d ", id); }
    ~Loud() { std::printf("-%d ", id); }
};

struct Base {
    int first;
};
struct Derived : Base {
    int second = first * 2;
    char name[4] = "ab";
    int : 3;
    int Base::*member;
};
struct Nested {
    Derived inner[2];
    double last;
};
struct Borrowed {
    const Loud &loud;
    int extra;
};
struct Owner {
    Loud parts[2][2];
};
union Choice {
    char letter;
    int number = 9;
};
struct Anonymous {
    int tag;
    union {
        float real;
        int whole;
    };
};
struct Implicit {
    int plain;
    Loud loud;
};
enum class Byte : unsigned char {};

static const Loud &lasting = Loud(1);
static std::initializer_list<int> primes{2, 3, 5};

static void aggregates() {
    Derived derived{{4}};
    Nested nested = {
        1, 2, "xyz", &Base::first, {{5}},
    };
    Anonymous anonymous{.tag = 1, .whole = 3};
    Choice usual{}, other{'c'};
    int matrix[][3] = {1, 2, 3, {4}, 5};
    unsigned char bytes[]{"hi"};
    std::printf("%d %s %d\n", derived.second, derived.name, derived.member == nullptr);
    std::printf("%s %d %d %g\n", nested.inner[0].name, nested.inner[0].*nested.inner[0].member,
                nested.inner[1].second, nested.last);
    std::printf("%d %d %c %zu %d %zu %d\n", anonymous.whole, usual.number, other.letter, sizeof matrix,
                matrix[2][0], sizeof bytes, int(Byte{200}));
    Owner owner{{{1, 2}, {3}}};
    Owner copy = owner;
}

static void values() {
    alignas(Implicit) unsigned char room[sizeof(Implicit)];
    std::memset(room, 1, sizeof room);
    std::printf("%d ", (new (room) Implicit())->plain);
    int *cells = new int[4]{1, 2};
    Loud *louds = new Loud[cells[1] + 1]{7};
    std::printf("%d %g ", cells[3], double());
    delete[] cells;
    delete[] louds;
}

static void references(bool which) {
    const Loud &direct = 2;
    const int &member = Loud(3).id;
    Borrowed borrowed{Loud(4), Loud(5).id};
    const Loud &chosen = which ? Loud(6) : Loud(7);
    std::initializer_list<Loud> list = {8, direct};
    struct {
        int bits : 4;
    } packed{3};
    const int &copy = packed.bits;
    int number = 1;
    const long &converted = number;
    const int (&array)[2] = {10, 11};
    packed.bits = number = 0;
    std::printf("[%d %d %d %d %d %ld %d] ", member, borrowed.loud.id, chosen.id, list.begin()[1].id, copy,
                converted, array[1]);
}

int main() {
    std::printf("%d %d\n", lasting.id, primes.end()[-1]);
    aggregates();
    std::puts("");
    values();
    std::puts("");
    references(false);
    std::puts("");
}
