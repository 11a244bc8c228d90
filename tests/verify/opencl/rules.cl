// What OpenCL C 1.2 forbids.
int plain;                     // expected-error {{program scope variable must reside in constant address space}}
constant int unset;            // expected-error {{must be initialized}}
global local int *two_spaces(void); // expected-error {{multiple address spaces}}
struct Bits { int low : 3; };  // expected-error {{bit-fields are not supported}}
struct Holder { image2d_t image; }; // expected-error {{cannot be used to declare a structure or union field}}
struct Flagged { bool flag; };
void variadic(int count, ...); // expected-error {{variadic arguments are not allowed}}
void takes_half(half value);   // expected-error {{cl_khr_fp16}}
void qualified(read_only int value); // expected-error {{access qualifier can only be used for an image}}
void both_ways(read_write image2d_t image); // expected-error {{needs -cl-std=CL3.0}}

kernel int with_result(void) { return 0; }     // expected-error {{kernel must have void return type}}
kernel void private_pointer(int *p) {}         // expected-error {{pointer arguments to kernel functions must reside in}}
kernel void nested(global int *global *p) {}   // expected-error {{pointer to a pointer}}
kernel void flagged(struct Flagged value) {}   // expected-error {{cannot be used as the type of a kernel parameter}}
kernel void sized(size_t count) {}             // expected-error {{cannot be used as the type of a kernel parameter}}

void variables(int n) {
    local int shared;  // expected-error {{non-kernel function variable cannot be declared in local}}
    global int far;    // expected-error {{function scope variable cannot be declared in global}}
    int varying[n];    // expected-error {{variable length arrays are not supported}}
    void (*pointer)(int); // expected-error {{pointers to functions are not allowed}}
    long double wide;  // expected-error {{reserved in OpenCL C}}
    image2d_t image;   // expected-error {{can only be used as a function parameter}}
}

kernel void spaces(global int *g, local int *l, constant int *c) {
    local int set = 1; // expected-error {{cannot have an initializer}}
    if (*g) {
        local int inner; // expected-error {{outermost scope of a kernel}}
    }
    g = l;               // expected-error {{changes address space}}
    int *p = g;          // expected-error {{changes address space}}
    l = (local int *)g;  // expected-error {{changes address space}}
    *c = 1;              // expected-error {{}}
    char *text = "text"; // expected-error {{changes address space}}
    g = 0;
    l = NULL;
}

void vectors(float4 f, int4 i, int2 pair, char4 small) {
    f = i;                  // expected-error {{incompatible type}}
    f = (float4)i;          // expected-error {{invalid conversion}}
    i + pair;               // expected-error {{cannot convert between operands}}
    i * 1.5f;               // expected-error {{greater rank}}
    small + 1;              // expected-error {{greater rank}}
    f % f;                  // expected-error {{invalid operands}}
    1 << i;                 // expected-error {{invalid operands}}
    f.xx = f.yz;            // expected-error {{duplicate components}}
    pair.z;                 // expected-error {{exceeds type}}
    f.xs1;                  // expected-error {{illegal vector component name}}
    f.xyzwx;                // expected-error {{invalid length}}
    &f.x;                   // expected-error {{address of vector element}}
    (float4)(1, 2, 3);      // expected-error {{too few elements}}
    f ? i : i;              // expected-error {{floating point type is not allowed}}
    if (i) return;          // expected-error {{}}
    as_int2(f);             // expected-error {{invalid reinterpretation}}
    printf("%v2hlf", f);    // expected-error {{does not match its vector conversion}}
}

void builtins(read_only image2d_t image, sampler_t sampler, constant float *c) {
    sin(1);                           // expected-error {{call to 'sin' is ambiguous}}
    max(1, 1u);                       // expected-error {{call to 'max' is ambiguous}}
    fract(1.0f, c);                   // expected-error {{no matching function for call to 'fract'}}
    write_imagef(image, (int2)0, 0);  // expected-error {{no matching function for call to 'write_imagef'}}
    ctz(1);                           // expected-error {{undeclared identifier 'ctz'}}
    sampler + 1;                      // expected-error {{invalid operands}}
    sampler == sampler;               // expected-error {{invalid operands}}
    int dot = 1;
    dot += 1;
}

__attribute__((reqd_work_group_size(1, 1, 1))) void helper(void); // expected-error {{only be applied to a kernel}}

void opaque(global half *h, sampler_t sampler, global int *g, constant int *c) {
    float widened = *h;        // expected-error {{needs '#pragma OPENCL EXTENSION cl_khr_fp16}}
    h[0] = 1.0f;               // expected-error {{needs '#pragma OPENCL EXTENSION cl_khr_fp16}}
    vstore_half(vload_half(0, &h[1]), 0, &*h);
    event_t none = 0, one = 1; // expected-error {{no number but 0}}
    sampler_t real = 1.5f;     // expected-error {{cannot convert 'float'}}
    *g = sampler;              // expected-error {{sampler_t' to 'int'}}
    *g = g == c;               // expected-error {{do not overlap}} expected-warning {{distinct pointer types}}
    *g = g == NULL || (size_t)g == (size_t)c;
}

int forever(int n) { return forever(n - 1); } // expected-error {{recursion is not supported}}
