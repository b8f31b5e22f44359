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

struct FreeBlock {
    char* block;
    void operator()(const void*) const { delete[] block; }
};

template <class Item>
using Field = std::unique_ptr<Item[], FreeBlock>;

// One uninitialised item a cell. Without huge pages, each step up or down a large grid would land
// on another page of memory. A large field fills whole ones, since small pages are slow to come by.
template <class Item = double>
Field<Item> new_field(int cells) {
    size_t size = size_t(cells) * sizeof(Item), spare = 0;
#ifdef MADV_HUGEPAGE
    constexpr size_t HUGE_PAGE = 2 << 20;
    if (size >= HUGE_PAGE * 3 / 4) size += -size % HUGE_PAGE, spare = HUGE_PAGE;
#endif
    char* const block = new char[size + spare];
    char* const first = block + (spare ? -reinterpret_cast<uintptr_t>(block) % spare : 0);
#ifdef MADV_HUGEPAGE
    if (spare) madvise(first, size, MADV_HUGEPAGE);
#endif
    return {reinterpret_cast<Item*>(first), FreeBlock{block}};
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
    const Field<Item> memory_;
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
