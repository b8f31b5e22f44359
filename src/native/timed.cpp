// The Python face of the timed kernels. engine/twin/timed.py has them in plain Python.
#include <nanobind/stl/vector.h>

#include "backward_search.hpp"
#include "binding.hpp"
#include "flood.hpp"
#include "forward_search.hpp"
#include "round_fire.hpp"
#include "way_finder.hpp"

using namespace fire_escape;
using namespace nanobind::literals;

namespace {

// `Walk` on the Python side: the grid, its exits, tight cells and terrain, diagonals, a step's
// time.
using WalkTuple = std::tuple<GridTuple, std::optional<nb::bytes>, std::optional<nb::bytes>,
                             std::optional<nb::handle>, bool, double>;

double checked_step(double step) {
    if (!(step >= 1e-100 && step <= 1e100)) throw std::invalid_argument("the step is out of range");
    return step;
}

// One number a cell, or null for None.
class HeldField {
   public:
    HeldField(nb::handle owner, const Grid& grid, int flags = PyBUF_SIMPLE) {
        if (!owner.is_none()) values = buffer_.emplace(owner, flags).items<double>(grid.area());
    }

    double* values = nullptr;

   private:
    std::optional<Buffer> buffer_;
};

struct HeldWalk {
    explicit HeldWalk(const WalkTuple& fields)
        : grid(std::get<0>(fields)),
          exits(mask(std::get<1>(fields))),
          tight(mask(std::get<2>(fields))),
          terrain(std::get<3>(fields).value_or(Py_None), grid),
          diagonals(std::get<4>(fields)),
          step(checked_step(std::get<5>(fields))) {}

    const uint8_t* mask(const std::optional<nb::bytes>& bytes) const {
        if (bytes && int64_t(bytes->size()) != grid.area())
            throw std::invalid_argument("the mask does not fit the grid");
        return bytes ? reinterpret_cast<const uint8_t*>(bytes->c_str()) : nullptr;
    }

    int standing(CellPair pair) const {
        const Cell cell = grid.cell(pair);
        const int at = cell.row * grid.columns + cell.column;
        if (grid.row(cell.row)[cell.column] == grid.wall || (tight && tight[at]))
            throw std::invalid_argument("the start is not on the floor");
        return at;
    }

    // Calls `search` with the course and its ground, and without the GIL.
    template <class Search>
    auto on_course(Search search) const {
        const nb::gil_scoped_release unlocked;
        Course course(grid, diagonals, tight);
        if (!terrain.values) return search(course, EvenGround{});
        double fastest = 0;
        for (int at = 0; at < course.size; at++) {
            if (!course.stands(at)) continue;
            const double speed = terrain.values[at];
            if (!(speed >= 1e-200 && speed <= 1e200))
                throw std::invalid_argument("a speed is out of range");
            fastest = std::max(fastest, speed);
        }
        return search(course, Terrain{terrain.values, fastest > 0 ? fastest : 1});
    }

    const HeldGrid grid;
    const uint8_t *const exits, *const tight;
    const HeldField terrain;
    const bool diagonals;
    const double step;
};

void spread_fire(const GridTuple& fields, bool diagonals, double step, nb::handle out) {
    const HeldGrid grid(fields);
    const HeldField field(out, grid, PyBUF_WRITABLE);
    const nb::gil_scoped_release unlocked;
    Course course(grid, diagonals);
    ForwardSearch search(course, EvenGround{}, nullptr, field.values, 0, checked_step(step));
    for_each_fire(grid, [&](Cell cell) {
        search.start_from(course.index(cell));
        return true;
    });
    search.spread();
    search.convert_to_times();
}

void spread_round_fire(const GridTuple& fields, double step, nb::handle out) {
    const HeldGrid grid(fields);
    const HeldField field(out, grid, PyBUF_WRITABLE);
    const nb::gil_scoped_release unlocked;
    RoundFire(grid).spread(checked_step(step), field.values);
}

void flood_mask(nb::handle floor, CellPair shape, nb::handle seeds, nb::handle out) {
    const HeldGrid grid({floor, shape.first, shape.second, shape.second, 0, std::nullopt});
    const Buffer seed_buffer(seeds), out_buffer(out, PyBUF_WRITABLE);
    const uint8_t* const firsts = seed_buffer.items<const uint8_t>(grid.area());
    uint8_t* const cells = out_buffer.items<uint8_t>(grid.area());
    const nb::gil_scoped_release unlocked;
    flood(grid, firsts, cells);
}

void walk_times(const WalkTuple& fields, nb::handle fire, CellPair start, double delay,
                nb::handle out) {
    const HeldWalk walk(fields);
    const HeldField arrival(fire, walk.grid), field(out, walk.grid, PyBUF_WRITABLE);
    const int origin = walk.standing(start);
    walk.on_course([&](Course& course, auto ground) {
        ForwardSearch search(course, ground, arrival.values, field.values, delay, walk.step);
        search.start_from(origin);
        search.run([](int) { return true; });
        search.convert_to_times();
    });
}

using WayOut = std::optional<std::pair<double, std::vector<CellPair>>>;

WayOut walk_out(const WalkTuple& fields, nb::handle fire, CellPair start, double delay,
                bool with_route) {
    const HeldWalk walk(fields);
    const HeldField arrival(fire, walk.grid);
    const int origin = walk.standing(start);
    return walk.on_course([&](Course& course, auto ground) -> WayOut {
        course.mark_exits(walk.exits, [](int) {});
        const auto efforts = new_field(course.size);
        ForwardSearch search(course, ground, arrival.values, efforts.get(), delay, walk.step);
        search.start_from(origin);
        const auto out = search.run_to_an_exit(!walk.exits);
        if (!out) return {};
        std::vector<CellPair> route;
        for (int at = out->first; with_route; at = course.before(at)) {
            route.emplace_back(course.cell(at).row, course.cell(at).column);
            if (at == origin) break;
        }
        std::reverse(route.begin(), route.end());
        return std::pair(out->second, std::move(route));
    });
}

std::optional<CellPair> latest_times(const WalkTuple& fields, nb::handle fire,
                                     std::optional<CellPair> start, double delay, nb::handle out) {
    const HeldWalk walk(fields);
    const HeldField arrival(fire, walk.grid), field(out, walk.grid, PyBUF_WRITABLE);
    const int origin = start ? walk.standing(*start) : 0;
    return walk.on_course([&](Course& course, auto ground) {
        BackwardSearch search(course, ground, arrival.values, field.values, walk.step);
        course.mark_exits(walk.exits, [&](int at) { search.start_from(at); });
        search.run([](int) {});
        search.finish(delay);
        const auto cell = start ? search.limiting_cell(origin) : std::nullopt;
        return cell ? std::optional(CellPair{cell->row, cell->column}) : std::nullopt;
    });
}

void map_ways(const WalkTuple& fields, nb::handle fire, double delay, nb::handle latest_out,
              nb::handle times_out, nb::handle next_out, nb::handle exits_out) {
    static_assert(sizeof(Cell) == 2 * sizeof(int32_t));
    const HeldWalk walk(fields);
    const HeldField arrival(fire, walk.grid), latest(latest_out, walk.grid, PyBUF_WRITABLE),
        times(times_out, walk.grid, PyBUF_WRITABLE);
    const Buffer next_buffer(next_out, PyBUF_WRITABLE), exit_buffer(exits_out, PyBUF_WRITABLE);
    Cell* const next_cells = next_buffer.items<Cell>(walk.grid.area());
    Cell* const exit_cells = exit_buffer.items<Cell>(walk.grid.area());
    walk.on_course([&](Course& course, auto ground) {
        const EscapeMap map{latest.values, times.values, next_cells, exit_cells};
        WayFinder(course, ground, arrival.values, walk.step, map).run(walk.exits, delay);
    });
}

}  // namespace

void bind_timed_kernels(nb::module_& module) {
    module.def("spread_fire", spread_fire, "grid"_a, "diagonals"_a, "step"_a, "out"_a);
    module.def("spread_round_fire", spread_round_fire, "grid"_a, "step"_a, "out"_a);
    module.def("flood", flood_mask, "floor"_a, "shape"_a, "seeds"_a, "out"_a);
    module.def("walk_times", walk_times, "walk"_a, "arrival"_a.none(), "start"_a, "delay"_a,
               "out"_a);
    module.def("walk_out", walk_out, "walk"_a, "arrival"_a.none(), "start"_a, "delay"_a,
               "with_route"_a);
    module.def("latest_times", latest_times, "walk"_a, "arrival"_a, "start"_a.none(), "delay"_a,
               "out"_a);
    module.def("map_ways", map_ways);
}
