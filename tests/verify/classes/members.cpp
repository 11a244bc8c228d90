// Mistakes in classes, and in what is done with them.
class Private {
    int field; // expected-note {{declared private here}}
    Private(); // expected-note {{declared private here}}
    typedef int Type; // expected-note {{declared private here}}
  protected:
    static int guarded(); // expected-note {{declared protected here}}
};
struct Hidden : private Private {};
void access(Private &object, Hidden &hidden) {
    object.field = 1; // expected-error {{'field' is a private member of 'Private'}}
    Private made; // expected-error {{is a private member of 'Private'}}
    Private::Type typed = 0; // expected-error {{'Type' is a private member of 'Private'}}
    Private::guarded(); // expected-error {{'guarded' is a protected member of 'Private'}}
    Private &base = hidden; // expected-error {{'Private' is an inaccessible base of 'Hidden'}}
}

struct Root {};
struct Left : Root {};
struct Right : Root {};
struct Both : Left, Right {};
Root *ambiguous(Both *both) { return both; } // expected-error {{'Root' is an ambiguous base of 'Both'}}

struct Shape {
    virtual double area() const = 0; // expected-note {{unimplemented pure virtual function 'area'}}
    virtual int sides(); // expected-note {{previous declaration is here}}
    virtual void sealed() final; // expected-note {{previous declaration is here}}
    void plain() = 0; // expected-error {{'plain' is not virtual and cannot be declared pure}}
};
struct Square : Shape {
    double area() override; // expected-error {{'area' is marked 'override' but does not override}}
    long sides(); // expected-error {{has a different return type than the function it overrides}}
    void sealed(); // expected-error {{overrides a 'final' function}}
};
Square square; // expected-error {{cannot create an object of the abstract class 'Square'}}

struct Last final {};
struct After : Last {}; // expected-error {{base 'Last' is marked 'final'}}
struct Later; // expected-note 2 {{'Later' is declared here}}
struct Early : Later {}; // expected-error {{base class has incomplete type 'Later'}}
struct Holder { Later held; }; // expected-error {{field has incomplete type 'Later'}}

struct Members {
    int twice; // expected-note {{previous declaration is here}}
    int twice; // expected-error {{redefinition of 'twice'}}
    void again(); // expected-note {{previous declaration is here}}
    void again(); // expected-error {{class member 'again' cannot be redeclared}}
    static int counter = 0; // expected-error {{non-const static data member 'counter' must be initialized out of line}}
    static void qualified() const; // expected-error {{only a non-static member function can have a qualifier}}
    untyped(); // expected-error {{a type specifier is required for all declarations}}
    void ordinary() = default; // expected-error {{only special member functions and comparisons may be defaulted}}
    int &reference;
    Members() {} // expected-error {{the constructor must initialize the reference member 'reference'}}
    Members(int &n) : reference(n), missing(1) {} // expected-error {{'missing' does not name a non-static data member or a base}}
    Members(int &n, int) : reference(n), reference(n) {} // expected-error {{multiple initializations given for 'reference'}}
};
void Members::again(int) {} // expected-error {{out-of-line definition of 'again' does not match any declaration in 'Members'}}

int result(); // expected-note {{previous declaration is here}}
long result(); // expected-error {{differ only in their return type}}
void body() {} // expected-note {{previous declaration is here}}
void body() {} // expected-error {{redefinition of 'body'}}
enum class Small : char { FITS = 127, OVERFLOWS }; // expected-error {{the value of 'OVERFLOWS' does not fit}}
auto undeduced; // expected-error {{requires one initializer}}
struct Two { int a, b; };
auto [only] = Two{}; // expected-error {{'Two' decomposes into 2 elements, but 1 names were provided}}
struct Bits { int low : 3; };
void capture(Bits bits) {
    auto [low] = bits;
    [&low] {}; // expected-error {{the bit-field 'low' cannot be captured by reference}}
}

struct Declared {
    explicit Declared(int);
    Declared(char) const; // expected-error {{a constructor or a destructor cannot have a qualifier}}
    static int shared();
    void defaulted(int = 1); // expected-note {{previous declaration is here}}
    virtual void calm() noexcept; // expected-note {{previous declaration is here}}
};
explicit Declared::Declared(int) {} // expected-error {{'explicit' can only appear on a constructor}}
static int Declared::shared() { return 0; } // expected-error {{'static' can only be specified inside the class}}
void Declared::defaulted(int = 1) {} // expected-error {{a default argument of 'defaulted' is given again}}
struct Looser : Declared { void calm(); }; // expected-error {{'calm' may throw, but overrides a function that is noexcept}}
int operator[](Two, int); // expected-error {{'operator[]' must be a non-static member function}}
int operator+(int, char *); // expected-error {{must have a parameter of class or enumeration type}}
union Referring { int &held; }; // expected-error {{a union cannot have a reference as a member}}
struct Unrelated { using Two::a; }; // expected-error {{'Two' is not a base of 'Unrelated'}}
struct Top { virtual void run(); };
struct One : virtual Top { void run(); };
struct Other : virtual Top { void run(); };
struct Diamond : One, Other {}; // expected-error {{'Top::run' has more than one final overrider in 'Diamond'}}
void main() {} // expected-error {{'main' must return 'int'}}
typedef float Loose __attribute__((vector_size(16), aligned(4)));
struct HoldsLoose { char first; Loose held; };
static_assert(sizeof(HoldsLoose) == 20);
