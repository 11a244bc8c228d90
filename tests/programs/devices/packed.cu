// Arithmetic on the halves and bytes of a word, and the fused minima and maxima.
// flags:
// flags: -O2
__global__ void show(unsigned a, unsigned b, int minus_five) {
    printf("%08x %08x %08x %08x\n", __vadd4(a, b), __vaddss4(a, b), __vaddus2(a, b), __vsubus4(a, b));
    printf("%08x %08x %08x %u\n", __vmaxs2(a, b), __vminu4(a, b), __vcmpgts4(a, b), __vsadu4(a, b));
    printf("%08x %08x %08x\n", __vabsss4(a), __vavgu4(a, b), __nv_bswap32(a));
    bool high, low, first;
    unsigned larger = __vibmax_s16x2(a, b, &high, &low);
    int smaller = __vibmin_s32(minus_five, 2, &first);
    printf("%08x %d %d, %d %d\n", larger, high, low, smaller, first);
    printf("%d %d %d %08x\n", __vimax3_s32(minus_five, -7, -9), __viaddmin_s32(minus_five, 2, 1),
           __viaddmin_s32_relu(minus_five, 2, 1), __vimin_s16x2_relu(a, b));
}

int main() {
    show<<<1, 1>>>(0x807f10ff, 0x90010203, -5);
    return cudaDeviceSynchronize();
}
