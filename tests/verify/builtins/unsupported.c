// What would change a program's meaning is an error that names it, unless it asks for what holds anyway.
#pragma scalar_storage_order default
#pragma scalar_storage_order little-endian
#pragma GCC optimize("O3", "unroll-loops")
struct __attribute__((scalar_storage_order("little-endian"))) Little { int value; };
struct __attribute__((scalar_storage_order("big-endian"))) Big { int value; }; // expected-error {{'scalar_storage_order'}}
__attribute__((optimize("trapv"))) void traps(void);        // expected-error {{'-ftrapv' is not supported}}
__attribute__((symver("name@VERSION"))) void old(void);     // expected-error {{'symver'}}
int pack(int first, ...) { return __builtin_va_arg_pack_len(); } // expected-error {{always inlined}}
int feature(void) { return __builtin_cpu_supports("warp"); }     // expected-error {{does not know 'warp'}}

char buffer[10];
struct { char first[4], second[8]; } pair;
_Static_assert(__builtin_object_size(buffer + 3, 0) == 7 && __builtin_object_size(&pair.first[1], 1) == 3, "");

#pragma scalar_storage_order big-endian // expected-error {{the pragma 'scalar_storage_order' is not supported}}
#pragma clang attribute push(__attribute__((weak)), apply_to = function) // expected-error {{'attribute' is not supported}}
#pragma STDC FENV_ACCESS ON // expected-warning {{FENV_ACCESS}}
