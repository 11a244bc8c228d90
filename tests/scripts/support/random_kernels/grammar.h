// The grammar of random kernels. They have no race and no undefined behaviour, and synchronise as Volta asks.
//
//   $S a block of statements   $s one statement       $v a variable of the thread's own
//   $e an unsigned value       $f a float value       $c a condition
//   $u, $C a value or a condition that is the same in the threads that are here together; $U in the block
//   $~ from here on, fewer threads may be together    $! each may be alone
//   $[ opens a loop            $i the counter of the innermost one
#pragma once

// The threads that share a value, or that get to a statement together.
typedef enum Level { BLOCK, WARP, THREAD } Level;

// A kernel has a few of these, since one warp operation is enough to keep the CPU device from splitting it.
enum Feature {
    BARRIERS = 1,
    WARPS = 2,
    ATOMICS = 4,
    ARRAY = 8,
    CONVERSIONS = 16,
    CALLS = 32,
    COUNTING = 64,
    SOLITARY = 128, // neither barriers nor warps
    // These are of the place, not of the kernel.
    DEEPER = 256,
    MAY_BREAK = 512,
};

// A value's level is the narrowest that it is the same in. A statement's is the narrowest that it may run at.
typedef struct Rule {
    unsigned weight;
    Level level;
    unsigned needs;
    const char *text;
} Rule;

static const Rule values[] = {
    {3, BLOCK, 0, "u"},
    {2, BLOCK, 0, "v"},
    {1, BLOCK, 0, "n"},
    {1, BLOCK, 0, "block"},
    {1, BLOCK, 0, "3u"},
    {1, BLOCK, 0, "41u"},
    {1, BLOCK, 0, "in[2]"},
    {3, BLOCK, 0, "unsigned($i)"},
    {3, WARP, WARPS, "x"},
    {8, THREAD, 0, "$v"},
    {3, THREAD, 0, "t"},
    {1, THREAD, 0, "X"},
    {1, THREAD, 0, "Y"},
    {1, THREAD, 0, "in[t]"},
    {1, THREAD, 0, "*own"},
    {1, THREAD, 0, "pair[0]"},
    {1, THREAD, 0, "pair[1]"},
    {2, THREAD, 0, "unsigned(i0)"},
    {1, THREAD, 0, "unsigned(i1)"},
    {2, THREAD, BARRIERS, "s[t]"},
    {20, BLOCK, DEEPER, "($e + $e)"},
    {8, BLOCK, DEEPER, "($e - $e)"},
    {8, BLOCK, DEEPER, "($e * $e)"},
    {8, BLOCK, DEEPER, "($e ^ $e)"},
    {3, BLOCK, DEEPER, "($e | $e)"},
    {3, BLOCK, DEEPER, "($e >> $e % 32)"},
    {2, BLOCK, DEEPER, "($e << $e % 32)"},
    {2, BLOCK, DEEPER, "($e / ($e | 1))"},
    {2, BLOCK, DEEPER, "unsigned(int($e) / 7)"},
    {2, BLOCK, DEEPER, "unsigned(int($e) % int($e % 9 + 1))"},
    {2, BLOCK, DEEPER, "unsigned(min(int($e), int($e)))"},
    {4, BLOCK, DEEPER, "($c ? $e : $e)"},
    {6, BLOCK, DEEPER, "in[$e % INPUTS]"},
    {12, BLOCK, DEEPER | BARRIERS, "s[$e % n]"},
    {3, BLOCK, DEEPER | BARRIERS, "m[$e % n]"},
    {10, THREAD, DEEPER | ARRAY, "p[$e % 5]"},
    {6, BLOCK, DEEPER | CALLS, "called($e, $e)"},
    {3, BLOCK, DEEPER | CONVERSIONS, "unsigned((signed char)$e)"},
    {3, BLOCK, DEEPER | CONVERSIONS, "unsigned(short($e) * (unsigned char)$e)"},
    {3, BLOCK, DEEPER | CONVERSIONS, "unsigned((long long)int($e) * int($e) >> 17)"},
    {2, THREAD, DEEPER | CONVERSIONS, "unsigned(w >> $e % 64)"},
    {1, BLOCK, DEEPER | CONVERSIONS, "unsigned(__popc($e) + __clz($e) + __ffs($e))"},
    {1, BLOCK, DEEPER | CONVERSIONS, "__brev(__umulhi($e, $e))"},
    {1, BLOCK, DEEPER | CONVERSIONS, "__byte_perm($e, $e, $e & 0x7777)"},
    {1, BLOCK, DEEPER | CONVERSIONS, "__funnelshift_l($e, $e, $e)"},
    {4, BLOCK, DEEPER | CONVERSIONS, "unsigned(int(tame($f)))"},
    {2, BLOCK, DEEPER | CONVERSIONS, "unsigned(fabsf(tame($f)))"},
    {2, BLOCK, DEEPER | CONVERSIONS, "unsigned((long long)(tame($f) * 1e9) >> 3)"},
    {2, BLOCK, DEEPER | CONVERSIONS, "unsigned(__float2int_rn(tame($f) * 4096))"},
    {2, BLOCK, DEEPER | CONVERSIONS, "__float2uint_rd(tame($f) * 8192)"},
    {1, BLOCK, DEEPER | CONVERSIONS, "unsigned(__double2ll_ru($e / 3.0))"},
    {0},
};

static const Rule floats[] = {
    {3, BLOCK, 0, "float($e)"},
    {3, BLOCK, 0, "float(int($e))"},
    {3, BLOCK, 0, "(short($e) * 0.375f)"},
    {1, BLOCK, 0, "__uint2float_rz($e)"},
    {1, THREAD, 0, "float(w)"},
    {4, THREAD, 0, "f"},
    {3, BLOCK, DEEPER, "($f + $f)"},
    {3, BLOCK, DEEPER, "($f * $f)"},
    {2, BLOCK, DEEPER, "($f / ($e % 9 + 1))"},
    {1, BLOCK, DEEPER, "float($f / 3.0 - $f)"},
    {1, BLOCK, DEEPER, "sqrtf(fabsf($f))"},
    {1, BLOCK, DEEPER, "floorf($f)"},
    {1, BLOCK, DEEPER, "fmaf($f, 0.3f, $f)"},
    {0},
};

static const Rule conditions[] = {
    {6, BLOCK, 0, "$e % 3 != 1"},
    {2, BLOCK, 0, "$e % 5 == 1"},
    {2, BLOCK, 0, "int($e) < int($e)"},
    {2, THREAD, 0, "block * n + t < 200"},
    {2, THREAD, 0, "t < $U % 150"},
    {1, BLOCK, CONVERSIONS, "$f < $f"},
    {1, BLOCK, DEEPER, "($c && $c)"},
    {1, BLOCK, DEEPER, "($c || $c)"},
    {0},
};

static const Rule variables[] = {
    {3, THREAD, 0, "a"}, {3, THREAD, 0, "b"}, {3, THREAD, 0, "c"}, {2, THREAD, ARRAY, "p[a % 5]"}, {0},
};

static const Rule statements[] = {
    {10, THREAD, 0, "$v += $e;"},
    {4, THREAD, 0, "$v ^= $e;"},
    {2, THREAD, 0, "$v = $e;"},
    {2, THREAD, 0, "*own += $e;"},
    {1, THREAD, 0, "pair[$e % 2] += $e;"},
    {1, THREAD, 0, "pair[0] = $e; $v += pair[$e % 2]; pair[1] = $e;"},
    {4, BLOCK, 0, "u += $u;"},
    {3, BLOCK, 0, "v ^= $u;"},
    {3, THREAD, CONVERSIONS, "w = w * $e + int($e);"},
    {4, THREAD, CONVERSIONS, "f = tame($f);"},

    // Branches and loops.
    {6, THREAD, DEEPER, "$~if ($C) $S"},
    {4, THREAD, DEEPER, "$~if ($C) $S else $S"},
    {1, THREAD, DEEPER, "$~switch ($u % 5) { case 0: $S break; case 1: $S case 3: $S }"},
    {4, THREAD, DEEPER, "$~$[for ($i = $u % 4; $i; $i--) $S"},
    {4, THREAD, DEEPER, "$~$[for ($i = 0; $i < $u % 5; $i++) $S $v += $i;"},
    {2, THREAD, DEEPER, "$~$[$i = $u % 3; do $S while (++$i < 4 && $C); $v ^= $i;"},
    {3, THREAD, DEEPER, "$!$[for ($i = t; $i < $U % 300; $i += n) $s $v += $i;"},
    {2, THREAD, DEEPER, "$!$[for ($i = X; $i < 200; $i += 41) { $v += in[$i]; $s } $v += $i * 3 + t;"},
    {2, THREAD, DEEPER, "$!$[for ($i = $e % 7; $i < 9; $i++) $s $v += $i;"},
    {6, THREAD, MAY_BREAK, "if ($C) break;"},
    {3, THREAD, MAY_BREAK, "if ($C) continue;"},
    {1, BLOCK, 0, "if ($u % 5 == 2) goto done;"},
    {1, THREAD, SOLITARY, "if ($e % 5 == 2) goto done;"},

    // What other threads read changes only between two barriers.
    {12, BLOCK, BARRIERS, "{ unsigned y = $e; __syncthreads(); s[t] = y; __syncthreads(); }"},
    {3, BLOCK, BARRIERS,
     "{ unsigned y = $e; __syncthreads(); if (y % 3) s[n - 1 - t] += y; __syncthreads(); }"},
    {3, BLOCK, BARRIERS, "__syncthreads(); m[t] = $v; __syncthreads();"},
    {3, BLOCK, BARRIERS, "__syncthreads();"},
    {2, BLOCK, BARRIERS | DEEPER,
     "__syncthreads(); $[for ($i = 16; $i; $i /= 2) { if (t < $i) s[t] += s[t + $i]; __syncthreads(); }"},
    {4, BLOCK, BARRIERS | COUNTING, "u += __syncthreads_count($c);"},
    {2, BLOCK, BARRIERS | COUNTING, "v += !__syncthreads_and($c) + 2 * !__syncthreads_or($c);"},

    // Warps.
    {3, WARP, WARPS, "x += $u;"},
    {4, WARP, WARPS, "$v += __shfl_sync(~0u, $e, $e % 32);"},
    {2, WARP, WARPS, "x ^= __shfl_sync(~0u, $e, $u % 32);"},
    {2, WARP, WARPS, "$v += __shfl_up_sync(~0u, $e, $u % 8, 16);"},
    {2, WARP, WARPS, "w += __shfl_down_sync(~0u, w, $u % 32);"},
    {2, WARP, WARPS, "f = tame(f + __shfl_xor_sync(~0u, f, $u % 8, 8));"},
    {3, WARP, WARPS, "x += __ballot_sync(~0u, $c);"},
    {2, WARP, WARPS, "x += !__any_sync(~0u, $c); x += !__all_sync(~0u, $c);"},
    {1, WARP, WARPS, "$v += __match_any_sync(~0u, $e % 5);"},
    {2, WARP, WARPS, "warp_s[t] = $e; __syncwarp(); $v += warp_s[t ^ $e % 32]; __syncwarp();"},
    {3, WARP, WARPS,
     "{ unsigned y = __ballot_sync(~0u, $c); if (y >> t % 32 & 1) { $v += __shfl_sync(y, $e, __ffs(y) - 1); "
     "$v ^= __ballot_sync(y, $c); } else { $v += __ballot_sync(~y, $c); } }"},

    // Each total has one operation, whose order doesn't matter.
    {2, THREAD, ATOMICS, "atomicAdd(&results->totals[0], $e);"},
    {1, THREAD, ATOMICS, "atomicXor(&results->totals[1], $e);"},
    {1, THREAD, ATOMICS, "atomicMin((int *)&results->totals[2], int($e));"},
    {1, THREAD, ATOMICS, "atomicMax(&results->totals[3], $e);"},
    {1, THREAD, ATOMICS, "{ unsigned y = atomicCAS(own, $e % 2, $e); $v += y; }"},
    {1, THREAD, ATOMICS, "{ unsigned y = atomicInc(own, $e); $v += y; }"},
    {4, THREAD, ATOMICS | BARRIERS, "atomicAdd(&k[$e % 3], $e);"},
    {2, THREAD, ATOMICS | BARRIERS, "atomicOr(&k[3], 1u << $e % 32);"},
    {3, BLOCK, ATOMICS | BARRIERS, "__syncthreads(); u += k[$u % TOTALS]; __syncthreads();"},
    {0},
};
