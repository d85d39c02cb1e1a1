// expect: AC
// The 63 cards fit in one 64-bit word, nine bits a suit. The lowest bit left must start a
// strip, and a shift grows that strip: by 1 for the next rank, by 9 for the next suit.

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <string>

using Cards = std::uint64_t;

constexpr int RANKS = 9;
constexpr int NO_SPLIT = -1;
constexpr Cards RANK_ONE = 0001'001'001'001'001'001'001;  // octal: three digits a suit

int best_score(Cards cards) {
    if (cards == 0) return 0;
    const Cards first = cards & -cards;
    int best = NO_SPLIT;
    for (int step : {1, RANKS}) {
        // A story must not run on from rank 9 into the next suit.
        const Cards usable = step == 1 ? cards & ~RANK_ONE : cards;
        Cards strip = first;
        int added = 0;
        for (Cards next = first << step; next & usable; next <<= step) {
            strip |= next;
            ++added;
            const int rest = best_score(cards & ~strip);
            if (rest != NO_SPLIT) best = std::max(best, added * added + rest);
        }
    }
    return best;
}

int main() {
    for (std::string line; std::getline(std::cin, line);) {
        Cards cards = 0;
        for (std::size_t i = 0; i + 1 < line.size(); i += 3) {
            cards |= Cards{1} << ((line[i] - 'A') * RANKS + (line[i + 1] - '1'));
        }
        const int best = best_score(cards);
        std::cout << (best == NO_SPLIT ? "-" : std::to_string(best)) << '\n';
    }
}
