#pragma once

#include "files/import/source_file.hpp"

#include <motes/effect.hpp>

#include <string_view>

// The emitter configs of PixiJS, legacy and of version 5, as @pixi/particle-emitter 5 plays them.
namespace motes::detail {

/// True of a JSON object that has one of a config's own keys, and none of an effect's.
[[nodiscard]] bool is_pixi(std::string_view bytes);

Result<Effect> convert_pixi(SourceFile& file);

} // namespace motes::detail
