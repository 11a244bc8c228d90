// A transaction is a sector of global memory, a pass over shared memory's banks, or a word of local memory
// for the whole warp. No cache is modelled.
#include "meter.h"

#include <fstream>

constexpr u64 SECTOR_SIZE = 32, WORD_SIZE = 4, BANKS = 32;

static void add_units(std::vector<u64> &units, u64 address, unsigned size, u64 unit_size) {
    for (u64 unit = address / unit_size; unit <= (address + size - 1) / unit_size; unit++)
        if (units.empty() || units.back() != unit) units.push_back(unit);
}

static void keep_distinct(std::vector<u64> &units) {
    if (!std::is_sorted(units.begin(), units.end())) std::sort(units.begin(), units.end());
    units.erase(std::unique(units.begin(), units.end()), units.end());
}

void Meter::touch(Space space, u64 address, unsigned size) {
    if (space == Space::Global) add_units(sectors, address, size, SECTOR_SIZE);
    if (space == Space::Shared) add_units(shared_words, address, size, WORD_SIZE);
    if (space == Space::Local) local_bytes = size;
    has_touches = true;
}

void Meter::count_transactions() {
    keep_distinct(sectors);
    keep_distinct(shared_words);
    u64 words_in_bank[BANKS] = {};
    for (u64 word : shared_words) words_in_bank[word % BANKS]++;
    global += sectors.size();
    shared += *std::max_element(words_in_bank, words_in_bank + BANKS);
    local += (local_bytes + WORD_SIZE - 1) / WORD_SIZE;
    sectors.clear(), shared_words.clear();
    local_bytes = 0, has_touches = false;
}

void Meter::report(const char *path, const std::string &kernel, u64 instructions) const {
    std::ofstream file(path, std::ios::app);
    file << kernel << ' ' << instructions << ' ' << global << ' ' << shared << ' ' << local << '\n';
    if (!file.flush()) unsupported(format("PTXSIM_COUNTS of %s, which can't be written", path));
}
