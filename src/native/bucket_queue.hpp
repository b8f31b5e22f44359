// A priority queue for searches whose steps are all at least `width` long.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <queue>
#include <utility>
#include <vector>

namespace fire_escape {

// Cells whose keys lie within one step of each other cannot improve one another, so a bucket needs
// no order inside it. The buckets cover a window of keys, and a heap holds what lies beyond. The
// window then jumps to the heap's least key, so keys may be huge, far apart or minus infinity.
class BucketQueue {
   public:
    BucketQueue(double least_key, double width) : base_(least_key), per_width_(1 / width) {}

    void push(double key, int cell) {
        const double place = place_of(key);
        if (place >= WINDOW) return beyond_.emplace(key, cell);
        const size_t index = size_t(int(place));  // quicker than a conversion without a sign
        auto& bucket = buckets_[index];
        if (bucket.empty()) filled_.push(index);
        bucket.push_back(cell);
    }

    // Replaces `batch` with the lowest bucket, unless the queue is empty.
    bool take(std::vector<int>& batch) {
        if (filled_.empty()) {
            if (beyond_.empty()) return false;
            base_ = beyond_.top().first;
            for (; !beyond_.empty() && place_of(beyond_.top().first) < WINDOW; beyond_.pop())
                push(beyond_.top().first, beyond_.top().second);
        }
        auto& bucket = buckets_[filled_.top()];
        filled_.pop();
        if (bucket.size() < WORTH_SORTING)
            batch.swap(bucket);
        else
            sort_roughly(bucket, batch);
        bucket.clear();
        return true;
    }

   private:
    static constexpr int WINDOW = 256;
    static constexpr size_t WORTH_SORTING = 1024;

    template <class Item>
    using MinHeap = std::priority_queue<Item, std::vector<Item>, std::greater<Item>>;

    double place_of(double key) const { return key <= base_ ? 0 : (key - base_) * per_width_; }

    // A counting sort on the high bits, so that a long front is visited in the order of its memory.
    void sort_roughly(const std::vector<int>& cells, std::vector<int>& sorted) {
        const size_t last = size_t(*std::max_element(cells.begin(), cells.end()));
        int shift = 0;
        while (last >> shift >= cells.size() / 2) shift++;
        starts_.assign((last >> shift) + 2, 0);
        for (const int cell : cells) starts_[(cell >> shift) + 1]++;
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        sorted.resize(cells.size());
        for (const int cell : cells) sorted[starts_[cell >> shift]++] = cell;
    }

    std::vector<int> starts_;
    double base_, per_width_;
    std::array<std::vector<int>, WINDOW> buckets_;
    MinHeap<size_t> filled_;
    MinHeap<std::pair<double, int>> beyond_;
};

}  // namespace fire_escape
