#pragma once

#include "core/effect/fault.hpp"
#include "core/effect/field.hpp"
#include "core/effect/tree.hpp"

#include <motes/effect.hpp>

namespace motes::detail {

/// Fills a default `Effect` from the tree of an effect file. It refuses other versions, unknown
/// fields and values of the wrong type; what it gives has still to be validated.
[[nodiscard]] Finding read_tree(const Node& root, const Catalog& catalog, Effect& effect);

} // namespace motes::detail
