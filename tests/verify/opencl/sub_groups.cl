#define OF_SIZE(size) __attribute__((intel_reqd_sub_group_size(size)))

uint lane(void) { return get_sub_group_local_id(); }
uint indifferent(void) { return 1; }

OF_SIZE(8) kernel void narrow(global uint *out) { *out = lane() + indifferent(); }
OF_SIZE(32) kernel void apart(global uint *out) { *out = indifferent(); }
OF_SIZE(16) kernel void wide(global uint *out) { *out = lane(); } // expected-error {{'wide' has sub-groups of 16, but 'lane' of 8}}
