// What a launch executes, counted for PTXSIM_COUNTS.
#pragma once

#include "syntax.h"

class Meter {
  public:
    // Notes one lane's access, by its address within the space.
    void touch(Space, u64 address, unsigned size);
    // Turns the accesses of one instruction of a warp into transactions.
    void settle() {
        if (has_touches) count_transactions();
    }
    void report(const char *path, const std::string &kernel, u64 instructions) const;

  private:
    std::vector<u64> sectors, shared_words;
    u64 local_bytes = 0;
    bool has_touches = false;
    u64 global = 0, shared = 0, local = 0;

    void count_transactions();
};
