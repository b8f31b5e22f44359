// Breadth-first search of one cell at a time, for fronts that are narrow.
//
// Where the walls follow a pattern, a branch for each neighbour is fastest: the processor guesses
// them and runs ahead. In a maze it guesses wrong, and `MazeQueue` takes over.
// A sample of the front tells which kind of place this is.
#pragma once

#include <vector>

#include "leap.hpp"
#include "maze_queue.hpp"

namespace fire_escape {

// Guesses each of a series of 4-bit patterns from the six before it, as a processor might.
class Guesser {
   public:
    bool misses(int pattern) {
        uint8_t& guess = guesses_[(history_ << 8) * 0x9E3779B1u >> 21];
        const bool missed = guess != pattern;
        guess = uint8_t(pattern), history_ = history_ << 4 | uint32_t(pattern);
        return missed;
    }

   private:
    uint32_t history_ = 0;
    uint8_t guesses_[1 << 11] = {};
};

class CellSearch {
   public:
    CellSearch(const Grid& grid, Progress& progress, Trail* trail, Tuning tuning)
        : grid_(grid),
          stride_(grid.columns + 1),
          progress_(progress),
          trail_(trail),
          tuning_(tuning),
          marks_(new_field<uint8_t>((grid.rows + 2) * stride_ + 1)),
          next_sample_(progress.steps + tuning.scaled(SAMPLE_STEPS / 16)) {}

    // `fill(row, out)` writes 1 for each free cell and 0 for any other.
    template <class Fill>
    void lay_out(Fill fill) {
        std::fill_n(marks_.get(), stride_ + 1, CLAIMED);
        std::fill_n(mark({grid_.rows, 0}), stride_, CLAIMED);
        for (int row = 0; row < grid_.rows; row++) {
            fill(row, mark({row, 0}));
            *mark({row, grid_.columns}) = CLAIMED;
        }
        exits_ = 0;
        maze_.reset();
        for_each_edge_cell(grid_.rows, grid_.columns, [&](Cell cell) {
            exits_ += *mark(cell);
            *mark(cell) *= EXIT;
        });
        progress_.steps += grid_.area() * STEPS_A_LAYOUT / (TILE * TILE);
    }

    void add_to_front(Side side, Cell cell) {
        uint8_t* const here = mark(cell);
        *here = CLAIMED;
        progress_.steps += STEPS_A_CELL;
        if (!ways_from(here, stride_)) return;  // or a building full of fire would fill the list
        Front& front = fronts_[side];
        front.make_room(front.size + 1);
        front.cells[front.size++] = int(here - marks_.get());
    }

    // Goes on to the end, or after `due` steps in all until the front is wide enough for tiles.
    Outcome run(int64_t due) {
        Front& person = fronts_[PERSON];
        for (int next_look = 0; person.size > 0 && exits_ > 0;) {
            if (progress_.steps >= due && progress_.time >= next_look) {
                if (is_wide()) return ILL_SUITED;
                next_look = progress_.time + int(tuning_.scaled(2 * ROUND_TICKS));
            }
            const bool sampling = progress_.steps >= next_sample_;
            if (sampling) sample();
            const size_t width = fronts_[FIRE].size + person.size;
            if (width == 1 && !in_maze_ && !trail_) walk_alone(person.cells[0]);
            if (width <= Leap::MOST_LANES && !trail_ && progress_.time >= next_leap_ && leap()) {
                next_look = progress_.time + int(tuning_.scaled(2 * ROUND_TICKS));
                if (width == 1) continue;
            }
            // The lists need room for all that a round might add.
            const int ticks =
                sampling || width > 256 || grid_.area() < 1024 ? 1 : std::min(pause_, ROUND_TICKS);
            const bool has_leapt = pause_ < ROUND_TICKS;  // then the sample saw only the corners
            if (in_maze_ && !sampled_ && !has_leapt ? play_in_maze() : play_round(ticks))
                return ESCAPED;
        }
        return TRAPPED;
    }

    // The rest is for handing the race over.
    Grid free_cells() const {
        return {mark({0, 0}), grid_.rows, grid_.columns, size_t(stride_), CLAIMED, {}};
    }

    template <class Visit>
    void take_front(Side side, Visit visit) {
        Front& front = fronts_[side];
        for (size_t i = 0; i < front.size; i++) visit(cell_at(front.cells[i]));
        front.size = 0;
    }

   private:
    static constexpr int SHORTEST_LEAP = 12;
    static constexpr int64_t MOST_VISITS = 2048;  // in a round of the maze's queue
    static constexpr int ROUND_TICKS = 64, SAMPLE_CELLS = 256, SAMPLE_STEPS = STEPS_A_CELL << 15;

    const Grid& grid_;
    const int stride_;  // one claimed column stands between each row and the next
    Progress& progress_;
    Trail* const trail_;
    const Tuning tuning_;
    const Field<uint8_t> marks_;
    Front fronts_[2];
    int exits_ = 0;  // that have not burnt

    int next_leap_ = int(tuning_.scaled(ROUND_TICKS)), pause_ = ROUND_TICKS;  // between two tries

    std::optional<MazeQueue> maze_;
    Guesser guesser_;
    int64_t next_sample_;
    int sampled_ = 0, missed_ = 0;
    bool in_maze_ = tuning_.maze_from == 0;

    uint8_t* mark(Cell cell) const {
        return marks_.get() + (cell.row + 1) * stride_ + cell.column + 1;
    }
    Cell cell_at(int at) const { return {at / stride_ - 1, at % stride_ - 1}; }

    void sample() {
        for (const Front& front : fronts_)
            for (size_t i = 0; i < front.size && sampled_ < SAMPLE_CELLS; i++, sampled_++)
                missed_ += guesser_.misses(ways_from(marks_.get() + front.cells[i], stride_) / 2);
        if (sampled_ < SAMPLE_CELLS) return;
        in_maze_ = 100 * missed_ >= tuning_.maze_from * sampled_;
        progress_.steps += STEPS_A_CELL * sampled_;
        sampled_ = missed_ = 0;
        next_sample_ = progress_.steps + tuning_.scaled(SAMPLE_STEPS);
    }

    // The pause doubles with each try that fails, so those cost little.
    bool leap() {
        Leap leap(marks_.get(), stride_, int(2 + tuning_.scaled(SHORTEST_LEAP - 2)), progress_);
        bool taken = true;
        for (const Side side : {FIRE, PERSON})
            for (size_t i = 0; taken && i < fronts_[side].size; i++)
                taken = leap.add(side, fronts_[side].cells[i]);
        taken = taken && leap.take();
        pause_ = taken ? 8 : std::min(2 * pause_, 16 * ROUND_TICKS);
        next_leap_ = progress_.time + (taken ? 0 : int(tuning_.scaled(pause_ / 2)));
        return taken;
    }

    // Do the tiles that the front lies in hold enough of its cells to pay?
    bool is_wide() const {
        size_t cells = 0, tiles = 0;
        for (const Front& front : fronts_) {
            std::bitset<1 << 12> seen;
            for (size_t i = 0; i < std::min(front.size, size_t{1024}); i++, cells++) {
                const auto [row, column] = cell_at(front.cells[i]);
                const size_t tile = size_t(row / TILE % 64 * 64 + column / TILE % 64);
                tiles += !seen[tile];
                seen[tile] = true;
            }
        }
        return int64_t(cells) >= tuning_.scaled(int64_t(3 * tiles + 2));
    }

    // True if the person reaches an exit, which ends the round.
    bool play_round(int ticks) {
        Front &fire = fronts_[FIRE], &person = fronts_[PERSON];
        // After t ticks, a cell has led to at most 4t cells on the front.
        for (Front& front : fronts_) front.make_room(front.size * 4 * size_t(ticks));
        uint8_t* const marks = marks_.get();
        const ptrdiff_t stride = stride_;
        int *cells = person.cells, *next = person.next;
        size_t size = person.size, moved = 0;
        int tick = 0, reached = 0;
        do {
            if (fire.size) {
                moved += fire.size;
                int burnt = 0;
                fire.size = spread(marks, stride, fire.cells, fire.size, fire.next, burnt);
                std::swap(fire.cells, fire.next);
                exits_ -= burnt;
            }
            moved += size;
            size = spread(marks, stride, cells, size, next, reached);
            std::swap(cells, next);
            tick++;
            if (trail_) leave_trail(cells, size, progress_.time + tick);
        } while (tick < ticks && size && !reached);
        person.cells = cells, person.next = next, person.size = size;
        progress_.time += tick;
        progress_.steps += STEPS_A_CELL * int64_t(moved);
        return reached > 0;
    }

    // One tick for one side. Returns the size of its next front, and counts the exits in it.
    static size_t spread(uint8_t* marks, ptrdiff_t stride, const int* front, size_t size, int* next,
                         int& exits) {
        int* out = next;
        const auto claim = [&](ptrdiff_t cell) { marks[cell] = CLAIMED, *out++ = int(cell); };
        for (const int* const end = front + size; front < end; front++) {
            const ptrdiff_t at = *front;
            const unsigned left = marks[at - 1], right = marks[at + 1];
            const unsigned up = marks[at - stride], down = marks[at + stride];
            if (left) claim(at - 1);
            if (right) claim(at + 1);
            if (up) claim(at - stride);
            if (down) claim(at + stride);
            exits += int((left + right + up + down) / EXIT);
        }
        return size_t(out - next);
    }

    bool play_in_maze() {
        if (!maze_) {
            maze_.emplace(marks_.get(), stride_, grid_.rows);
            progress_.steps += grid_.area() * STEPS_A_LAYOUT / (2 * TILE * TILE);
        }
        const size_t visits = size_t(tuning_.scaled(std::min(grid_.area() / 64, MOST_VISITS)));
        const auto on_trail = [&](int at, int ticks) {
            trail_->add(cell_at(at), progress_.time + ticks);
        };
        const auto round = trail_ ? maze_->play(fronts_, visits, on_trail)
                                  : maze_->play(fronts_, visits, [](int, int) {});
        exits_ -= round.exits_burnt;
        progress_.time += round.ticks;
        progress_.steps += STEPS_A_VISIT * round.visits;
        return round.escaped;
    }

    void leave_trail(const int* cells, size_t size, int time) const {
        for (size_t i = 0; i < size; i++) trail_->add(cell_at(cells[i]), time);
    }

    // With nobody else moving, takes the person along a corridor as far as there is no choice, or
    // until a leap along the row looks likely.
    void walk_alone(int& at) {
        const ptrdiff_t stride = stride_;
        uint8_t* here = marks_.get() + at;
        const int soonest = stride > 16 ? next_leap_ - progress_.time : INT32_MAX;
        int moves = 0;
        const auto may_leap = [&](ptrdiff_t step) {
            return moves >= soonest && are_eight_free(here + step, step) &&
                   are_eight_free(here + 9 * step, step);
        };
        const auto go = [&](ptrdiff_t step, ptrdiff_t side) {
            if (!(here[step] & FREE) || (here[-step] | here[-side] | here[side])) return false;
            *(here += step) = CLAIMED, moves++;
            if (side != 1 && (here[step] & FREE) && may_leap(step)) return false;
            while ((here[step] & FREE) && !(here[-side] | here[side]))
                *(here += step) = CLAIMED, moves++;
            return true;
        };
        while (go(1, stride) || go(-1, stride) || go(stride, 1) || go(-stride, 1)) {
        }
        at = int(here - marks_.get());
        progress_.time += moves;
        progress_.steps += STEPS_A_CELL / 2 * int64_t{moves};
    }
};

}  // namespace fire_escape
