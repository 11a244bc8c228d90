// Operators, casts, allocation and lambdas that C++ refuses.
// flags: -verify-ignore-unexpected=note
struct Base {
    int field;
    void method();
    static void without_object() {
        field = 1; // expected-error {{invalid use of non-static data member 'field'}}
        method();  // expected-error {{without an object argument}}
        this;      // expected-error {{invalid use of 'this'}}
    }
};
struct Derived : virtual Base {};
class Guarded {
  protected:
    int secret;
    void act();
};
struct Heir : Guarded {
    void reach(Heir &own, Guarded &other) {
        own.secret = own.Guarded::secret;
        other.secret;     // expected-error {{'secret' is a protected member}}
        other.act();      // expected-error {{'act' is a protected member}}
        &Guarded::secret; // expected-error {{'secret' is a protected member}}
    }
};
struct Twofold {
    operator int();
    operator double();
};
struct Abstract {
    virtual void pure() = 0;
};
enum class Color { RED };
void overloaded(int);
void overloaded(long);
void removed() = delete;

void operators(Base base, Twofold twofold, Color color, bool flag) {
    base + 1;         // expected-error {{invalid operands to binary expression ('Base' and 'int')}}
    base[0];          // expected-error {{no viable overloaded '[]'}}
    base();           // expected-error {{no matching function for call to object}}
    twofold + 1;      // expected-error {{use of overloaded operator '+' is ambiguous}}
    color + 1;        // expected-error {{invalid operands}}
    color == 0;       // expected-error {{invalid operands}}
    !color;           // expected-error {{not contextually convertible to 'bool'}}
    flag++;           // expected-error {{cannot increment value of type 'bool'}}
    &base == &twofold; // expected-error {{comparison of distinct pointer types}}
    flag ? base : 1;  // expected-error {{incompatible operand types}}
    overloaded;       // expected-error {{could not be resolved}}
    overloaded(1.0);  // expected-error {{call to 'overloaded' is ambiguous}}
    base.method;      // expected-error {{must be called}}
    sizeof(&(base.*&Base::method)); // expected-error {{must be called}}
    removed();        // expected-error {{call to deleted function 'removed'}}
    12_km;            // expected-error {{no matching literal operator}}
}

void casts(const Base *constant, Base *base) {
    static_cast<Base *>(constant);     // expected-error {{static_cast from 'const Base *' to 'Base *'}}
    reinterpret_cast<int *>(constant); // expected-error {{casts away qualifiers}}
    reinterpret_cast<int>(base);       // expected-error {{loses information}}
    const_cast<int *>(base);           // expected-error {{is not allowed}}
    static_cast<Derived *>(base);      // expected-error {{virtual base}}
    dynamic_cast<Derived *>(base);     // expected-error {{is not polymorphic}}
    typeid(base);                      // expected-error {{include <typeinfo>}}
    new Abstract;                      // expected-error {{abstract}}
    sizeof(Abstract{});                // expected-error {{abstract}}
    new int[-1];                       // expected-error {{array size is negative}}
    new int[1]{1, 2};                  // expected-error {{excess elements}}
    new (1.5) int;                     // expected-error {{no matching function for call to 'operator new'}}
    delete *base;                      // expected-error {{cannot delete expression of type 'Base'}}
}

int global;
void lambdas(int local) {
    [] { return local; };         // expected-error {{cannot be implicitly captured}}
    [=] { local = 1; };           // expected-error {{non-mutable lambda}}
    [local, local] {};            // expected-error {{only once}}
    [global] {};                  // expected-error {{does not name a local variable}}
    [this] {};                    // expected-error {{invalid use of 'this'}}
    auto self = [&] { self(); };  // expected-error {{its own initializer}}
    struct Inner {
        int get() { return local; } // expected-error {{declared in an enclosing function}}
    };
}
