// The last straight legs of the ways to some corners, and the steps that stretch them.
#pragma once

#include <cmath>

#include "grid.hpp"
#include "steps.hpp"

namespace fire_escape {

// A leg's rows and columns are in half cells, and its length in cells.
inline double leg_length(int down, int right) {
    return std::sqrt(double(down) * down + double(right) * right) / 2;
}

// Each array has one item a corner, so that the roots are taken several at a time.
struct Legs {
    static constexpr size_t MOST = 64;

    // One that is not allowed stays on its corner, where it gains nothing.
    struct Steps {
        double distance[MOST];
        int offset[MOST], down[MOST], right[MOST];
    };

    double distance[MOST];
    int down[MOST], right[MOST], allowed[MOST];

    // The rest is worked out from those: first the distance at which the leg began.
    double before[MOST];
    Steps straight, diagonal;  // the nearest of each kind to the leg's direction
    int along[MOST];           // the ways within 45 degrees: those two, and on a tie a third
    int others[MOST];          // the ways to try beside those two

    // Conditions are masks of all ones here, since a branch would rule vectors out.
    WIDE_VECTORS void stretch(size_t count, int width) {
        for (size_t i = 0; i < count; i++) {
            const int y = down[i], x = right[i], tall = std::abs(y), wide = std::abs(x);
            const int up = -(y < 0), left = -(x < 0), steep = -(tall >= wide);
            const int vertical = NORTHWARD ^ (~up & (NORTHWARD ^ SOUTHWARD));
            const int level = WESTWARD ^ (~left & (WESTWARD ^ EASTWARD));
            const int axis = ((vertical & steep) | (level & ~steep)) & STRAIGHT_WAYS;
            const int slant = vertical & level;
            along[i] = axis | slant | (level & STRAIGHT_WAYS & -(tall == wide)) |
                       (level & -(y == 0)) | (vertical & -(x == 0));
            // In the open, only straight steps begin a new leg.
            const int bends = STRAIGHT_WAYS | -(allowed[i] != EIGHT_WAYS);
            others[i] = allowed[i] & (along[i] | bends) & ~(axis | slant);
            before[i] = distance[i] - leg_length(y, x);
            const auto step = [&](Steps& steps, int way, int rows, int columns) {
                steps.offset[i] = (rows * width + columns) & -((allowed[i] & way) != 0);
                steps.down[i] = y + 2 * rows, steps.right[i] = x + 2 * columns;
                steps.distance[i] = before[i] + leg_length(y + 2 * rows, x + 2 * columns);
            };
            step(straight, axis, (up | 1) & steep, (left | 1) & ~steep);
            step(diagonal, slant, up | 1, left | 1);
        }
    }

   private:
    static constexpr int NORTHWARD = 0x51, SOUTHWARD = 0xA2, WESTWARD = 0x94, EASTWARD = 0x68;
};

}  // namespace fire_escape
