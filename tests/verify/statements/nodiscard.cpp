// flags: -std=c++20
[[nodiscard]] int count();
[[nodiscard("it leaks")]] int *make();
struct [[nodiscard]] Status {};
enum class [[nodiscard]] Code { good };
Status run(), &last();
Code check();
struct Lock {
    [[nodiscard]] Lock(int);
    Lock();
};
template <class T> [[nodiscard]] T zero() { return T(); }

void use(bool which) {
    count();     // expected-warning {{ignoring the result of 'count', which is declared 'nodiscard'}}
    make();      // expected-warning {{declared 'nodiscard': it leaks}}
    run();       // expected-warning {{ignoring a value of type 'Status'}}
    check();     // expected-warning {{ignoring a value of type 'Code'}}
    Lock(1);     // expected-warning {{ignoring the result of 'Lock::Lock'}}
    zero<int>(); // expected-warning {{ignoring the result of 'zero<int>'}}
    which ? 0 : count();   // expected-warning {{'count'}}
    for (;; count()) break; // expected-warning {{'count'}}
    (void)count(), (void)run();
    last();
    Lock();
    zero<void>();
}
