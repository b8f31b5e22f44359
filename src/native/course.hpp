// A grid as the timed searches see it: the steps that each cell allows, and a search's notes.
#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

#include "bucket_queue.hpp"
#include "grid.hpp"
#include "memory.hpp"
#include "steps.hpp"

namespace fire_escape {

// What a step does for the cell at its end.
struct Gain {
    bool is_better, key_changes;
    double key;
};

// Cells are numbered row by row. The masks, which may be null, have one byte a cell.
class Course {
   public:
    Course(const Grid& grid, bool diagonals, const uint8_t* tight = nullptr)
        : rows(grid.rows), columns(grid.columns), size(int(grid.area())), nodes_(size, columns, 0) {
        for (int way = 0; way < 8; way++) offsets_[way] = DOWN[way] * columns + RIGHT[way];
        link(grid, diagonals, tight);
    }

    const int rows, columns, size;

    int index(Cell cell) const { return cell.row * columns + cell.column; }
    Cell cell(int at) const { return {at / columns, at % columns}; }
    bool stands(int at) const { return nodes_[at] & STANDS; }
    bool is_exit(int at) const { return nodes_[at] & EXIT; }
    bool is_open(int at) const { return nodes_[at] & OPEN; }
    void fetch(int at) const { fetch_soon(&nodes_[at]); }
    size_t ways(int at) const { return nodes_[at] & WAYS; }
    int beside(int at, int way) const { return at + offsets_[way]; }

    // The way from a cell back to the one from which the search came.
    int way_back(int at) const { return (nodes_[at] & WAY_BACK) >> 8; }
    int before(int at) const { return beside(at, way_back(at)); }
    void point(int at, int way) { nodes_[at] = uint16_t((nodes_[at] & ~WAY_BACK) | way << 8); }

    // Of the two cells beside a diagonal step from `at`, the one that burns later.
    int corner(int at, int way, const double* arrival) const {
        const int a = at + DOWN[way] * columns, b = at + RIGHT[way];
        return arrival[a] >= arrival[b] ? a : b;
    }

    // When that corner burns. A straight step gets the later of its two ends, which never binds.
    double gate(int at, int way, const double* arrival) const {
        return std::max(arrival[at + DOWN[way] * columns], arrival[at + RIGHT[way]]);
    }

    // Without a mask, the edge is the exit.
    template <class Visit>
    void mark_exits(const uint8_t* exits, Visit visit) {
        const auto mark = [&](int at) {
            if (!stands(at)) return;
            nodes_[at] |= EXIT;
            visit(at);
        };
        if (exits) {
            constexpr int STRETCH = 256;  // most have no exit, which vectors soon tell
            for (int first = 0; first < size; first += STRETCH) {
                const int end = std::min(first + STRETCH, size);
                if (!std::accumulate(exits + first, exits + end, uint8_t{0},
                                     std::bit_or<uint8_t>()))
                    continue;
                for (int at = first; at < end; at++)
                    if (exits[at]) mark(at);
            }
            return;
        }
        for (int row = 0; row < rows; row++) {
            const int stride = row == 0 || row == rows - 1 ? 1 : std::max(columns - 1, 1);
            for (int column = 0; column < columns; column += stride) mark(index({row, column}));
        }
    }

    // Queues a cell whose key no step may change.
    void start_from(BucketQueue& queue, int at, double key) {
        nodes_[at] = uint16_t((nodes_[at] | PENDING) & ~OPEN);
        queue.push(key, at);
    }

    // Dijkstra's search, a bucket at a time:
    //   settle(at)                  `at` is final. Returns the ways to try from it.
    //   search.take(at, way, next)  Gives `next` the step's value if that is better.
    // Each stage makes a list for the next. Nested loops would mispredict a branch on most cells.
    // `field` is what the search reads around each cell.
    template <class Search, class Item, class Settle>
    void sweep(BucketQueue& queue, Search& search, const Item* field, Settle settle) {
        int steps[8 * CHUNK];  // 8 times a cell, and a way
        for (std::vector<int> batch; queue.take(batch);) {
            const size_t fresh = close_all(batch);
            for (size_t first = 0; first < fresh; first += CHUNK) {
                size_t count = 0;
                for (size_t i = first; i < std::min(first + CHUNK, fresh); i++) {
                    if (i + LOOK_AHEAD < fresh) {
                        const int soon = batch[i + LOOK_AHEAD];
                        fetch_around(field + soon, columns);
                        fetch(soon - columns), fetch(soon + columns);
                    }
                    const int at = batch[i];
                    const WayList& list = WAYS_IN[settle(at)];
                    for (size_t k = 0; k < 8; k++) steps[count + k] = 8 * at + list.ways[k];
                    count += size_t(list.count);
                }
                take_all(queue, search, steps, count);
            }
        }
    }

   private:
    // The parts of a node. An open cell may still get a better key, and a pending one is queued.
    static constexpr uint16_t WAYS = 0xFF, WAY_BACK = 0x700, STANDS = 0x1000, EXIT = 0x2000,
                              PENDING = 0x4000, OPEN = 0x8000;
    static constexpr size_t CHUNK = 64, LOOK_AHEAD = 24;

    // Points each cell that gains to where the step came from, and queues it.
    template <class Search>
    void take_all(BucketQueue& queue, Search& search, int* steps, size_t count) {
        double keys[8 * CHUNK];
        size_t changed[8 * CHUNK], changes = 0;
        for (size_t i = 0; i < count; i++) {
            const int at = steps[i] >> 3, way = steps[i] & 7, next = beside(at, way);
            const Gain gain = search.take(at, way, next);
            const int node = nodes_[next], led = (node & ~WAY_BACK) | opposite(way) << 8 | PENDING;
            nodes_[next] = uint16_t(node ^ ((node ^ led) & -int(gain.is_better)));
            keys[i] = gain.key, steps[i] = next;
            changed[changes] = i;
            changes += gain.is_better & gain.key_changes;
        }
        for (size_t i = 0; i < changes; i++) queue.push(keys[changed[i]], steps[changed[i]]);
    }

    // Moves the pending cells to the front, each once, and returns their number.
    size_t close_all(std::vector<int>& batch) {
        size_t count = 0;
        for (const int at : batch) {
            batch[count] = at;
            count += (nodes_[at] & PENDING) != 0;
            nodes_[at] &= uint16_t(~(PENDING | OPEN));
        }
        return count;
    }

    // A step needs room to stand at its end, and a diagonal one needs floor on both sides too.
    void link(const Grid& grid, bool diagonals, const uint8_t* tight) {
        const ptrdiff_t width = columns, stride = width + 1;
        // Three rows at a time, with a wall round them. Each round brings one in at the bottom.
        std::vector<uint8_t> floor(size_t(3 * stride + 1)), room(floor);
        const uint8_t wall = grid.wall, allowed = diagonals ? EIGHT_WAYS : STRAIGHT_WAYS;
        for (int row = 0; row <= rows; row++) {
            for (auto* lines : {&floor, &room})
                std::fill(std::copy(lines->begin() + stride, lines->end(), lines->begin()),
                          lines->end(), 0);
            if (row < rows) {
                const uint8_t* cells = grid.row(row);
                uint8_t *f = &floor[2 * stride + 1], *r = &room[2 * stride + 1];
                for (ptrdiff_t c = 0; c < width; c++) f[c] = r[c] = cells[c] == wall ? 0 : 0xFF;
                if (tight)
                    for (ptrdiff_t c = 0; c < width; c++) r[c] &= tight[row * width + c] ? 0 : 0xFF;
            }
            if (row > 0)
                link_row(&floor[stride + 1], &room[stride + 1], width, allowed,
                         &nodes_[(row - 1) * width]);
        }
    }

    static void link_row(const uint8_t* floor, const uint8_t* room, ptrdiff_t width,
                         uint8_t allowed, uint16_t* __restrict nodes) {
        for (ptrdiff_t c = 0; c < width; c++) {
            uint8_t ways = 0;
            for (int way = 0; way < 8; way++) {
                const ptrdiff_t down = DOWN[way] * (width + 1), right = RIGHT[way];
                ways |= room[c + down + right] & floor[c + down] & floor[c + right] & 1 << way;
            }
            nodes[c] = uint16_t((ways & allowed) | OPEN | (room[c] << 8 & STANDS));
        }
    }

    const PaddedField<uint16_t> nodes_;
    int offsets_[8];
};

}  // namespace fire_escape
