// An exception is uncaught until a handler's copy of it is made, and a copy that throws ends the program.
// flags: -O0
// flags: -O2 -g
#include <cstdio>
#include <cstdlib>
#include <exception>

struct Padding { long bytes = 0; virtual ~Padding() {} };
struct Base {
    int value;
    Base(int value) : value(value) {}
    Base(const Base &other) : value(other.value) {
        printf("copy %d, %d uncaught\n", value, std::uncaught_exceptions());
        if (value < 0) throw 0;
    }
    ~Base() { printf("destroy %d, %d uncaught\n", value, std::uncaught_exceptions()); }
};
struct Derived : Padding, Base { using Base::Base; };

int main() {
    try {
        try { throw Derived(1); } catch (Base copy) {
            printf("caught %d, %d uncaught\n", copy.value, std::uncaught_exceptions());
            throw;
        }
    } catch (Base) { puts("again"); }
    std::set_terminate([] { puts("terminated"), fflush(stdout), _Exit(0); });
    try {
        try { throw Base(-1); } catch (Base) { puts("caught"); }
    } catch (int) { puts("escaped"); }
}
