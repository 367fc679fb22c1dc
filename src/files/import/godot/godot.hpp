#pragma once

#include "files/import/source_file.hpp"

#include <motes/effect.hpp>

#include <array>

// Godot 3 and 4: scenes with particle nodes, and process materials.
namespace motes::detail {

inline constexpr auto godot_root_markers =
    std::to_array<std::string_view>({"project.godot", "addons/"});

/// Any scene or resource, as text or binary.
[[nodiscard]] bool is_godot(std::string_view bytes);

/// A scene that is an effect, or that has particles and cannot be read.
[[nodiscard]] bool is_godot_effect(const SourceFile& file);

Result<Effect> convert_godot(SourceFile& file);

} // namespace motes::detail
