// flags: -fopenmp
#pragma omp barrier // expected-error {{cannot be used outside a function}}

int mistakes(int n, float *p) {
    int i = 0;
#pragma omp target // expected-error {{'#pragma omp target' is not supported}}
    n++;
#pragma omp parallel nowait // expected-error {{'nowait' is not supported on '#pragma omp parallel'}}
    n++;
#pragma omp parallel private(n) reduction(+ : n) // expected-error {{more than one data-sharing clause}}
    return 1;                                    // expected-error {{'return' cannot leave an OpenMP construct}}
#pragma omp parallel reduction(+ : p)            // expected-error {{no reduction '+' for the type 'float *'}}
    goto out;                                    // expected-error {{'goto' cannot leave}}
#pragma omp parallel default(none) shared(p)
    *p = n; // expected-error {{'n' is in no data-sharing clause}}
#pragma omp for
    while (n) n--; // expected-error {{must be a 'for' statement}}
#pragma omp for
    for (i = 1; i < n; i *= 2) continue; // expected-error {{must add a fixed amount}}
#pragma omp for collapse(2)
    for (i = 0; i < n; i++)
        for (int j = 0; j < i; j++) continue; // expected-error {{is not supported}}
#pragma omp for
    for (i = 0; i < n; i++) {
        if (p[i]) break; // expected-error {{'break' cannot leave}}
#pragma omp barrier      // expected-error {{cannot be closely nested in '#pragma omp for'}}
    }
#pragma omp atomic
    n = i + 1; // expected-error {{no form that '#pragma omp atomic update' takes}}
out:
    return 0;
}
