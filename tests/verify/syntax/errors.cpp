// One message for each mistake, after which the parser goes on.
// flags: -verify-ignore-unexpected=note
int first = 1 +;                // expected-error {{expected expression}}
int second = (1 2);             // expected-error {{expected ')'}}
long short third;               // expected-error {{cannot combine}}
Missing fourth;                 // expected-error {{'Missing'}}
template <class T, > struct Fifth; // expected-error {{expected}}
enum Sixth { ONE, 2 };          // expected-error {{expected identifier}}

struct Members {
    int good;
    int bad bad;                // expected-error {{expected ';'}}
    int also_good;
};

int statements(Members members) {
    members.good = ;            // expected-error {{expected expression}}
    while (members.good 1) {}   // expected-error {{expected ')'}}
    do {} until (true);         // expected-error {{expected 'while'}}
    if members.good {}          // expected-error {{expected '(' after 'if'}}
    retrun 0;                   // expected-error {{undeclared identifier 'retrun'}}
    Membres other;              // expected-error {{did you mean 'Members'}}
    other.good = 1;
    auto lambda = [1] {};       // expected-error {{lambda capture list}}
    return members.also_good    // expected-error {{expected ';'}}
}
