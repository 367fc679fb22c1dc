#pragma once

#include "files/import/godot/object.hpp"

#include <array>

namespace motes::detail::godot {

struct Texture {
    FoundTexture image{};
    bool is_nearest = false; ///< Godot 3 keeps that with the texture.
};

/// The texture that a property holds: a file, or one that Godot generates. One that cannot be used
/// gets a stand-in, and a warning about that system.
[[nodiscard]] std::optional<Texture> texture_in(const Object& owner, std::string_view key,
                                                std::string_view system);

/// The numbers in the pixels of an embedded image. Empty, with a warning, if there is none such.
[[nodiscard]] std::vector<std::array<float, 4>>
raw_pixels(const Object& owner, std::string_view key, std::string_view system);

/// Of little-endian bytes. What is not finite is 0.

[[nodiscard]] float float_at(std::string_view bytes, std::size_t at);
[[nodiscard]] float half_at(std::string_view bytes, std::size_t at);

} // namespace motes::detail::godot
