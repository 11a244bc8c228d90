// Calls that match nothing, or too much, with the reason for each candidate.
struct Widget {};

void draw(int, int); // expected-note {{requires 2 arguments, but 1 was provided}}
void draw(Widget &); // expected-note {{expects an lvalue for argument 1}}
void draw(long);     // expected-note {{no known conversion from 'Widget' to 'long' for argument 1}}
template <class T> void draw(T *); // expected-note {{candidate template ignored}}

void scale(int, double); // expected-note {{candidate function}}
void scale(double, int); // expected-note {{candidate function}}
void scale(long, long, long);

struct Counter {
    Counter(int, int);                 // expected-note {{requires 2 arguments}}
    Counter(const Counter &) = delete; // expected-note {{requires 1 argument}}
    void add(int);                     // expected-note {{method is not marked const}}
    void add(char) &&;                 // expected-note {{method is not marked const}}
};

struct Either {
    operator int() const;   // expected-note {{candidate function}}
    operator float() const; // expected-note {{candidate function}}
};

struct Strict {
    explicit Strict(int); // expected-note {{explicit constructor declared here}}
    explicit operator bool() const;
};

void calls(const Counter &counter, Either either, Strict strict) {
    draw(Widget());       // expected-error {{no matching function for call to 'draw'}}
    scale(1, 1);          // expected-error {{call to 'scale' is ambiguous}}
    counter.add(1);       // expected-error {{no matching member function for call to 'add'}}
    Counter empty;        // expected-error {{no matching constructor for initialization of 'Counter'}}
    long number = either; // expected-error {{conversion from 'Either' to 'long' is ambiguous}}
    Strict listed = {1};  // expected-error {{chosen constructor is explicit}}
    bool truth = strict;  // expected-error {{no viable conversion from 'Strict' to 'bool'}}
    void (*pointer)(char) = scale; // expected-error {{does not match required type 'void (char)'}}
}
