#pragma once

#include "core/effect/field.hpp"
#include "core/effect/layout.hpp"

#include <motes/effect.hpp>

#include <string>

namespace motes::detail {

/// The file of an effect that is valid. Members at their defaults are left out; the settings of
/// shapes and modules are written as they are given.
[[nodiscard]] Json write_json(const Effect& effect, const Catalog& catalog);

/// That file, laid out in lines.
[[nodiscard]] std::string write_text(const Effect& effect, const Catalog& catalog);

} // namespace motes::detail
