// The whole escape map: every cell's deadline, next step, exit and walking time.
#pragma once

#include "backward_search.hpp"
#include "forward_search.hpp"

namespace fire_escape {

struct EscapeMap {
    double *latest, *walk_times;
    Cell *next_cells, *exit_cells;
};

// Two searches spread from the exits: one through what never burns, and the backward one through
// the rest. A cell's next step is the way back of the search that settled it.
template <class Ground>
class WayFinder {
   public:
    WayFinder(Course& course, Ground ground, const double* arrival, double step, EscapeMap map)
        : course_(course), ground_(ground), arrival_(arrival), step_(step), map_(map) {}

    void run(const uint8_t* exits, double delay) {
        // Whoever sets off at the end of time can use only what never burns.
        const double end_of_time = std::numeric_limits<double>::max();
        ForwardSearch unburnt(course_, ground_, arrival_, efforts(), end_of_time, 0);
        BackwardSearch rest(course_, ground_, arrival_, map_.latest, step_);
        const auto effort_out = [&](int at) { return exits ? 0 : ground_.effort_off_the_edge(at); };
        std::vector<int> doors;
        course_.mark_exits(exits, [&](int at) {
            unburnt.start_from(at, effort_out(at));
            map_.exit_cells[at] = course_.cell(at);
            doors.push_back(at);
        });
        unburnt.run([&](int at) {
            any_unburnt_ = true;
            if (!course_.is_exit(at)) map_.exit_cells[at] = map_.exit_cells[course_.before(at)];
            return true;
        });
        for (const int at : doors) efforts()[at] = effort_out(at);
        if (any_unburnt_) {
            for (int at = 0; at < course_.size; at++)
                if (efforts()[at] < NEVER) rest.start_from(at);
        } else {
            for (const int at : doors) rest.start_from(at);
        }
        // Joining the cells afterwards leaves the cache to the search. Their order waits where
        // the next cells will go, since fresh memory is slow to come by.
        const auto order = [&](size_t i) -> int& { return map_.next_cells[i].row; };
        size_t count = 0;
        rest.run([&](int at) { order(count++) = at; });
        rest.finish(delay);
        for (size_t i = 0; i < count; i++) {
            const int soon = order(std::min(i + LOOK_AHEAD, count - 1));
            fetch_soon(efforts() + soon), fetch_soon(map_.exit_cells + soon), course_.fetch(soon);
            if (!(efforts()[order(i)] < NEVER)) join(order(i));
        }
        finish();
        for (const int at : doors) map_.next_cells[at] = course_.cell(at);
    }

   private:
    static constexpr size_t LOOK_AHEAD = 24;

    // The walking times count in efforts until the end.
    double* efforts() const { return map_.walk_times; }

    // Adds a cell to the way that it points to. Of several that never burn, it takes the quickest.
    void join(int at) {
        if (any_unburnt_ && never_burns(at, course_.way_back(at)))
            for (int way = 0; way < 8; way++)
                if (course_.ways(at) >> way & 1 && never_burns(at, way) &&
                    effort_by(at, way) < effort_by(at, course_.way_back(at)))
                    course_.point(at, way);
        efforts()[at] = effort_by(at, course_.way_back(at));
        map_.exit_cells[at] = map_.exit_cells[course_.before(at)];
    }

    bool never_burns(int at, int way) const {
        return map_.latest[course_.beside(at, way)] == NEVER &&
               course_.gate(at, way, arrival_) == NEVER;
    }

    double effort_by(int at, int way) const {
        const int next = course_.beside(at, way);
        return efforts()[next] + ground_.effort(at, way, next);
    }

    void finish() {
        const int columns = course_.columns;
        const EscapeMap map = map_;
        const double step = step_;
        for (int row = 0, at = 0; row < course_.rows; row++)
            for (int column = 0; column < columns; column++, at++) {
                const int way = course_.way_back(at);
                // All ones with no way out. A branch would be mispredicted at scattered walls.
                const int none = -!(map.walk_times[at] < NEVER);
                Cell &next = map.next_cells[at], &exit = map.exit_cells[at];
                next = {(row + DOWN[way]) | none, (column + RIGHT[way]) | none};
                exit = {exit.row | none, exit.column | none};
                map.walk_times[at] *= step;
            }
    }

    Course& course_;
    const Ground ground_;
    const double* const arrival_;
    const double step_;
    const EscapeMap map_;
    bool any_unburnt_ = false;
};

}  // namespace fire_escape
