// The steps of the timed model: their ways, and how long they take on each kind of ground.
#pragma once

#include <array>
#include <cstddef>
#include <limits>

namespace fire_escape {

constexpr double NEVER = std::numeric_limits<double>::infinity();
constexpr double NOWHERE = std::numeric_limits<double>::quiet_NaN();

// Times within a relative 1e-9 tie, and the fire wins: a cell is safe before this time.
inline double safe_until(double arrival) { return arrival * (1 - 1e-9); }

// The four straight ways come first, and each lies beside its opposite. Lengths are in cells.
constexpr int DOWN[] = {-1, 1, 0, 0, -1, 1, -1, 1}, RIGHT[] = {0, 0, -1, 1, -1, 1, 1, -1};
constexpr double DIAGONAL = 1.4142135623730951;
constexpr double LENGTH[] = {1, 1, 1, 1, DIAGONAL, DIAGONAL, DIAGONAL, DIAGONAL};
constexpr int STRAIGHT_WAYS = 0x0F, EIGHT_WAYS = 0xFF;  // a set of ways has a bit for each
constexpr int opposite(int way) { return way ^ 1; }

// The members of each set of ways.
struct WayList {
    std::array<int, 8> ways;
    int count;
};
constexpr auto WAYS_IN = [] {
    std::array<WayList, 256> lists{};
    for (size_t set = 0; set < 256; set++)
        for (int way = 0; way < 8; way++)
            if (set >> way & 1) lists[set].ways[size_t(lists[set].count++)] = way;
    return lists;
}();

// The set of ways from `at` whose item passes a test. It has no branches.
template <class Item, class Test>
unsigned ways_where(const Item* at, ptrdiff_t width, Test test) {
    unsigned ways = 0;
    for (int way = 7; way >= 0; way--)
        ways = 2 * ways + test(at[DOWN[way] * width + RIGHT[way]], way);
    return ways;
}

// A ground gives a step's effort: the number of straight steps at the usual speed that take as
// long.
struct EvenGround {
    double effort(int, int way, int) const { return LENGTH[way]; }
    double effort_at_best(int, int way) const { return LENGTH[way]; }
    double effort_off_the_edge(int) const { return 1; }
    double least_effort() const { return 1; }
};

struct Terrain {
    const double* speeds;
    double fastest;

    double effort(int at, int way, int next) const {
        return LENGTH[way] * (0.5 / speeds[at] + 0.5 / speeds[next]);
    }
    double effort_at_best(int at, int way) const {
        return LENGTH[way] * (0.5 / speeds[at] + 0.5 / fastest);
    }
    double effort_off_the_edge(int at) const { return 1 / speeds[at]; }
    double least_effort() const { return 1 / fastest; }
};

}  // namespace fire_escape
