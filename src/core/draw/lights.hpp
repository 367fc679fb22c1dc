#pragma once

#include "core/memory/array.hpp"

#include <motes/draw_list.hpp>

#include <span>

namespace motes::detail {

/// Adds a light for each record of an emitter of lights that gives any.
void add_lights(std::span<const Billboard> records, Array<PointLight>& lights);

/// Into the order of `DrawList::lights`.
void sort_lights(std::span<PointLight> lights, ColorSpace color_space);

} // namespace motes::detail
