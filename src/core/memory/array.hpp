#pragma once

#include "core/memory/exceptions.hpp"
#include "core/memory/heap.hpp"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <vector>

// The containers of a world, which take their memory from its heap.
namespace motes::detail {

template <class T>
struct HeapAllocator {
    using value_type = T;
    /// Without this, libc++ asks that the items of a list that is moved can be moved too.
    using propagate_on_container_move_assignment = std::true_type;

    HeapAllocator() = default;
    template <class Other>
    HeapAllocator(HeapAllocator<Other> /*other*/) {}

    // NOLINTBEGIN(bugprone-sizeof-expression): the items may be pointers.
    T* allocate(std::size_t size) {
        return static_cast<T*>(Heap::allocate(size * sizeof(T), alignof(T)));
    }
    void deallocate(T* items, std::size_t size) {
        Heap::free(static_cast<void*>(items), size * sizeof(T), alignof(T));
    }
    // NOLINTEND(bugprone-sizeof-expression)
    bool operator==(const HeapAllocator&) const = default;
};

template <class T>
using Array = std::vector<T, HeapAllocator<T>>;

/// Its arrays start on a cache line, and are not initialised.
template <class T>
struct LineAllocator {
    using value_type = T;

    T* allocate(std::size_t size) { return static_cast<T*>(Heap::allocate(size * sizeof(T), 64)); }
    void deallocate(T* items, std::size_t size) { Heap::free(items, size * sizeof(T), 64); }
    void construct(T* /*item*/) {}
    bool operator==(const LineAllocator&) const = default;
};

using AlignedFloats = std::vector<float, LineAllocator<float>>;

/// Gives a scratch array so many items, and some to spare if it must grow. It never shrinks.
auto* at_least(std::size_t size, auto& array, auto... fill) {
    if (size > array.size()) array.resize(size + size / 8, fill...);
    return array.data();
}

struct HeapDelete {
    template <class T>
    void operator()(T* object) const {
        object->~T();
        HeapAllocator<T>().deallocate(object, 1);
    }
};

template <class T>
using Owned = std::unique_ptr<T, HeapDelete>;

template <class T, class... Arguments>
Owned<T> make_owned(Arguments&&... arguments) {
    T* const place = HeapAllocator<T>().allocate(1);
    return undo_on_throw(
        [&] { return Owned<T>(new (place) T(std::forward<Arguments>(arguments)...)); },
        [&] { HeapAllocator<T>().deallocate(place, 1); });
}

} // namespace motes::detail
