#pragma once

#include "files/import/source_file.hpp"

#include <motes/effect.hpp>

#include <array>

// Unity's prefabs and scenes, from Unity 5 on, with the ParticleSystems in them.
namespace motes::detail {

/// A package, or a sample of one, has no Assets folder.
inline constexpr std::array<std::string_view, 4> unity_root_markers{"Assets/", "Packages/",
                                                                    "package.json", "Samples~/"};

/// True of any of Unity's own files, as text or binary.
[[nodiscard]] bool is_unity(std::string_view bytes);

/// True of a prefab that has particles, and of a VFX Graph, which gets its message.
[[nodiscard]] bool is_unity_effect(const SourceFile& file);

Result<Effect> convert_unity(SourceFile& file);

} // namespace motes::detail
