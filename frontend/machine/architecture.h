// NVIDIA's GPU architectures.
#pragma once

typedef struct Architecture {
    int number;   // 75 for sm_75
    char variant; // 'a' for sm_90a, 'f' for sm_100f, or 0
} Architecture;

enum { DEFAULT_ARCHITECTURE = 75 };

typedef struct ArchitectureFacts {
    int number;
    int ptx_version; // the first that has it, as 78 for 7.8, or the oldest that we write
} ArchitectureFacts;

// From the oldest to the newest, and then a zero.
extern const ArchitectureFacts known_architectures[];

// The newest that is no newer than `number`, whose PTX such a GPU runs; the oldest if there is none.
const ArchitectureFacts *architecture_nearest(int number);
// The PTX version that the architecture and its variant need.
int architecture_ptx_version(Architecture architecture);
// Orders by number, and then from the plain architecture to the most specific variant.
int architecture_compare(Architecture left, Architecture right);
