// Sizes, alignments and offsets under the Itanium ABI. The expected output is g++'s.
#include <cstdio>
#include <cstring>

struct Empty {};
struct AlsoEmpty : Empty {};
struct Plain {
    int a;
    char z;
};
struct Built {
    Built() {}
    int a;
    char z;
};
struct Dynamic {
    virtual void f() {}
    char z;
};
struct NearlyEmpty {
    virtual void g() {}
};

struct KeepsPadding : Plain {
    char z;
};
struct ReusesPadding : Built {
    char z;
};
struct Collides : Empty {
    Empty first;
    char z;
};
struct CollidesInArray : Empty {
    AlsoEmpty cells[2];
    char z;
};
struct OtherEmpty : Empty {};
struct TwoEmpties : AlsoEmpty, OtherEmpty {
    char z;
};
struct LatePrimary : Built, Dynamic {
    char z;
};
struct VirtualPrimary : virtual NearlyEmpty {
    char z;
};
struct Left : virtual Built {
    char z;
};
struct Right : virtual Built, virtual Empty {
    short z;
};
struct Diamond : Left, Right {
    char z;
};
struct Rival : virtual NearlyEmpty {
    int z;
};
struct SharedPrimary : VirtualPrimary, Rival {
    char z;
};
struct alignas(32) Wide : Empty {
    char z;
};
struct AfterWide : Dynamic, virtual Wide {
    char z;
};
struct Overlapping {
    [[no_unique_address]] Empty a;
    [[no_unique_address]] Built b;
    char z;
};
struct EndsInPadding {
    [[no_unique_address]] Built member;
};
struct FillsMember : EndsInPadding {
    char z;
};
struct Straddles {
    char a;
    int b : 25;
    long c : 40;
    short : 0;
    char z;
};
struct Unnamed {
    char a;
    long : 3;
    char z;
};
struct __attribute__((packed)) Packed {
    char a;
    int b : 30;
    long c;
    char z;
};
struct Aligned {
    char a;
    alignas(16) char b;
    int c __attribute__((packed));
    char z;
};
#pragma pack(push, 2)
struct Pragma {
    char a;
    double b;
    int c : 20, d : 20;
    char z;
};
#pragma pack(pop)
struct Mixed {
    char a;
    long double b;
    void (Plain::*c)();
    _Complex float d;
    __int128 e;
    char z;
};
union Union {
    char a[5];
    int b : 9;
    short z;
};
struct ZeroLength {
    char z;
    double tail[0];
};

template <class T, class... Bases> static void show(const char *name) {
    static T object;
    auto offset = [](const void *part) {
        return static_cast<const char *>(part) - reinterpret_cast<const char *>(&object);
    };
    std::printf("%s: size %zu, alignment %zu, z at %td", name, sizeof(T), alignof(T), offset(&object.z));
    (std::printf(", base at %td", offset(static_cast<Bases *>(&object))), ...);
    std::puts("");
}
#define SHOW(...) show<__VA_ARGS__>(#__VA_ARGS__)

template <class T, class Set> static void show_bits(Set set) {
    T object;
    unsigned char bytes[sizeof object];
    std::memset(&object, 0, sizeof object);
    set(object);
    std::memcpy(bytes, &object, sizeof object);
    for (unsigned char byte : bytes) std::printf("%02x", byte);
    std::puts("");
}

int main() {
    SHOW(KeepsPadding);
    SHOW(ReusesPadding);
    SHOW(Collides, Empty);
    SHOW(CollidesInArray);
    SHOW(TwoEmpties, AlsoEmpty, OtherEmpty);
    SHOW(LatePrimary, Built, Dynamic);
    SHOW(VirtualPrimary, NearlyEmpty);
    SHOW(Diamond, Left, Right, Built, Empty);
    SHOW(SharedPrimary, Rival, NearlyEmpty);
    SHOW(AfterWide, Wide);
    SHOW(Overlapping);
    SHOW(FillsMember);
    SHOW(Straddles);
#ifdef __aarch64__
    static_assert(sizeof(Unnamed) == 8 && alignof(Unnamed) == 8 && __builtin_offsetof(Unnamed, z) == 2);
#else
    static_assert(sizeof(Unnamed) == 3 && alignof(Unnamed) == 1 && __builtin_offsetof(Unnamed, z) == 2);
#endif
    SHOW(Packed);
    SHOW(Aligned);
    SHOW(Pragma);
    SHOW(Mixed);
    SHOW(Union);
    SHOW(ZeroLength);
    show_bits<Straddles>([](auto &object) { object.b = -1, object.c = 0x123456789; });
    show_bits<Packed>([](auto &object) { object.b = -1; });
    show_bits<Pragma>([](auto &object) { object.c = 0x12345, object.d = -1; });
}
