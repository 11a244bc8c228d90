// NVIDIA's GPU architectures.
#pragma once

typedef struct Architecture {
    int number;   // 75 for sm_75
    char variant; // 'a' for sm_90a, 'f' for sm_100f, or 0
} Architecture;

enum { DEFAULT_ARCHITECTURE = 75, GPU_WARP_SIZE = 32 };

typedef struct ArchitectureFacts {
    int number;
    int ptx_version; // the first that has it, as 78 for 7.8, or the oldest that we write
    const char *variants;
    int specific_shared_limit; // of static shared memory in its `a` variant, in KiB
} ArchitectureFacts;

// From the oldest to the newest, and then a zero.
extern const ArchitectureFacts known_architectures[];

// The newest that is no newer than `number`, whose PTX such a GPU runs; the oldest if there is none.
const ArchitectureFacts *architecture_nearest(int number);
// The PTX version that the architecture and its variant need.
int architecture_ptx_version(Architecture architecture);
// The bytes of static shared memory that a kernel may have.
unsigned architecture_shared_limit(Architecture architecture);
// Orders by number, and then from the plain architecture to the most specific variant.
int architecture_compare(Architecture left, Architecture right);
