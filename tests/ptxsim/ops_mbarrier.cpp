// mbarrier objects. A state is a copy of the object from before the arrival.
#include "decode.h"

namespace {

struct Mbarrier {
    u64 expected : 20, pending : 20, is_odd : 1, unset : 2; // junk has a bit in the last
    i64 transactions : 21;

    void advance(u32 arrivals, int lane) {
        if (arrivals > pending) throw Failure{LAUNCH_FAILED, "more arrive than the mbarrier expects", lane};
        pending -= arrivals;
        if (!pending && !transactions) pending = expected, is_odd ^= 1;
    }
};

// `visit` gives the lane's result.
Action on_mbarrier(Decoder &d, size_t position, bool initialises,
                   const std::function<u64(Warp &, int lane, Mbarrier &)> &visit,
                   std::optional<Space> space = {}) {
    Address at = d.address(position, space ? *space : d.space());
    return [=, to = position == 1 ? d.slot(0) : SINK, recent = (Region *)nullptr](Warp &warp,
                                                                                  Mask lanes) mutable {
        bool changed = false;
        for_lanes(lanes, [&](int lane) {
            auto &object =
                *(Mbarrier *)warp.locate(lane, at.space, at.of(warp, lane), 8, Access::Atomic, recent);
            if (object.unset && !initialises)
                throw Failure{LAUNCH_FAILED, "the mbarrier isn't initialised", lane};
            u64 before = bit_cast<u64>(object);
            warp.row(to)[lane] = visit(warp, lane, object);
            changed |= bit_cast<u64>(object) != before;
        });
        warp.polled(changed);
    };
}

Action arrive_on(Decoder &d, bool drops) {
    bool expects = d.take("expect_tx"), must_not_complete = d.take("noComplete");
    return on_mbarrier(
        d, 1, false,
        [=, given = d.count() > 2 ? d.slot(2) : d.literal(1)](Warp &warp, int lane, Mbarrier &object) {
            const Mbarrier before = object;
            u32 number = warp.row(given)[lane], count = expects ? 1 : number;
            if (expects) object.transactions += number;
            if (drops) object.expected -= count;
            object.advance(count, lane);
            if (must_not_complete && object.is_odd != before.is_odd)
                throw Failure{LAUNCH_FAILED, "the phase completes", lane};
            return bit_cast<u64>(before);
        });
}

Action arrive_after_copies(Decoder &d) {
    d.ignore({"async", "arrive", "b64"});
    return on_mbarrier(d, 0, false, [counts = d.take("noinc")](Warp &warp, int lane, Mbarrier &object) {
        for (const Warp::AsyncCopy &copy : std::exchange(warp.async_copies[lane], {}))
            memcpy(copy.to, copy.bytes, copy.size);
        if (counts) object.advance(1, lane);
        return 0;
    });
}

// st.async and red.async
Action write_and_complete(Decoder &d) {
    const std::string &text = d.statement->text;
    Space space = text.find("shared::cluster") == text.npos ? Space::Generic : Space::Cluster;
    i64 size = (text.find("64") == text.npos ? 4 : 8) * std::max<size_t>(d.operand(1).items.size(), 1);
    Action write = decode_memory(d), complete = on_mbarrier(
                                         d, 2, false,
                                         [=](Warp &, int lane, Mbarrier &object) {
                                             object.transactions -= size;
                                             object.advance(0, lane);
                                             return 0;
                                         },
                                         space);
    return [=](Warp &warp, Mask lanes) { write(warp, lanes), complete(warp, lanes); };
}

} // namespace

Action decode_mbarrier(Decoder &d) {
    if ((d.opcode == "st" || d.opcode == "red") && d.take("async") && d.take("mbarrier::complete_tx::bytes"))
        return write_and_complete(d);
    if (d.opcode == "cp" && d.take("mbarrier")) return arrive_after_copies(d);
    if (d.opcode != "mbarrier") return {};
    d.ignore({"b64", "acquire", "release", "relaxed", "cta", "cluster"});
    if (int drops = d.choose({"arrive", "arrive_drop"}); drops >= 0) return arrive_on(d, drops);
    if (d.take("pending_count"))
        return lanewise(d, U64, [](u64 state) -> u64 { return bit_cast<Mbarrier>(state).pending; });
    if (d.choose({"test_wait", "try_wait"}) >= 0)
        return on_mbarrier(
            d, 1, false,
            [by_parity = d.take("parity"), given = d.slot(2)](Warp &warp, int lane, Mbarrier &object) {
                u64 phase = warp.row(given)[lane];
                return object.is_odd != (by_parity ? phase & 1 : bit_cast<Mbarrier>(phase).is_odd);
            });
    enum { INIT, INVAL, EXPECT, COMPLETE };
    int kind = d.choose({"init", "inval", "expect_tx", "complete_tx"});
    if (kind < 0) throw Unknown{};
    return on_mbarrier(d, 0, kind == INIT,
                       [=, given = kind == INVAL ? SINK : d.slot(1)](Warp &warp, int lane, Mbarrier &object) {
                           i64 count = u32(warp.row(given)[lane]);
                           if (kind == INIT || kind == INVAL)
                               object = {u64(count), u64(count), 0, kind == INVAL, 0};
                           else
                               object.transactions += kind == EXPECT ? count : -count,
                                   object.advance(0, lane);
                           return 0;
                       });
}
