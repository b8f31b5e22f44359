// All that is joined to some cells, found a stretch of a row at a time.
#pragma once

#include <algorithm>
#include <vector>

#include "grid.hpp"

namespace fire_escape {

// `seeds` has a byte a cell, 1 or 0. So has `out`: 1 on the floor that is joined to a seed.
inline void flood(const Grid& grid, const uint8_t* seeds, uint8_t* out) {
    constexpr uint8_t WET = 1, DRY = 2;  // and 0 is a wall
    const int width = grid.columns;
    const uint8_t wall = grid.wall;
    const auto line = [&](int row) { return out + size_t(row) * size_t(width); };
    for (int row = 0; row < grid.rows; row++)
        std::transform(grid.row(row), grid.row(row) + width, line(row),
                       [wall](uint8_t cell) -> uint8_t { return cell == wall ? 0 : DRY; });
    const auto find = [](const uint8_t* bytes, int from, int to, uint8_t byte) {
        const void* found = std::memchr(bytes + from, byte, size_t(to - from));
        return found ? int(static_cast<const uint8_t*>(found) - bytes) : to;
    };

    std::vector<Cell> waiting;
    const auto flood_from = [&](Cell seed) {
        for (waiting.push_back(seed); !waiting.empty();) {
            const int row = waiting.back().row;
            int left = waiting.back().column;
            waiting.pop_back();
            if (line(row)[left] != DRY) continue;
            const int right = find(line(row), left, width, 0);
            while (left > 0 && line(row)[left - 1]) left--;
            std::fill(line(row) + left, line(row) + right, WET);
            for (const int next : {row - 1, row + 1}) {
                if (next < 0 || next == grid.rows) continue;
                for (int at = left; (at = find(line(next), at, right, DRY)) < right;
                     at = find(line(next), at, right, 0))
                    waiting.push_back({next, at});
            }
        }
    };
    for (int row = 0; row < grid.rows; row++, seeds += width)
        for (int at = 0; (at = find(seeds, at, width, 1)) < width;
             at = find(line(row), at + 1, width, DRY))
            if (line(row)[at] == DRY) flood_from({row, at});
    std::transform(out, line(grid.rows), out, [](uint8_t cell) -> uint8_t { return cell & WET; });
}

}  // namespace fire_escape
