// Conversions between 128-bit integers and floating types, for the GPU. Part of stand_in.cu.
#pragma once

typedef unsigned long long Word;
typedef unsigned __int128 Wide;

// The leading 64 bits round as the whole does, if the last of them tells of any that were dropped.
template <class Real> PRIVATE Real from_wide(Wide x) {
    Word high = (Word)(x >> 64);
    if (!high) return (Real)(Word)x;
    int shift = 64 - __builtin_clzll(high);
    Word leading = (Word)(x >> shift) | (x << (128 - shift) != 0);
    return (Real)leading * (Real)(1ULL << (shift - 1)) * 2;
}

template <class Real> PRIVATE Real from_signed_wide(__int128 x) {
    Real magnitude = from_wide<Real>(x < 0 ? -(Wide)x : x);
    return x < 0 ? -magnitude : magnitude;
}

PUBLIC float NAME(uint128_to_float)(Wide x) { return from_wide<float>(x); }
PUBLIC double NAME(uint128_to_double)(Wide x) { return from_wide<double>(x); }
PUBLIC float NAME(int128_to_float)(__int128 x) { return from_signed_wide<float>(x); }
PUBLIC double NAME(int128_to_double)(__int128 x) { return from_signed_wide<double>(x); }

// These saturate, and make the top bit of a NaN, as the instructions for 64 bits do.
PUBLIC Wide NAME(double_to_uint128)(double x) {
    if (x != x) return (Wide)1 << 127;
    if (x >= 0x1p128) return ~(Wide)0;
    Word high = (Word)(x * 0x1p-64);
    return (Wide)high << 64 | (Word)(x - (double)high * 0x1p64);
}

PUBLIC __int128 NAME(double_to_int128)(double x) {
    const Wide top = (Wide)1 << 127;
    if (!(fabs(x) < 0x1p127)) return (__int128)(x > 0 ? top - 1 : top);
    __int128 magnitude = (__int128)NAME(double_to_uint128)(fabs(x));
    return x < 0 ? -magnitude : magnitude;
}
