void release(int *);

void jumps(int n) {
    goto past_array; // expected-error {{cannot jump from this goto statement to its label}}
    int array[n];    // expected-note {{variable length array}}
past_array:
    goto inside; // expected-error {{cannot jump from this goto statement to its label}}
    n = ({       // expected-note {{enters a statement expression}}
    inside:
        array[0];
    });
    goto nowhere; // expected-error {{use of undeclared label 'nowhere'}}
twice:            // expected-note {{previous definition}}
twice:            // expected-error {{redefinition of label 'twice'}}
    break;        // expected-error {{not in loop or switch}}
case 1:           // expected-error {{not in switch}}
    switch (n) {
        int guarded __attribute__((cleanup(release))); // expected-note {{cleanup function}}
    case 0: continue; // expected-error {{cannot jump from switch statement}} expected-error {{not in loop}}
    }
}

void cases(int n, double d) {
    switch (n) {
    case -5 ... 5: // expected-note {{previous case}}
    case -2:       // expected-error {{duplicate case value '-2'}}
    case 9 ... 7:
    case 8:
    default: // expected-note {{previous case}}
    default: // expected-error {{multiple default labels}}
        break;
    }
    switch (d) { // expected-error {{integer type}}
    case 1: break;
    }
}

void hides(int n) { // expected-note {{previous definition}}
    int n;          // expected-error {{redefinition of 'n'}}
}

void assembly(int n) {
    __asm__("" : "r"(n));      // expected-error {{invalid output constraint}}
    __asm__("" : "=r"(n + 1)); // expected-error {{invalid lvalue in asm output}}
    __asm__("" : : "=r"(n));   // expected-error {{invalid input constraint}}
}
