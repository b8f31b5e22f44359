// The latest departure from every cell, in one search from the exits.
#pragma once

#include "course.hpp"

namespace fire_escape {

// The search ranks cells by the limits that the forward search obeys, `safe_until`, so the two
// agree on every tie. Beside each such limit it carries the plain time, which is what it reports.
// Until a cell is settled, its limit leaves its own burning out, so that it ends up pointing to
// the neighbour that gives the most time.
template <class Ground>
class BackwardSearch {
   public:
    BackwardSearch(Course& course, Ground ground, const double* arrival, double* latest,
                   double step)
        : course_(course),
          ground_(ground),
          arrival_(arrival),
          latest_(latest),
          step_(step),
          cells_(course.size, course.columns, {NOWHERE, NOWHERE}),
          queue_(-NEVER, step * ground.least_effort()) {
        for (int at = 0; at < course.size; at++)
            cells_[at] = {latest[at] = course.stands(at) ? -NEVER : NOWHERE, arrival[at]};
    }

    // An exit, or a cell with a way out that never burns.
    void start_from(int at) {
        cells_[at].limit = NEVER;
        course_.start_from(queue_, at, -own_limit(at));
    }

    // Calls `settled` on each cell with a way out, after the cell that it points to.
    template <class Settled>
    void run(Settled settled) {
        course_.sweep(queue_, *this, &cells_[0], [&](int at) {
            if (own_limit(at) <= cells_[at].limit) {
                cells_[at].limit = own_limit(at);
            } else {
                const int way = course_.way_back(at), next = course_.before(at);
                const double time = is_gated(at) ? gate(at, way) : time_at(next);
                latest_[at] = time - walk(at, way, next);
            }
            const size_t ways = promising_ways(at);
            settled(at);
            return ways;
        });
    }

    Gain take(int at, int way, int next) {
        if (RARELY(!course_.is_open(next))) return {};
        const double limit =
            std::min(cells_[at].limit, safe_until(gate(at, way))) - walk(at, way, next);
        const double old = cells_[next].limit, own = own_limit(next);
        cells_[next].limit = std::max(old, limit);
        return {limit > old, old <= own, -std::min(limit, own)};
    }

    // Fills in all times. One that ties with zero or with `delay` becomes exactly that.
    void finish(double delay) {
        for (int at = 0; at < course_.size; at++) {
            const double low = cells_[at].limit, time = time_at(at), high = time + (time - low);
            latest_[at] = low <= 0 && 0 <= high ? 0 : low <= delay && delay <= high ? delay : time;
        }
    }

    // The cell whose burning sets the deadline of `at`, if it has one.
    std::optional<Cell> limiting_cell(int at) const {
        if (!(-NEVER < latest_[at] && latest_[at] < NEVER)) return {};
        for (; cells_[at].limit < own_limit(at); at = course_.before(at))
            if (is_gated(at))
                return course_.cell(course_.corner(at, course_.way_back(at), arrival_));
        return course_.cell(at);
    }

   private:
    // Side by side, since waiting for memory is most of the search's time.
    struct Times {
        double limit, burns;
    };

    double own_limit(int at) const { return safe_until(cells_[at].burns); }

    double walk(int at, int way, int next) const { return ground_.effort(at, way, next) * step_; }

    size_t promising_ways(int at) const {
        const auto gains = [&](const Times& next, int way) {
            return cells_[at].limit - ground_.effort_at_best(at, way) * step_ > next.limit;
        };
        return ways_where(&cells_[at], course_.columns, gains) & course_.ways(at);
    }

    // Of a settled cell. Most get their time from their own burning, which the search leaves out.
    double time_at(int at) const {
        return cells_[at].limit == own_limit(at) ? cells_[at].burns : latest_[at];
    }

    double gate(int at, int way) const {
        return std::max(cells_[at + DOWN[way] * course_.columns].burns,
                        cells_[at + RIGHT[way]].burns);
    }

    // Whether both corners of the step from `at` burn before the limit at its end.
    bool is_gated(int at) const {
        return safe_until(gate(at, course_.way_back(at))) < cells_[course_.before(at)].limit;
    }

    Course& course_;
    const Ground ground_;
    const double* const arrival_;
    double* const latest_;
    const double step_;
    const PaddedField<Times> cells_;
    BucketQueue queue_;
};

}  // namespace fire_escape
