#pragma once

#include "core/effect/field.hpp"

#include <string>

namespace motes::detail {

/// The JSON Schema (draft 7) of the effect file. It accepts every valid file, and refuses wrong
/// names, types and ranges; it cannot judge expressions, or rules that join distant fields.
[[nodiscard]] std::string write_schema(const Catalog& catalog);

} // namespace motes::detail
