#pragma once

#include "graphics/bake/writer.hpp"

#include <string>

namespace motes::bake {

/// Beside the sheet. It takes the place of nothing but an atlas.
Result<std::filesystem::path> atlas_path(const WriterContext& context);

/// In TexturePacker's "JSON (Hash)" layout. The sheet's name must be valid UTF-8.
[[nodiscard]] std::string atlas_text(const WriterContext& context, const SheetLayout& grid);

} // namespace motes::bake
