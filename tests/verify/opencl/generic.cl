// flags: -cl-std=CL3.0
int counter = 1;
local int shared; // expected-error {{must reside in global or constant address space}}

void anywhere(int *p);

kernel void spaces(global int *g, local int *l, constant int *c, global atomic_int *a) {
    static int kept;
    int own, *p = &own;
    anywhere(g), anywhere(l), anywhere(&kept), anywhere(&counter);
    anywhere(c); // expected-error {{changes address space}}
    g = p;       // expected-error {{changes address space}}
    g = (global int *)p;
    c = (constant int *)p; // expected-error {{changes address space}}
    to_local(c);           // expected-error {{expects a generic pointer}}
    *a += 1;               // expected-error {{only by the atomic functions}}
    _Static_assert(__builtin_types_compatible_p(__typeof__(to_local(p)), local int *), "");
}
