// The front end takes a host's facts from its record, and not from the machine that it runs on.
#include "frontend/preprocessor/preprocessor.h"
#include "sema/sema.h"

#include <setjmp.h>

#include <cmocka.h>

static const char source[] =
    "#if L'\\xffffffff' < 0 || defined __x86_64__ || !defined __aarch64__ || "
    "__has_builtin(__builtin_cpu_is)\n"
    "#error\n"
    "#endif\n"
    "#define CHECK(condition) _Static_assert(condition, #condition);\n"
    "CHECK(L'\\xffffffff' > 0 && +L'a' - 'b' > 0 && __WCHAR_MAX__ == 0xffffffff && __WCHAR_MIN__ == 0)\n"
    "CHECK(__LDBL_MANT_DIG__ == 113 && 1 + __LDBL_EPSILON__ > 1 && 1 + __LDBL_EPSILON__ / 2 == 1)\n"
    "CHECK(0.1L == 0.1Q && 1 / 3.0L == 1 / 3.0Q && __builtin_sqrtl(2) == "
    "0x1.6a09e667f3bcc908b2fb1366ea95p0Q)\n"
    "CHECK(__builtin_isinf(__LDBL_MAX__ + 0x1p16271L) && !__builtin_isnormal(__LDBL_DENORM_MIN__))\n"
    "__builtin_va_list list;\n"
    "CHECK(sizeof list == 32)\n";

static void check_other_machine(Dialect dialect) {
    dialect.machine = &machine_aarch64;
    Unit *unit = unit_create(&dialect);
    FileStore files;
    file_store_init(&files);
    file_store_provide(&files, "input", source);
    sema_analyze(
        unit,
        preprocess(unit, &(PreprocessOptions){.files = &files, .has_builtin = sema_has_builtin}, "input"));
    Text messages = {.arena = unit->arena};
    list_each(diagnostic, unit->diagnostics->log) diagnostic_render(unit, &diagnostic, false, &messages);
    assert_string_equal(text_string(&messages), "");
    unit_destroy(unit);
    file_store_release(&files);
}

static void other_machine(void **state) {
    (void)state;
    check_other_machine((Dialect){.standard = 2017});
    check_other_machine((Dialect){.cplusplus = true, .standard = 2017});
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(other_machine)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
