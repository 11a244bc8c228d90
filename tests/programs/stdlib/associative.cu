// The ordered and the hashed containers, with node handles and other allocators.
#include <cstdio>
#include <map>
#include <memory_resource>
#include <scoped_allocator>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

struct Point {
    int x, y;
    friend bool operator==(const Point &a, const Point &b) { return a.x == b.x && a.y == b.y; }
};

template <> struct std::hash<Point> {
    size_t operator()(const Point &point) const noexcept { return hash<int>{}(point.x) * 31 + point.y; }
};

static int allocations;

template <class T> struct Counting {
    using value_type = T;
    Counting() = default;
    template <class U> Counting(const Counting<U> &) {}
    T *allocate(size_t count) { return ++allocations, std::allocator<T>().allocate(count); }
    void deallocate(T *memory, size_t count) { std::allocator<T>().deallocate(memory, count); }
    template <class U> bool operator==(const Counting<U> &) const { return true; }
    template <class U> bool operator!=(const Counting<U> &) const { return false; }
};

static void ordered() {
    std::map<std::string, std::vector<int>, std::less<>> index{{"one", {1}}, {"two", {2, 2}}};
    index["three"].assign(3, 3);
    index.try_emplace("four", 4, 4);
    index.insert_or_assign("one", std::vector<int>{});
    auto node = index.extract("two");
    node.key() = "deux";
    index.insert(std::move(node));
    for (const auto &[name, items] : index) std::printf("%s %zu\n", name.c_str(), items.size());
    std::printf("found %d %zu\n", index.find("four")->second[1], index.count("two"));
    std::multimap<int, char> letters{{2, 'b'}, {1, 'a'}, {2, 'c'}};
    for (auto [item, end] = letters.equal_range(2); item != end; ++item) std::putchar(item->second);
    std::set<std::pair<int, int>> pairs{{2, 1}, {1, 5}, {1, 2}};
    std::multiset<int, std::greater<int>> bag{1, 4, 4, 2};
    std::printf(" %d %d %d\n", pairs.begin()->second, pairs.emplace(1, 5).second, *std::next(bag.begin(), 2));
}

static void hashed() {
    std::unordered_map<std::string, int> counts;
    for (const char *word : {"a", "rose", "is", "a", "rose"}) ++counts[word];
    for (int i = 0; i < 100; i++) counts.emplace(std::to_string(i), i);
    counts.erase("is");
    auto copy = counts;
    std::printf("%zu %d %d %d\n", counts.size(), counts.at("rose"), copy["42"], copy == counts);
    std::unordered_set<Point> points{{1, 2}, {3, 4}, {1, 2}};
    std::unordered_multimap<int, Point> groups{{1, {0, 0}}, {1, {5, 5}}};
    std::printf("%zu %zu %zu\n", points.size(), points.count({3, 4}), groups.count(1));
}

int main() {
    ordered();
    hashed();
    using Row = std::vector<int, Counting<int>>;
    std::vector<Row, std::scoped_allocator_adaptor<Counting<Row>>> rows;
    rows.emplace_back(3, 7);
    std::printf("%d allocations, %d\n", allocations, rows[0][2]);
    char room[1024];
    std::pmr::monotonic_buffer_resource pool(room, sizeof room);
    std::pmr::map<int, std::pmr::string> names(&pool);
    names[1] = "a string that is too long to be stored in place";
    std::printf("in the pool %d\n", names[1].data() >= room && names[1].data() < room + sizeof room);
}
