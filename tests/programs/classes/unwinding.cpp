// What an exception destroys, where g++ 12 can't be the model for scripts/random_classes.sh, and `throw(T)`.
// The order is that of [except.ctor], but a returned object is destroyed last, as in g++.
// flags:
// flags: -O2
#include <cstdio>
#include <exception>
#include <initializer_list>

struct Noisy {
    int id;
    Noisy(int id) : id(id) { id ? std::printf(" +%d", id) : throw 0; }
    Noisy(const Noisy &other) : Noisy(other.id + 10) {}
    ~Noisy() { std::printf(" -%d", id); }
};
struct Trivial { ~Trivial() { std::printf(" -trivial"); } };
struct Bomb {
    operator int() const { return 7; }
    ~Bomb() noexcept(false) { throw 0; }
};

struct Members : Trivial {
    Trivial row[2];
    union { Noisy chosen; int other; };
    Members() : chosen(1) { throw 0; }
    ~Members() {}
};
union Either {
    Noisy first;
    Either() : first(2) { throw 0; }
    ~Either() {}
};
struct AfterTemporary {
    Noisy member;
    AfterTemporary() : member(Bomb()) {}
};
struct Test {
    Noisy part;
    explicit operator bool() const { return part.id < 2; }
};
struct Holder { const Noisy &first, &second; };

Noisy named() {
    Noisy result(3);
    Bomb bomb;
    return result;
}
Noisy unnamed() {
    Noisy before(4);
    Bomb bomb;
    return {5};
}
Noisy again() {
    try {
        Bomb bomb;
        return {6};
    } catch (int) {}
    return {8};
}

struct Shared {
    int value;
    Shared() : value(-1) {}
    Shared(Noisy argument) : value(argument.id) {}
};
struct Middle : virtual Shared { using Shared::Shared; };
struct Leaf : Middle { using Middle::Middle; };
Middle middle() { return Middle(Noisy(9)); }
struct FromCall : Middle {
    long after = 0;
    FromCall() : Shared(Noisy(2)), Middle(middle()) {}
};

struct Wanted {};
struct Derived : Wanted {};
void allowed() throw(int, Wanted &) { Noisy local(1); throw Derived(); }
template <class... Types> void refused() throw(Types...) { Noisy local(2); throw 1.5; }

#define RUN(...) \
    try { std::printf("%s:", #__VA_ARGS__); __VA_ARGS__; std::puts(""); } \
    catch (int) { std::puts(" int"); } catch (Wanted &) { std::puts(" Wanted"); }

int main() {
    RUN(Members object)
    RUN(Either object)
    RUN(AfterTemporary object)
    RUN(Noisy object{Bomb()})
    RUN(Holder holder{{1}, {0}})
    RUN(std::initializer_list<Noisy> list = {1, 2, 0})
    RUN(Noisy rows[2][2] = {{1, 2}, {3, 0}})
    RUN(delete[] new Noisy[2]{1, 2}, Noisy(0))
    RUN(for (int i = 1; Test test{i}; i++, std::printf(" step")) {})
    RUN(named())
    RUN(unnamed())
    RUN(again())
    RUN(std::printf(" %d", Leaf(Noisy(4)).value))
    RUN(std::printf(" %d", FromCall().value))
    std::set_unexpected([] { std::printf(" unexpected"), throw 0; });
    RUN(allowed())
    RUN(refused<int, char>())
}
