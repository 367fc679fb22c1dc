#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace motes::detail {

/// Its arrays start on a cache line, and are not initialised.
template <class T>
struct LineAllocator {
    using value_type = T;
    static constexpr std::align_val_t line{64};

    T* allocate(std::size_t size) { return static_cast<T*>(operator new(size * sizeof(T), line)); }
    void deallocate(T* array, std::size_t /*size*/) { operator delete(array, line); }
    void construct(T* /*item*/) {}
    bool operator==(const LineAllocator&) const = default;
};

using AlignedFloats = std::vector<float, LineAllocator<float>>;

/// Gives a scratch array so many items, and some to spare if it must grow. It never shrinks.
template <class Array>
auto* at_least(std::size_t size, Array& array, auto... fill) {
    if (size > array.size()) array.resize(size + size / 8, fill...);
    return array.data();
}

} // namespace motes::detail
