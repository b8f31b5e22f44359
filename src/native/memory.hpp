// Hints that keep a search on a large grid from waiting for memory. Neither changes a result.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace fire_escape {

// One uninitialised item a cell. Without huge pages, each step up or down a large grid would land
// on another page of memory.
template <class Item = double>
std::unique_ptr<Item[]> new_field(int cells) {
    std::unique_ptr<Item[]> field(new Item[size_t(cells)]);
#ifdef MADV_HUGEPAGE
    constexpr size_t HUGE_PAGE = 2 << 20;
    char* const first = reinterpret_cast<char*>(field.get());
    const size_t size = size_t(cells) * sizeof(Item);
    const size_t skip = -reinterpret_cast<uintptr_t>(first) % HUGE_PAGE;
    if (size >= 2 * HUGE_PAGE) madvise(first + skip, size - skip, MADV_HUGEPAGE);
#endif
    return field;
}

// A field with a margin, so that the eight items round any of its own need no bounds check.
template <class Item>
class PaddedField {
   public:
    PaddedField(int cells, int width, Item margin)
        : memory_(new_field<Item>(cells + 2 * (width + 1))), first_(memory_.get() + width + 1) {
        std::fill(memory_.get(), first_, margin);
        std::fill_n(first_ + cells, width + 1, margin);
    }

    Item& operator[](ptrdiff_t at) const { return first_[at]; }

   private:
    const std::unique_ptr<Item[]> memory_;
    Item* const first_;
};

inline void fetch_soon([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
    asm volatile("");  // or GCC finds that the caller has no effect, and drops the call
#endif
}

// The items round `at`. The addresses are plain numbers, since they may lie outside the field.
template <class Item>
void fetch_around(const Item* at, ptrdiff_t width) {
    const uintptr_t middle = reinterpret_cast<uintptr_t>(at), row = size_t(width) * sizeof(Item);
    for (const uintptr_t place : {middle - row, middle, middle + row})
        for (const uintptr_t side : {place - sizeof(Item), place + sizeof(Item)})
            fetch_soon(reinterpret_cast<const void*>(side));
}

}  // namespace fire_escape
