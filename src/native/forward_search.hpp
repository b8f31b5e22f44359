// The earliest arrivals, of the fire and of the person.
#pragma once

#include "course.hpp"

namespace fire_escape {

// Given a cell's way back and the ways that it allows, those worth going on by. Among walls alone,
// some shortest route takes its diagonal steps as early as it can. So a diagonal step goes on as it
// is or as either half, and a straight one turns only round a corner, to a side that the cell
// before had no diagonal step to.
inline const auto ONWARD = [] {
    std::array<std::array<uint8_t, 256>, 8> onward{};
    const auto bit = [](int down, int right) {
        int way = 0;
        while (way < 8 && (DOWN[way] != down || RIGHT[way] != right)) way++;
        return 1 << way;
    };
    for (size_t back = 0; back < 8; back++)
        for (int ways = 0; ways < 256; ways++) {
            const int down = -DOWN[back], right = -RIGHT[back];
            int wanted = bit(down, right) | bit(down, 0) | bit(0, right);
            for (const int side : {-1, 1}) {
                const int y = side * right, x = side * down;
                if (!(down && right) && !(ways & bit(y - down, x - right)))
                    wanted |= bit(y, x) | bit(y + down, x + right);
            }
            onward[back][size_t(ways)] = uint8_t(wanted & ways);
        }
    return onward;
}();

// Efforts add up in cells and become times at the end, so straight walks gather no rounding.
template <class Ground>
class ForwardSearch {
   public:
    // Without `arrival`, nothing burns.
    ForwardSearch(Course& course, Ground ground, const double* arrival, double* efforts,
                  double delay, double step)
        : course_(course),
          ground_(ground),
          arrival_(arrival),
          efforts_(efforts),
          delay_(delay),
          step_(step),
          queue_(0, ground.least_effort()) {
        for (int at = 0; at < course.size; at++) efforts[at] = course.stands(at) ? NEVER : NOWHERE;
    }

    void start_from(int at, double effort = 0) {
        if (!arrival_ || delay_ < safe_until(arrival_[at]))
            course_.start_from(queue_, at, efforts_[at] = effort);
    }

    // Calls `settle` on each cell in reach, and steps on from it if that returns true.
    template <class Settle>
    void run(Settle settle) {
        course_.sweep(queue_, *this, efforts_,
                      [&](int at) { return settle(at) ? promising_ways(at) : 0; });
    }

    // For a search that only walls hold back.
    void spread() {
        course_.sweep(queue_, *this, efforts_, [&](int at) {
            const size_t ways = course_.ways(at);
            return efforts_[at] == 0 ? ways : ONWARD[size_t(course_.way_back(at))][ways];
        });
    }

    // The exit by which the person is out first, and when. The search goes no further.
    std::optional<std::pair<int, double>> run_to_an_exit(bool steps_off_the_edge) {
        int exit = -1;
        double least = NEVER;
        run([&](int at) {
            if (!course_.is_exit(at)) return efforts_[at] < least;
            const double out =
                efforts_[at] + (steps_off_the_edge ? ground_.effort_off_the_edge(at) : 0);
            if (out < least) exit = at, least = out;
            return false;
        });
        if (exit < 0) return {};
        return std::pair(exit, time_after(least));
    }

    void convert_to_times() {
        const double delay = delay_, step = step_;
        for (int at = 0; at < course_.size; at++) efforts_[at] = delay + efforts_[at] * step;
    }

    Gain take(int at, int way, int next) {
        const double there = efforts_[at] + ground_.effort(at, way, next), old = efforts_[next];
        if (arrival_ && !(course_.is_open(next) && is_safe(at, way, next, there))) return {};
        efforts_[next] = std::min(old, there);
        return {there < old, true, there};
    }

   private:
    double time_after(double effort) const { return delay_ + effort * step_; }

    size_t promising_ways(int at) const {
        const int width = course_.columns;
        if (at <= width || at + width + 1 >= course_.size) return course_.ways(at);  // no margin
        const auto gains = [&](double next, int way) {
            return efforts_[at] + ground_.effort_at_best(at, way) < next;
        };
        return ways_where(efforts_ + at, width, gains) & course_.ways(at);
    }

    bool is_safe(int at, int way, int next, double effort) const {
        const double burns = std::min(arrival_[next], course_.gate(at, way, arrival_));
        return time_after(effort) < safe_until(burns);
    }

    Course& course_;
    const Ground ground_;
    const double* const arrival_;
    double* const efforts_;
    const double delay_, step_;
    BucketQueue queue_;
};

}  // namespace fire_escape
