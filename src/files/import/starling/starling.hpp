#pragma once

#include "files/import/source_file.hpp"

#include <motes/effect.hpp>

#include <string_view>

// The .pex particle effects of Starling and Sparrow, as Starling plays them.
namespace motes::detail {

/// True of XML that has the tag <particleEmitterConfig> near its start.
[[nodiscard]] bool is_starling(std::string_view bytes);

Result<Effect> convert_starling(SourceFile& file);

} // namespace motes::detail
