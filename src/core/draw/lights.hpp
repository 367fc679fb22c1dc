#pragma once

#include "core/memory/array.hpp"
#include "core/memory/radix_sort.hpp"

#include <motes/draw_list.hpp>

#include <span>

namespace motes::detail {

/// Collects the lights of a draw list, and puts them in its order.
class LightList {
public:
    void clear() { count_ = 0; }

    /// Adds a light for each record of an emitter of lights that gives any.
    void add(std::span<const Billboard> records);

    /// Follows the last `add`. It takes no memory.
    void sort(ColorSpace color_space);

    [[nodiscard]] std::span<const PointLight> sorted() const { return {lights_.data(), count_}; }

private:
    void sort_by(auto number);

    Array<PointLight> lights_;
    std::size_t count_ = 0;
    Array<PointLight> spare_;
    RadixSort sort_;
};

} // namespace motes::detail
