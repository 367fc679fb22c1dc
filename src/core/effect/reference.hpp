#pragma once

#include "core/effect/field.hpp"

#include <string>

namespace motes::detail {

/// The reference of the effect file, as Markdown: docs/format.md.
[[nodiscard]] std::string write_reference(const Catalog& catalog);

} // namespace motes::detail
