#pragma once

#include "files/import/source_file.hpp"

#include <motes/effect.hpp>

#include <string_view>

// The 2D particle effects of libGDX, of every generation.
namespace motes::detail {

/// True if one of the first lines is the title of an emitter's first sections.
[[nodiscard]] bool is_gdx(std::string_view bytes);

Result<Effect> convert_gdx(SourceFile& file);

} // namespace motes::detail
