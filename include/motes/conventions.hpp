#pragma once

#include <motes/math.hpp>

#include <cstdint>

// How a host measures space and colour. docs/how-to/conventions.md has settings for each engine.
namespace motes {

/// A host's axes. Each comment says where an effect's own (x, y, z) lies in them.
enum class Axes : std::uint8_t {
    y_up,             ///< (x, y, z), as in OpenGL, glTF and Godot.
    z_up,             ///< (x, -z, y), as in Blender and OpenSceneGraph.
    y_down,           ///< (x, -y, -z), as in most 2D engines.
    y_up_left_handed, ///< (x, y, -z), as in Unity, Direct3D and Irrlicht.
    z_up_left_handed, ///< (x, z, y), as in Unreal.
};

/// How a colour's numbers encode light.
enum class ColorSpace : std::uint8_t { srgb, linear };

/// The depths in clip space, after the division, of a camera's near plane and its far one.
enum class DepthRange : std::uint8_t {
    any,              ///< Unknown, so nothing is culled for being too near or too far.
    minus_one_to_one, ///< As in OpenGL.
    zero_to_one,      ///< As in Vulkan, Direct3D and Metal.
    one_to_zero,      ///< Reversed depth.
};

/// Converts a direction from an effect file's axes to the host's.
[[nodiscard]] Vec3 to_axes(Axes axes, Vec3 in_effect);

/// Converts a direction from the host's axes to an effect file's.
[[nodiscard]] Vec3 from_axes(Axes axes, Vec3 in_host);

} // namespace motes
