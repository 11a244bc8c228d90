// A device function of relocatable code that takes a cooperative group.
#include <cooperative_groups.h>
__device__ int rank_in(const cooperative_groups::thread_block &block) { return block.thread_rank(); }
