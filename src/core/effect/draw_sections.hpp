#pragma once

#include <motes/effect.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace motes::detail {

/// The two sections of an emitter that are a `Draw`.
enum class Section : std::uint8_t { draw, head };

/// As a field's path has it.
[[nodiscard]] constexpr std::string_view name_of(Section section) {
    return section == Section::head ? ".head" : ".draw";
}

[[nodiscard]] inline const Draw& draw_of(const Emitter& emitter, Section section) {
    return section == Section::head && emitter.head ? *emitter.head : emitter.draw;
}

/// Calls `visit(draw, section)` with each that the emitter has.
template <class AnEmitter, class Visit>
void for_each_section(AnEmitter& emitter, Visit visit) {
    visit(emitter.draw, Section::draw);
    if (emitter.head) visit(*emitter.head, Section::head);
}

/// Whether a layer's setting of this name names a texture.
[[nodiscard]] constexpr bool names_texture(std::string_view setting) {
    return setting.ends_with("texture");
}

/// Calls `visit(name, path)` with each texture that a `Draw` names. The path is from the section.
template <class ADraw, class Visit>
void for_each_texture(ADraw& draw, Visit visit) {
    visit(draw.texture, std::string("texture"));
    for (auto& [name, value] : draw.material.textures)
        visit(value.text, "material.textures." + name);
    for (std::size_t i = 0; i < draw.material.layers.size(); ++i) {
        for (auto& [name, value] : draw.material.layers[i].settings) {
            if (names_texture(name))
                visit(value.text, "material.layers[" + std::to_string(i) + "]." + name);
        }
    }
}

} // namespace motes::detail
