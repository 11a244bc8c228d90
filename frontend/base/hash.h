// Hashes that are quick, and the same in every run.
#pragma once

#include <stdint.h>
#include <string.h>

static inline uint64_t hash_mix(uint64_t hash, uint64_t value) {
    unsigned __int128 product = (unsigned __int128)(hash ^ value ^ 0x2D358DCCAA6C78A5U) * 0x9E3779B97F4A7C15U;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static inline uint64_t hash_bytes(const char *bytes, size_t length) {
    uint64_t hash = length << 56, word = 0;
    if (length >= 8) {
        for (size_t i = 0; i + 8 < length; i += 8) {
            memcpy(&word, bytes + i, 8);
            hash = hash_mix(hash, word);
        }
        memcpy(&word, bytes + length - 8, 8);
    } else if (length >= 4) {
        uint32_t first, last;
        memcpy(&first, bytes, 4);
        memcpy(&last, bytes + length - 4, 4);
        word = (uint64_t)first << 32 | last;
    } else if (length) {
        word = (uint8_t)bytes[0] << 16 | (uint8_t)bytes[length / 2] << 8 | (uint8_t)bytes[length - 1];
    }
    return hash_mix(hash, word);
}
