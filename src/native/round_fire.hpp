// A fire that takes the straight way where there is one, and bends at the corners of walls.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "grid.hpp"
#include "legs.hpp"
#include "memory.hpp"
#include "steps.hpp"

namespace fire_escape {

// The search runs on the cells' corners, since shortest ways bend only there. Each corner knows
// the last leg of its way: the straight line from a fire's centre, or from the last bend. A step
// within 45 degrees of that leg stretches it, and any other step begins a new one.
class RoundFire {
   public:
    explicit RoundFire(const Grid& grid)
        : grid_(grid),
          width_(grid.columns + 1),
          corners_((grid.rows + 1) * width_, width_, {NOWHERE, 0, 0}),
          notes_(new_field<uint8_t>((grid.rows + 1) * width_)) {
        std::vector<uint8_t> above(size_t(width_) + 1), below(above);
        for (int row = 0; row <= grid.rows; row++, above.swap(below)) {
            below.assign(below.size(), 0);
            if (row < grid.rows)
                std::transform(grid.row(row), grid.row(row) + grid.columns, below.begin() + 1,
                               [wall = grid.wall](uint8_t cell) { return cell != wall; });
            note_row(above.data(), below.data(), row * width_);
        }
    }

    // Fills in each cell's time, with NaN on walls.
    void spread(double step, double* out) {
        for_each_fire(grid_, [&](Cell fire) {
            for (const int down : {0, 1})
                for (const int right : {0, 1}) {
                    const int at = (fire.row + down) * width_ + fire.column + right;
                    if (corners_[at].distance != NEVER) continue;
                    corners_[at] = {DIAGONAL / 2, 2 * down - 1, 2 * right - 1};
                    bucket_of(DIAGONAL / 2).push_back(at);
                }
            return true;
        });
        search();
        std::vector<double> upper(size_t(width_), 0), lower(upper);
        for (int c = 0; c < width_; c++) upper[size_t(c)] = corners_[c].before();
        for (int row = 0; row < grid_.rows; row++, upper.swap(lower)) {
            double* const line = out + row * grid_.columns;
            if (draw_to_centres(row, upper.data(), lower.data(), line)) mend_near_fires(row, line);
            for (int c = 0; c < grid_.columns; c++) line[c] *= HASTE * step;
        }
        for_each_fire(grid_, [&](Cell fire) {
            out[fire.row * grid_.columns + fire.column] = 0;
            return true;
        });
    }

   private:
    // The whole distance in cells, and the last leg.
    struct Corner {
        double distance;
        int down, right;

        double before() const { return distance - leg_length(down, right); }
    };

    // A corner keeps one leg, so a slightly better one can slip by between two corners. The haste
    // makes up for that, except near a fire.
    static constexpr double HASTE = 0.985, MOST_SLIP = 0.3;
    static constexpr double NEAR = 14.01;      // off 14, where rounding would decide
    static constexpr double LEAST_GAIN = 0.7;  // of a step that stretches a leg
    static constexpr double ROUNDING = 1e-6;
    // A note has a bit for the floor on each side of a corner. An open one may still get nearer.
    static constexpr uint8_t NW = 1, NE = 2, SW = 4, SE = 8, FLOORS = 15, OPEN = 128;

    // The ways that each set of floors allows.
    static constexpr auto WAYS = [] {
        constexpr uint8_t needs[] = {NW | NE, SW | SE, NW | SW, NE | SE, NW, SE, NE, SW};
        std::array<uint8_t, 16> ways{};
        for (size_t floors = 0; floors < 16; floors++)
            for (int way = 0; way < 8; way++)
                if (floors & needs[way]) ways[floors] |= uint8_t(1 << way);
        return ways;
    }();

    // Where two walls meet at a point, nothing passes. NaN refuses every offer.
    static constexpr auto UNREACHED = [] {
        std::array<Corner, 16> corners{};
        for (size_t floors = 0; floors < 16; floors++)
            corners[floors].distance = floors == (NW | SE) || floors == (NE | SW) ? NOWHERE : NEVER;
        return corners;
    }();

    void note_row(const uint8_t* above, const uint8_t* below, int first) {
        const int width = width_;
        uint8_t* const notes = &notes_[first];
        for (int c = 0; c < width; c++)
            notes[c] = uint8_t(above[c] * NW | above[c + 1] * NE | below[c] * SW |
                               below[c + 1] * SE | OPEN);
        std::transform(notes, notes + width, &corners_[first],
                       [](uint8_t note) { return UNREACHED[note & FLOORS]; });
    }

    std::vector<int>& bucket_of(double distance) {
        return buckets_[size_t(int64_t(distance * (1 / LEAST_GAIN))) % buckets_.size()];
    }

    // The corners of one bucket cannot improve each other.
    void search() {
        std::vector<int> batch;
        for (size_t turn = 0, idle = 0; idle < buckets_.size(); turn++) {
            batch.clear();
            batch.swap(buckets_[turn % buckets_.size()]);
            const size_t fresh = close_all(batch);
            idle = fresh ? 0 : idle + 1;
            for (size_t first = 0; first < fresh; first += Legs::MOST)
                pass_on(&batch[first], std::min(Legs::MOST, fresh - first));
        }
    }

    // Moves the open corners to the front, each once, and returns their number.
    size_t close_all(std::vector<int>& batch) {
        uint8_t* const notes = notes_.get();
        size_t count = 0;
        for (const int at : batch) {
            batch[count] = at;
            count += notes[at] / OPEN;
            notes[at] &= FLOORS;
        }
        return count;
    }

    // As in `Course::sweep`, each stage makes a list for the next.
    void pass_on(const int* places, size_t count) {
        Corner* const corners = &corners_[0];
        const int width = width_;
        Legs legs;
        for (size_t i = 0; i < count; i++) {
            const Corner& corner = corners[places[i]];
            fetch_around(&corner, width);
            legs.distance[i] = corner.distance, legs.allowed[i] = WAYS[notes_[places[i]]];
            legs.down[i] = corner.down, legs.right[i] = corner.right;
        }
        legs.stretch(count, width);

        int others[8 * Legs::MOST];  // 8 times a place in `legs`, and a way
        size_t listed = 0;
        for (size_t i = 0; i < count; i++) {
            const auto is_far = [&](const Corner& next, int way) {
                return legs.distance[i] + (LENGTH[way] + ROUNDING / 2) < next.distance;
            };
            legs.others[i] &= legs.along[i] | int(ways_where(corners + places[i], width, is_far));
        }
        for (size_t i = 0; i < count; i++) {
            const WayList& list = WAYS_IN[size_t(legs.others[i])];
            for (size_t k = 0; k < 8; k++) others[listed + k] = 8 * int(i) + list.ways[k];
            listed += size_t(list.count);
        }

        int gainers[8 * Legs::MOST + 2];
        double keys[8 * Legs::MOST + 2];
        size_t gained = 0;
        // An offer that is refused goes to the margin, at -1, which spares a branch.
        const auto offer = [&](int at, Corner corner) {
            const bool gains = corner.distance + ROUNDING < corners[at].distance;
            corners[at | (gains - 1)] = corner;
            gainers[gained] = at, keys[gained] = corner.distance;
            gained += gains;
        };
        for (size_t i = 0; i < count; i++)
            for (const Legs::Steps* s : {&legs.straight, &legs.diagonal})
                offer(places[i] + s->offset[i], {s->distance[i], s->down[i], s->right[i]});
        for (size_t k = 0; k < listed; k++) {
            const int i = others[k] >> 3, way = others[k] & 7, stretches = legs.along[i] >> way & 1;
            const int down = 2 * DOWN[way] + stretches * legs.down[i];
            const int right = 2 * RIGHT[way] + stretches * legs.right[i];
            const double before[] = {legs.distance[i], legs.before[i]};
            offer(places[i] + DOWN[way] * width + RIGHT[way],
                  {before[stretches] + leg_length(down, right), down, right});
        }
        for (size_t k = 0; k < gained; k++) bucket_of(keys[k]).push_back(gainers[k]);
    }

    // The best of the legs of each cell's four corners, drawn to its centre instead. `upper` has
    // the `before` of the corners on top, and `lower` gets the others'. Says if a fire is near.
    WIDE_VECTORS bool draw_to_centres(int row, const double* upper, double* __restrict lower,
                                      double* __restrict out) const {
        const Corner *top = &corners_[row * width_], *bottom = top + width_;
        const uint8_t *const cells = grid_.row(row), wall = grid_.wall;
        const int columns = grid_.columns;
        for (int c = 0; c <= columns; c++) lower[c] = bottom[c].before();
        int near = 0;
        for (int c = 0; c < columns; c++) {
            double least = NEVER;
            const auto draw = [&](double before, const Corner& corner, int y, int x) {
                least = std::min(least, before + leg_length(corner.down + y, corner.right + x));
            };
            draw(upper[c], top[c], 1, 1), draw(upper[c + 1], top[c + 1], 1, -1);
            draw(lower[c], bottom[c], -1, 1), draw(lower[c + 1], bottom[c + 1], -1, -1);
            out[c] = least + (cells[c] == wall ? NOWHERE : 0);
            near += out[c] < NEAR;
        }
        return near;
    }

    void mend_near_fires(int row, double* out) const {
        for (int c = 0; c < grid_.columns; c++)
            if (out[c] < NEAR && !has_one_origin({row, c}))
                out[c] = to_a_hidden_fire({row, c}, out[c]);
    }

    bool has_one_origin(Cell cell) const {
        const Corner *top = &corners_[cell.row * width_ + cell.column], *bottom = top + width_;
        const auto shares = [&](const Corner& corner, int down, int right) {
            return corner.down == top->down + down && corner.right == top->right + right;
        };
        return shares(top[1], 0, 2) && shares(bottom[0], 2, 0) && shares(bottom[1], 2, 2);
    }

    // A fire among others can be the nearest to a centre, and to none of its corners.
    double to_a_hidden_fire(Cell cell, double distance) const {
        const int reach = int(distance), last_row = std::min(cell.row + reach, grid_.rows - 1),
                  last_column = std::min(cell.column + reach, grid_.columns - 1);
        double least = distance;
        for (int row = std::max(cell.row - reach, 0); row <= last_row; row++)
            for (int column = std::max(cell.column - reach, 0); column <= last_column; column++) {
                if (grid_.row(row)[column] != grid_.fire) continue;
                const double straight = 2 * leg_length(row - cell.row, column - cell.column);
                if (straight > distance - MOST_SLIP) least = std::min(least, straight);
            }
        return least;
    }

    const Grid& grid_;
    const int width_;
    const PaddedField<Corner> corners_;
    const Field<uint8_t> notes_;
    // A step reaches at most three buckets ahead, so four serve in turn.
    std::array<std::vector<int>, 4> buckets_;
};

}  // namespace fire_escape
