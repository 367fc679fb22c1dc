#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace motes::editor {

/// A new emitter that already looks like something. Together they make an impact a few units wide.
struct EmitterTemplate {
    std::string_view name;
    std::string_view help;
    float best_seconds;  ///< When a picture shows it best.
    float middle_height; ///< Where that picture is aimed, and how much it holds.
    float extent;
    std::string_view text;
};

[[nodiscard]] std::span<const EmitterTemplate> emitter_templates();

/// An effect that holds it, for `paste_emitters`.
[[nodiscard]] std::string effect_with(const EmitterTemplate& emitter, std::uint32_t dimensions);

} // namespace motes::editor
