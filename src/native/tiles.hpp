// Sets of cells as bits, in tiles of 16 x 16.
//
// A word is one column of a band of 16 rows, with the top row in its lowest bit. A tile is 16 words
// in a row, so the compiler makes one or two vector instructions of a loop over it. Empty tiles
// surround the grid: nothing needs a bounds check.
#pragma once

#include <algorithm>
#include <bitset>

#include "grid.hpp"
#include "memory.hpp"

namespace fire_escape {

using Word = uint16_t;
constexpr int TILE = 16;

struct Tiling {
    int bands, across, count;  // `across` and `count` include the empty tiles

    explicit Tiling(const Grid& grid)
        : bands((grid.rows + TILE - 1) / TILE),
          // An odd number, or the tiles of a column would compete for the same lines of the cache.
          across(((grid.columns + TILE - 1) / TILE + 1) | 1),
          count((bands + 2) * across + 1) {}

    int word(Cell cell) const { return ((cell.row / TILE + 1) * across + 1) * TILE + cell.column; }
    static Word bit(Cell cell) { return Word(1 << cell.row % TILE); }
    Cell corner(int tile) const {
        return {((tile - 1) / across - 1) * TILE, (tile - 1) % across * TILE};
    }
};

// Several sets of cells, all empty at first.
class Planes {
   public:
    Planes(const Tiling& tiling, int planes)
        : words_(size_t(tiling.count) * TILE),
          memory_(new_field<Word>((tiling.count * planes + 1) * TILE)) {
        const size_t skip = -reinterpret_cast<uintptr_t>(memory_.get()) % (TILE * sizeof(Word));
        first_ = memory_.get() + skip / sizeof(Word);
        std::fill_n(first_, words_ * size_t(planes), Word{0});
    }

    Word* operator[](int plane) const { return first_ + words_ * size_t(plane); }

   private:
    size_t words_;
    Field<Word> memory_;
    Word* first_;
};

// Four columns of a tile.
inline uint64_t quarter(const Word* tile, int index) {
    uint64_t bits;
    std::memcpy(&bits, tile + 4 * index, sizeof bits);
    return bits;
}

inline int count_cells(const Word* tile) {
    size_t count = 0;
    for (int i = 0; i < 4; i++) count += std::bitset<64>(quarter(tile, i)).count();
    return int(count);
}

inline bool overlap(const Word* a, const Word* b) {
    uint64_t both = 0;
    for (int i = 0; i < 4; i++) both |= quarter(a, i) & quarter(b, i);
    return both != 0;
}

// Sorts 16 rows of bytes into the cells that are not `closed`, and those that are `chosen`.
WIDE_VECTORS inline void pack_band(const uint8_t* __restrict rows, size_t stride, int columns,
                                   uint8_t closed, uint8_t chosen, Word* __restrict open_cells,
                                   Word* __restrict chosen_cells) {
    for (int column = 0; column < columns; column++) {
        uint8_t shut[2] = {}, picked[2] = {};
        for (int half = 0; half < 2; half++)
            for (int row = 7; row >= 0; row--) {
                const uint8_t byte = rows[size_t(8 * half + row) * stride + size_t(column)];
                shut[half] = uint8_t(shut[half] + shut[half] + (byte == closed));
                picked[half] = uint8_t(picked[half] + picked[half] + (byte == chosen));
            }
        const Word open = Word(~(shut[0] | shut[1] << 8)), mine = Word(picked[0] | picked[1] << 8);
        open_cells[column] = open & ~mine;
        chosen_cells[column] = open & mine;
    }
}

// One row of a band, as bytes that are 0 or 1.
WIDE_VECTORS inline void unpack_row(const Word* __restrict band, Word bit, int columns,
                                    uint8_t* __restrict row) {
    for (int column = 0; column < columns; column++) row[column] = Word(band[column] & bit) != 0;
}

}  // namespace fire_escape
