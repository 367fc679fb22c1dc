#pragma once

#include "files/import/file_tree.hpp"

#include <motes/compiled_effect.hpp>

#include <filesystem>
#include <string_view>

namespace motes::detail {

/// Reads an effect file of our own, and checks that each image and mesh that it names loads.
Result<CompiledEffect> read_native(std::string_view text, const std::filesystem::path& file,
                                   const FileTree& tree);

} // namespace motes::detail
