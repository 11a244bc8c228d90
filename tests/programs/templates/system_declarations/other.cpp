int exported();
extern "C" int other_name();

int from_other_unit() { return exported() * 10 + other_name(); }
