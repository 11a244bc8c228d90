// The video instructions, but for vmad.
#include "decode.h"

namespace {

enum VideoOperation { V_ADD, V_SUB, V_AVRG, V_ABSDIFF, V_MIN, V_MAX, V_SHL, V_SHR, V_SET };

struct Video {
    int operation, comparison = 0;
    bool saturates, wraps;
    Type to = U32, left, right;
    Slot slots[4];
    std::string selectors[4]; // without the dot

    i64 compute(i64 x, i64 y, unsigned bits) const {
        unsigned count = wraps ? y & 31 : std::min<u64>(y, 32);
        const bool relations[] = {x == y, x != y, x<y, x <= y, x> y, x >= y};
        const i64 answers[] = {x + y,
                               x - y,
                               (x + y + (x + y >= 0)) >> 1,
                               std::abs(x - y),
                               std::min(x, y),
                               std::max(x, y),
                               i64(u64(x) << count << 30) >> 30,
                               x >> count,
                               relations[comparison]};
        i64 high = low_bits(bits - to.is_signed()), low = to.is_signed() ? -high - 1 : 0;
        return saturates ? std::clamp(answers[operation], low, high) : answers[operation];
    }
};

i64 part_of(Type type, u64 word, int index, int bits) {
    type.bits = bits;
    return type.extend(word >> index * bits);
}

u64 with_part(u64 word, int index, int bits, u64 part) {
    return (word & ~(low_bits(bits) << index * bits)) | (part & low_bits(bits)) << index * bits;
}

u64 scalar_video(const Video &v, int secondary, u64 a, u64 b, u64 c) {
    auto bits = [&](int i) { return v.selectors[i].empty() ? 32 : v.selectors[i][0] == 'h' ? 16 : 8; };
    auto index = [&](int i) { return v.selectors[i].empty() ? 0 : v.selectors[i][1] - '0'; };
    i64 x = v.compute(part_of(v.left, a, index(1), bits(1)), part_of(v.right, b, index(2), bits(2)), bits(0));
    i64 y = v.to.extend(c);
    return secondary < 0    ? with_part(c, index(0), bits(0), x)
           : secondary == 0 ? x + y
           : secondary == 1 ? std::min(x, y)
                            : std::max(x, y);
}

u64 simd_video(const Video &v, int count, bool sums, u64 a, u64 b, u64 c) {
    u64 both = b << 32 | u32(a);
    for (int i = 0, bits = 32 / count; i < count; i++) {
        auto index = [&](int which) {
            return v.selectors[which].empty() ? (which - 1) * count + i
                                              : v.selectors[which].at(count - i) - '0';
        };
        if (!v.selectors[0].empty() && v.selectors[0].find('0' + i) == std::string::npos) continue;
        i64 x =
            v.compute(part_of(v.left, both, index(1), bits), part_of(v.right, both, index(2), bits), bits);
        c = sums ? c + x : with_part(c, i, bits, x);
    }
    return c;
}

} // namespace

Action decode_video(Decoder &d) {
    static const std::vector<std::string> names = {"vadd", "vsub", "vavrg", "vabsdiff", "vmin",
                                                   "vmax", "vshl", "vshr",  "vset"};
    int count = d.opcode.back() == '4' ? 4 : d.opcode.back() == '2' ? 2 : 1;
    Video v;
    v.operation = std::find(names.begin(), names.end(), d.opcode.substr(0, d.opcode.size() - (count > 1))) -
                  names.begin();
    if (v.operation > V_SET) return {};
    if (v.operation == V_SET)
        v.comparison = std::max(0, d.choose({"eq", "ne", "lt", "le", "gt", "ge"}));
    else
        v.to = d.type();
    v.left = d.type(), v.right = d.type();
    v.saturates = d.take("sat"), v.wraps = d.choose({"clamp", "wrap"}) == 1;
    for (size_t i = 0; i < 4; i++) {
        Operand operand = i < d.count() ? d.operand(i) : Operand{};
        if (size_t dot = operand.name.find('.'); dot != std::string::npos)
            v.selectors[i] = operand.name.substr(dot + 1), operand.name.erase(dot);
        v.slots[i] = d.slot(operand, U32);
    }
    return [=, secondary = d.choose({"add", "min", "max"})](Warp &warp, Mask lanes) {
        for_lanes(lanes, [&](int lane) {
            u64 a = warp.row(v.slots[1])[lane], b = warp.row(v.slots[2])[lane],
                c = warp.row(v.slots[3])[lane];
            warp.row(v.slots[0])[lane] = count == 1 ? scalar_video(v, secondary, a, b, c)
                                                    : simd_video(v, count, secondary == 0, a, b, c);
        });
    };
}
