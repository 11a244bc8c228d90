// Groups of threads that can wait for each other: the grid, a cluster, the block, tiles and sets of lanes.
#ifndef _COOPERATIVE_GROUPS_H_
#define _COOPERATIVE_GROUPS_H_

#if defined(__cplusplus) && defined(__CUDACC__)

#include <cuda_runtime.h>

#define __MINICC_MEMBER __device__ __forceinline__

__device__ void __minicc_sync_grid() __asm__("device.grid_barrier");
__device__ int __minicc_is_cooperative() __asm__("device.is_cooperative");

namespace cooperative_groups {
// libcu++ declares some of these classes ahead, in this namespace.
// Objects with version 1 of the image know these names without this namespace.
namespace __attribute__((minicc_unmangled)) __v1 {
    namespace __detail {

    __MINICC_INLINE unsigned __block_size() { return blockDim.x * blockDim.y * blockDim.z; }
    __MINICC_INLINE unsigned __block_rank() {
        return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    }
    __MINICC_INLINE unsigned long long __block_count() {
        return (unsigned long long)gridDim.x * gridDim.y * gridDim.z;
    }
    __MINICC_INLINE unsigned long long __block_number() {
        return ((unsigned long long)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
#if __MINICC_SINCE(900)
#define _CG_HAS_CLUSTER_GROUP
    __MINICC_INLINE unsigned __blocks_in_cluster() { return __clusterSizeInBlocks(); }
    __MINICC_INLINE unsigned __rank_in_cluster() { return __clusterRelativeBlockRank(); }
    __MINICC_INLINE void __sync_cluster() { __cluster_barrier_arrive(), __cluster_barrier_wait(); }
#else
    __MINICC_INLINE unsigned __blocks_in_cluster() { return 1; }
    __MINICC_INLINE unsigned __rank_in_cluster() { return 0; }
    __MINICC_INLINE void __sync_cluster() { __barrier_sync(0); }
#endif
    __MINICC_INLINE unsigned __rank_among(unsigned __lanes) {
        return __popc(__lanes & ((1U << __minicc_lane()) - 1));
    }

    // How often each warp has met the other of its tile of 64.
    __MINICC_INLINE volatile unsigned char *__meetings() {
        __shared__ unsigned char __counts[32];
        return __counts;
    }

    __MINICC_INLINE void __sync_two_warps() {
        __syncwarp();
        if (__minicc_lane() == 0) {
            unsigned __warp = __block_rank() / 32;
            unsigned char __before = __meetings()[__warp];
            __threadfence_block();
            __meetings()[__warp] = __before + 1;
            while (__meetings()[__warp ^ 1] == __before) {
            }
            __threadfence_block();
        }
        __syncwarp();
    }

    // Tiles of several warps nest like a binary tree. Each has the barrier that its middle's position names.
    // Of these there are 15, which leaves none for the tiles of 64 in a large block.
    __MINICC_INLINE unsigned __threads_per_barrier() { return __block_size() > 512 ? 64 : 32; }

    __MINICC_INLINE void __sync_warps(unsigned __size) {
        if (__size > __threads_per_barrier())
            __barrier_sync_count((__block_rank() / __size * __size + __size / 2) / __threads_per_barrier(),
                                 __size);
        else
            __sync_two_warps();
    }

    // All of a group's threads partition it together, and its earlier tiles may still be counting.
    template <class _Parent> __MINICC_INLINE void __prepare_tiles_of_64(const _Parent &__parent) {
        if (__threads_per_barrier() < 64 || __parent.size() == 64) return;
        __parent.sync();
        if (__minicc_lane() == 0) __meetings()[__block_rank() / 32] = 0;
        __parent.sync();
    }

    } // namespace __detail

    // Any group, for functions that work with whichever they get.
    class thread_group {
      public:
        enum __kind_type { __lanes, __warps, __block, __cluster, __grid };
        __kind_type __kind;
        unsigned __mask, __size; // the mask only for __lanes; no size for the block and above

        __MINICC_MEMBER thread_group(__kind_type __kind, unsigned __mask = 0, unsigned __size = 0)
            : __kind(__kind), __mask(__mask), __size(__size) {}

        __MINICC_MEMBER unsigned long long num_threads() const {
            if (__kind < __block) return __size;
            if (__kind == __cluster) return __detail::__block_size() * __detail::__blocks_in_cluster();
            return __detail::__block_size() * (__kind == __grid ? __detail::__block_count() : 1);
        }
        __MINICC_MEMBER unsigned long long size() const { return num_threads(); }
        __MINICC_MEMBER unsigned long long thread_rank() const {
            if (__kind == __lanes) return __detail::__rank_among(__mask);
            if (__kind == __warps) return __detail::__block_rank() % __size;
            if (__kind == __cluster)
                return __detail::__block_rank() + __detail::__rank_in_cluster() * __detail::__block_size();
            return __detail::__block_rank() +
                   (__kind == __grid ? __detail::__block_number() * __detail::__block_size() : 0);
        }
        __MINICC_MEMBER void sync() const {
            if (__kind == __lanes)
                __syncwarp(__mask);
            else if (__kind == __warps)
                __detail::__sync_warps(__size);
            else if (__kind == __block)
                __barrier_sync(0);
            else if (__kind == __cluster)
                __detail::__sync_cluster();
            else
                __minicc_sync_grid();
        }
    };

    class thread_block : public thread_group {
      public:
        __MINICC_MEMBER thread_block() : thread_group(__block) {}
        static __MINICC_MEMBER void sync() { __syncthreads(); }
        static __MINICC_MEMBER unsigned thread_rank() { return __detail::__block_rank(); }
        static __MINICC_MEMBER unsigned num_threads() { return __detail::__block_size(); }
        static __MINICC_MEMBER unsigned size() { return num_threads(); }
        static __MINICC_MEMBER dim3 group_index() { return blockIdx; }
        static __MINICC_MEMBER dim3 thread_index() { return threadIdx; }
        static __MINICC_MEMBER dim3 dim_threads() { return blockDim; }
        static __MINICC_MEMBER dim3 group_dim() { return blockDim; }
    };

    class grid_group : public thread_group {
      public:
        __MINICC_MEMBER grid_group() : thread_group(__grid) {}
        static __MINICC_MEMBER bool is_valid() { return __minicc_is_cooperative(); }
        static __MINICC_MEMBER void sync() { __minicc_sync_grid(); }
        static __MINICC_MEMBER unsigned long long num_blocks() { return __detail::__block_count(); }
        static __MINICC_MEMBER unsigned long long block_rank() { return __detail::__block_number(); }
        static __MINICC_MEMBER unsigned long long num_threads() {
            return num_blocks() * thread_block::size();
        }
        static __MINICC_MEMBER unsigned long long size() { return num_threads(); }
        static __MINICC_MEMBER unsigned long long thread_rank() {
            return block_rank() * thread_block::size() + thread_block::thread_rank();
        }
        static __MINICC_MEMBER dim3 block_index() { return blockIdx; }
        static __MINICC_MEMBER dim3 dim_blocks() { return gridDim; }
        static __MINICC_MEMBER dim3 group_dim() { return gridDim; }
        static __MINICC_MEMBER dim3 dim_threads() {
            return dim3(gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z);
        }
        static __MINICC_MEMBER dim3 thread_index() {
            return dim3(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                        blockIdx.z * blockDim.z + threadIdx.z);
        }
#ifdef _CG_HAS_CLUSTER_GROUP
        static __MINICC_MEMBER dim3 dim_clusters() { return __clusterGridDimInClusters(); }
        static __MINICC_MEMBER dim3 cluster_index() { return __clusterIdx(); }
        static __MINICC_MEMBER unsigned long long num_clusters() {
            return num_blocks() / __clusterSizeInBlocks();
        }
        static __MINICC_MEMBER unsigned long long cluster_rank() {
            dim3 __index = cluster_index(), __count = dim_clusters();
            return ((unsigned long long)__index.z * __count.y + __index.y) * __count.x + __index.x;
        }
#endif
    };

#ifdef _CG_HAS_CLUSTER_GROUP
    class cluster_group : public thread_group {
      public:
        struct arrival_token {};

        __MINICC_MEMBER cluster_group() : thread_group(__cluster) {}
        static __MINICC_MEMBER void sync() { __detail::__sync_cluster(); }
        static __MINICC_MEMBER arrival_token barrier_arrive() {
            return __cluster_barrier_arrive(), arrival_token();
        }
        static __MINICC_MEMBER void barrier_wait() { __cluster_barrier_wait(); }
        static __MINICC_MEMBER void barrier_wait(arrival_token &&) { __cluster_barrier_wait(); }
        static __MINICC_MEMBER unsigned query_shared_rank(const void *__address) {
            return __cluster_query_shared_rank(__address);
        }
        template <class _T> static __MINICC_MEMBER _T *map_shared_rank(_T *__address, int __rank) {
            return (_T *)__cluster_map_shared_rank((const void *)__address, __rank);
        }
        static __MINICC_MEMBER dim3 block_index() { return __clusterRelativeBlockIdx(); }
        static __MINICC_MEMBER unsigned block_rank() { return __clusterRelativeBlockRank(); }
        static __MINICC_MEMBER dim3 dim_blocks() { return __clusterDim(); }
        static __MINICC_MEMBER unsigned num_blocks() { return __clusterSizeInBlocks(); }
        static __MINICC_MEMBER unsigned num_threads() { return num_blocks() * thread_block::size(); }
        static __MINICC_MEMBER unsigned size() { return num_threads(); }
        static __MINICC_MEMBER unsigned thread_rank() {
            return block_rank() * thread_block::size() + thread_block::thread_rank();
        }
        static __MINICC_MEMBER dim3 dim_threads() {
            dim3 __blocks = dim_blocks();
            return dim3(__blocks.x * blockDim.x, __blocks.y * blockDim.y, __blocks.z * blockDim.z);
        }
        static __MINICC_MEMBER dim3 thread_index() {
            dim3 __block = block_index();
            return dim3(__block.x * blockDim.x + threadIdx.x, __block.y * blockDim.y + threadIdx.y,
                        __block.z * blockDim.z + threadIdx.z);
        }
    };

    __MINICC_INLINE cluster_group this_cluster() { return cluster_group(); }
#endif

    namespace __detail {

    // One of the parts that a larger group was cut into.
    class __part : public thread_group {
      public:
        unsigned __number, __count;

        __MINICC_MEMBER __part(thread_group __group, unsigned __number, unsigned __count)
            : thread_group(__group), __number(__number), __count(__count) {}
        __MINICC_MEMBER unsigned meta_group_rank() const { return __number; }
        __MINICC_MEMBER unsigned meta_group_size() const { return __count; }
    };

    // A part within one warp.
    class __lane_set : public __part {
      public:
        __MINICC_MEMBER __lane_set(unsigned __mask, unsigned __size, unsigned __number, unsigned __count)
            : __part(thread_group(__lanes, __mask, __size), __number, __count) {}
        __MINICC_MEMBER void sync() const { __syncwarp(__mask); }
        __MINICC_MEMBER int any(int __vote) const { return __any_sync(__mask, __vote); }
        __MINICC_MEMBER int all(int __vote) const { return __all_sync(__mask, __vote); }
    };

    template <unsigned _Size, bool = (_Size > 32)> class __tile : public __lane_set {
        static __MINICC_MEMBER unsigned __first_lane() { return __minicc_lane() & ~(_Size - 1); }

      public:
        __MINICC_MEMBER __tile(unsigned __number, unsigned __count)
            : __lane_set(_Size == 32 ? ~0U : ~0U >> (32 - _Size) << __first_lane(), _Size, __number,
                         __count) {}
        static __MINICC_MEMBER unsigned thread_rank() { return __minicc_lane() & (_Size - 1); }
        template <class _T> __MINICC_MEMBER _T shfl(_T __value, int __rank) const {
            return __shfl_sync(__mask, __value, __rank, _Size);
        }
        template <class _T> __MINICC_MEMBER _T shfl_up(_T __value, unsigned __distance) const {
            return __shfl_up_sync(__mask, __value, __distance, _Size);
        }
        template <class _T> __MINICC_MEMBER _T shfl_down(_T __value, unsigned __distance) const {
            return __shfl_down_sync(__mask, __value, __distance, _Size);
        }
        template <class _T> __MINICC_MEMBER _T shfl_xor(_T __value, unsigned __bits) const {
            return __shfl_xor_sync(__mask, __value, __bits, _Size);
        }
        __MINICC_MEMBER unsigned ballot(int __vote) const {
            return (__ballot_sync(__mask, __vote) & __mask) >> __first_lane();
        }
        template <class _T> __MINICC_MEMBER unsigned match_any(_T __value) const {
            return __match_any_sync(__mask, __value) >> __first_lane();
        }
        template <class _T> __MINICC_MEMBER unsigned match_all(_T __value, int &__agree) const {
            return __match_all_sync(__mask, __value, &__agree) >> __first_lane();
        }
    };

    // A place in shared memory for each warp of a block.
    template <class _T> __MINICC_INLINE _T *__warp_slots() {
        __shared__ __align__(16) char __bytes[32 * sizeof(_T)];
        return (_T *)__bytes;
    }

    template <unsigned _Size> class __tile<_Size, true> : public __part {
      public:
        __MINICC_MEMBER __tile(unsigned __number, unsigned __count)
            : __part(thread_group(__warps, 0, _Size), __number, __count) {}
        static __MINICC_MEMBER unsigned thread_rank() { return __block_rank() & (_Size - 1); }
        static __MINICC_MEMBER void sync() { __sync_warps(_Size); }

        // Combines, in order, the values that the last lanes of the tile's first warps give.
        template <class _T, class _Operation>
        static __MINICC_MEMBER _T __fold_warps(_T __value, unsigned __warp_count, _Operation __operation) {
            _T *__slots = __warp_slots<_T>() + (__block_rank() - thread_rank()) / 32;
            if (__minicc_lane() == 31) __slots[thread_rank() / 32] = __value;
            sync();
            __value = __slots[0];
            for (unsigned __i = 1; __i < __warp_count; __i++) __value = __operation(__value, __slots[__i]);
            sync();
            return __value;
        }
        template <class _T> static __MINICC_MEMBER _T shfl(_T __value, unsigned __rank) {
            _T *__slot = __warp_slots<_T>() + (__block_rank() - thread_rank()) / 32;
            if (thread_rank() == __rank % _Size) *__slot = __value;
            sync();
            __value = *__slot;
            sync();
            return __value;
        }
        static __MINICC_MEMBER int any(int __vote) {
            return __fold_warps(__any_sync(~0U, __vote), _Size / 32,
                                [](int __a, int __b) { return __a | __b; });
        }
        static __MINICC_MEMBER int all(int __vote) { return !any(!__vote); }
    };

    } // namespace __detail

    template <unsigned _Size, class _Parent = void>
    class thread_block_tile : public thread_block_tile<_Size> {
      public:
        __MINICC_MEMBER thread_block_tile(unsigned __number, unsigned __count)
            : thread_block_tile<_Size>(__number, __count) {}
    };

    template <unsigned _Size> class thread_block_tile<_Size, void> : public __detail::__tile<_Size> {
        static_assert(_Size && _Size <= 512 && !(_Size & (_Size - 1)),
                      "a tile's size is a power of two, up to 512");

      public:
        __MINICC_MEMBER thread_block_tile(unsigned __number, unsigned __count)
            : __detail::__tile<_Size>(__number, __count) {}
        static __MINICC_MEMBER constexpr unsigned num_threads() { return _Size; }
        static __MINICC_MEMBER constexpr unsigned size() { return _Size; }
    };

    // Any set of a warp's lanes, ranked in their order.
    class coalesced_group : public __detail::__lane_set {
        // From a bit for each lane to a bit for each rank.
        __MINICC_MEMBER unsigned __by_rank(unsigned __set) const {
            unsigned __ranks = 0;
            for (unsigned __rest = __mask, __bit = 1; __rest; __rest &= __rest - 1, __bit <<= 1)
                if (__set & __rest & -__rest) __ranks |= __bit;
            return __ranks;
        }

      public:
        __MINICC_MEMBER explicit coalesced_group(unsigned __mask, unsigned __number = 0, unsigned __count = 1)
            : __lane_set(__mask, __popc(__mask), __number, __count) {}
        __MINICC_MEMBER unsigned num_threads() const { return __size; }
        __MINICC_MEMBER unsigned size() const { return __size; }
        __MINICC_MEMBER unsigned thread_rank() const { return __detail::__rank_among(__mask); }
        template <class _T> __MINICC_MEMBER _T shfl(_T __value, unsigned __rank) const {
            unsigned __lane = __mask == ~0U ? __rank
                              : __rank == 0 ? __ffs(__mask) - 1
                                            : __fns(__mask, 0, __rank % __size + 1);
            return __shfl_sync(__mask, __value, __lane);
        }
        template <class _T> __MINICC_MEMBER _T shfl_up(_T __value, unsigned __distance) const {
            return shfl(__value, thread_rank() - (__distance <= thread_rank() ? __distance : 0));
        }
        template <class _T> __MINICC_MEMBER _T shfl_down(_T __value, unsigned __distance) const {
            return shfl(__value, thread_rank() + (__distance < __size - thread_rank() ? __distance : 0));
        }
        __MINICC_MEMBER unsigned ballot(int __vote) const { return __by_rank(__ballot_sync(__mask, __vote)); }
        template <class _T> __MINICC_MEMBER unsigned match_any(_T __value) const {
            return __by_rank(__match_any_sync(__mask, __value));
        }
        template <class _T> __MINICC_MEMBER unsigned match_all(_T __value, int &__agree) const {
            return __by_rank(__match_all_sync(__mask, __value, &__agree));
        }
    };

    // Tiles of several warps keep their own shared memory, so this only has to exist.
    template <unsigned _MaxBlockSize = 1024> struct block_tile_memory {};

    __MINICC_INLINE thread_block this_thread_block() { return thread_block(); }
    template <unsigned _Size> __MINICC_INLINE thread_block this_thread_block(block_tile_memory<_Size> &) {
        return thread_block();
    }
    __MINICC_INLINE grid_group this_grid() { return grid_group(); }
    __MINICC_INLINE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }
    __MINICC_INLINE thread_block_tile<1> this_thread() {
        return thread_block_tile<1>(__detail::__block_rank(), __detail::__block_size());
    }

    template <unsigned _Size, class _Parent>
    __MINICC_INLINE thread_block_tile<_Size, _Parent> tiled_partition(const _Parent &__parent) {
        if (_Size == 64) __detail::__prepare_tiles_of_64(__parent);
        return thread_block_tile<_Size, _Parent>(__parent.thread_rank() / _Size,
                                                 (__parent.size() + _Size - 1) / _Size);
    }

    __MINICC_INLINE coalesced_group tiled_partition(const thread_group &__parent, unsigned __size) {
        if (!__size || __size > 32 || (__size & (__size - 1))) __trap();
        unsigned __lanes = __parent.__mask,
                 __in_warp = __detail::__block_size() - (__detail::__block_rank() & ~31U);
        if (__parent.__kind != thread_group::__lanes) __lanes = __in_warp < 32 ? (1U << __in_warp) - 1 : ~0U;
        unsigned __first = __detail::__rank_among(__lanes) & -__size, __mask = 0;
        for (unsigned __rank = 0; __lanes; __lanes &= __lanes - 1, __rank++)
            if (__rank - __first < __size) __mask |= __lanes & -__lanes;
        return coalesced_group(__mask, __parent.thread_rank() / __size,
                               (__parent.size() + __size - 1) / __size);
    }

    // The parts are numbered in the order of their first lanes.
    template <class _Label>
    __MINICC_INLINE coalesced_group labeled_partition(const __detail::__lane_set &__parent, _Label __label) {
        unsigned __mask = __match_any_sync(__parent.__mask, __label);
        unsigned __leaders =
            __ballot_sync(__parent.__mask, __detail::__rank_among(__mask) == 0) & __parent.__mask;
        return coalesced_group(__mask, __popc(__leaders & ((__mask & -__mask) - 1)), __popc(__leaders));
    }

    __MINICC_INLINE coalesced_group binary_partition(const __detail::__lane_set &__parent, bool __label) {
        unsigned __chosen = __ballot_sync(__parent.__mask, __label);
        return coalesced_group(__parent.__mask & (__label ? __chosen : ~__chosen), __label, 2);
    }

    template <class _Group> __MINICC_INLINE void sync(const _Group &__group) { __group.sync(); }
    template <class _Group> __MINICC_INLINE void synchronize(const _Group &__group) { __group.sync(); }
    template <class _Group>
    __MINICC_INLINE auto thread_rank(const _Group &__group) -> decltype(__group.thread_rank()) {
        return __group.thread_rank();
    }
    template <class _Group>
    __MINICC_INLINE auto group_size(const _Group &__group) -> decltype(__group.size()) {
        return __group.size();
    }

    template <class _Group, class _Function, class... _Arguments>
    __MINICC_INLINE void invoke_one(const _Group &__group, _Function &&__function,
                                    _Arguments &&...__arguments) {
        if (__group.thread_rank() == 0) __function(static_cast<_Arguments &&>(__arguments)...);
    }

    template <class _Group, class _Function, class... _Arguments>
    __MINICC_INLINE auto invoke_one_broadcast(const _Group &__group, _Function &&__function,
                                              _Arguments &&...__arguments)
        -> decltype(__function(static_cast<_Arguments &&>(__arguments)...)) {
        decltype(__function(static_cast<_Arguments &&>(__arguments)...)) __result{};
        if (__group.thread_rank() == 0) __result = __function(static_cast<_Arguments &&>(__arguments)...);
        return __group.shfl(__result, 0);
    }

} // namespace __v1
using namespace __v1;
} // namespace cooperative_groups

#endif
#endif
