// What the blocks of a cluster do together, and what a grid says to those that depend on it.
#include "decode.h"

namespace {

void arrive_in_cluster(Warp &warp, Mask lanes) {
    if (Mask again = lanes & warp.owing)
        throw Failure{ILLEGAL_INSTRUCTION, "arrives twice without a wait", __builtin_ctz(again)};
    warp.arrived |= lanes, warp.owing |= lanes;
    warp.resume(lanes);
    warp.block.cluster.has_arrivals = true;
    warp.block.cluster.try_release();
}

void wait_in_cluster(Warp &warp, Mask lanes) {
    if (Mask early = lanes & ~warp.owing)
        throw Failure{ILLEGAL_INSTRUCTION, "waits without having arrived", __builtin_ctz(early)};
    warp.owing &= ~lanes;
    warp.held |= lanes & warp.arrived;
    warp.resume(lanes & ~warp.arrived);
}

Action cluster_barrier(Decoder &d) {
    d.ignore({"release", "relaxed", "acquire"});
    const Collective what{d.take("aligned"),
                          d.choose({"arrive", "wait"}) ? wait_in_cluster : arrive_in_cluster};
    if (what.aligned) return collective(d, {}, std::nullopt, what);
    return [=](Warp &warp, Mask lanes) {
        u64 members[32];
        std::fill_n(members, 32, lanes);
        warp.wait(lanes, what, members);
    };
}

// mapa and getctarank
Action convert_remote(Decoder &d, bool maps) {
    u64 window = d.space() == Space::Generic ? SHARED_WINDOW : 0;
    d.type();
    return [=, to = d.slot(0), from = d.slot(1), target = maps ? d.slot(2) : SINK](Warp &warp, Mask lanes) {
        for_lanes(lanes, [&](int lane) {
            u64 address = warp.row(from)[lane];
            auto [rank, own] = split_remote_address(warp.block, address);
            if (window && address >> 32 != window >> 32)
                warp.row(to)[lane] = JUNK_WORD;
            else
                warp.row(to)[lane] =
                    maps ? window + remote_address(warp.block, warp.row(target)[lane], own) : rank;
        });
    };
}

} // namespace

Action decode_cluster(Decoder &d) {
    if (d.opcode == "barrier" && d.take("cluster")) return cluster_barrier(d);
    if (d.opcode == "mapa" || d.opcode == "getctarank") return convert_remote(d, d.opcode == "mapa");
    // A grid starts only once those before it have ended.
    if (d.opcode == "griddepcontrol" && d.choose({"launch_dependents", "wait"}) >= 0)
        return [](Warp &, Mask) {};
    return {};
}
