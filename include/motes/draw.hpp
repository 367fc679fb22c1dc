#pragma once

#include <motes/blend.hpp>
#include <motes/mesh.hpp>
#include <motes/value.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// An emitter's `draw` section as plain data; docs/format.md gives each meaning.
namespace motes {

enum class DrawType : std::uint8_t {
    billboard, ///< A textured rectangle.
    none,      ///< Simulated, and not drawn.
    disc,      ///< A filled circle, with a smooth edge at any size.
    ribbon,    ///< A strip through the emitter's particles, in the order of their births.
    trail,     ///< A strip behind each particle.
    mesh,
    beam,  ///< A strip from each particle to a point.
    light, ///< A `PointLight` for the host, which is not drawn.
};

enum class SizeUnit : std::uint8_t {
    world,  ///< Size on screen falls with distance.
    pixels, ///< Size on screen is fixed.
};

/// Which way a particle is turned.
enum class Facing : std::uint8_t {
    camera,
    velocity, ///< The particle's top points the way that it moves.
    axis,     ///< The particle's top points along `Draw::axis`, and it turns to the camera.
    flat,     ///< The particle lies across `Draw::axis`.
    fixed,    ///< The particle has the instance's axes, and rotates about `Draw::axis`.
};

/// The edge of a particle's texture that leads when it faces its velocity.
enum class Front : std::uint8_t { top, left, bottom, right };

/// The order in which a particle's angles turn it, about axes that stay still.
enum class RotationOrder : std::uint8_t { xyz, zxy };

/// Which of an emitter's particles are drawn first, and so lie behind.
enum class Order : std::uint8_t {
    oldest_first,
    newest_first,
    depth, ///< The farthest first, among all the layer's particles that are so ordered.
};

/// How a texture is sampled.
enum class Filter : std::uint8_t {
    linear,  ///< Between texels, and from mipmaps where it is small.
    nearest, ///< One texel for each pixel, for pixel art.
};

/// What lies past a texture's edges.
enum class Wrap : std::uint8_t {
    clamp,  ///< The texels of that edge.
    repeat, ///< The texture again.
    mirror, ///< The texture again, with every other copy flipped.
};

/// Which side of a triangle is not drawn.
enum class Cull : std::uint8_t { none, back, front };

/// What a value that is sent to a renderer means, and so how it follows the host's conventions.
enum class AttributeKind : std::uint8_t {
    number, ///< A plain number, which is not converted.
    point,  ///< A position in world space.
    vector, ///< An offset or a velocity in world space, in world units.
    length, ///< In world units.
    color,  ///< Red, green, blue and alpha, ready to multiply a premultiplied texel.
    angle,  ///< Radians, anticlockwise as seen.
};

/// A part of a texture, in shares of its size from its top left corner.
struct TextureRect {
    float x = 0;
    float y = 0;
    float width = 1;
    float height = 1;

    bool operator==(const TextureRect&) const = default;
};

enum class Playback : std::uint8_t {
    life,   ///< `cycles` times over the particle's life.
    rate,   ///< At `rate` frames a second.
    random, ///< Each particle keeps one frame.
};

/// The frames of a texture: a grid, read in rows from the top left, or else an atlas.
struct Flipbook {
    std::uint32_t columns = 1;
    std::uint32_t rows = 1;
    std::optional<std::uint32_t> frames{}; ///< How many frames are used, if not all.
    std::vector<TextureRect> atlas{};
    Playback play = Playback::life;
    Value rate = 30;
    Value cycles = 1;
    Value start = 0; ///< Added to the frame's number.
    bool loop = true;
    bool blend = false; ///< Fades each frame into the next.

    bool operator==(const Flipbook&) const = default;
};

/// What a strip's tiles are measured from.
enum class TextureAnchor : std::uint8_t {
    head,   ///< The texture moves along with the head.
    ground, ///< The texture stays where it was laid down.
};

/// The strip of a ribbon, a trail or a beam. Curves in `width` and `color` run from its head to its
/// tail.
struct Ribbon {
    Value width = 1;
    Value color = Color{};
    float tile_length = 0;          ///< With 0, the texture is stretched from head to tail.
    Value strand = 0;               ///< A ribbon joins the particles that have the same value here.
    float seconds = 0.5F;           ///< How far back a trail reaches.
    std::uint32_t points = 12;      ///< The places that a trail remembers.
    std::uint32_t subdivisions = 1; ///< The pieces of a spline from each point to the next.
    TextureAnchor anchor = TextureAnchor::head;
    bool run_out = false; ///< A trail outlasts its particle, until its tail has caught up.

    bool operator==(const Ribbon&) const = default;
};

/// The path of a beam. Its head is at `from`.
struct Beam {
    std::optional<Value> from{}; ///< With none, the particle's position.
    Value to{0, 1, 0};
    bool world = false; ///< `from` and `to` are in world space, and not the instance's.
    std::uint32_t segments = 16;
    Value sag = 0;         ///< How far the beam's middle hangs down.
    Value jitter = 0;      ///< How far the beam strays sideways.
    Value jitter_rate = 0; ///< New shapes a second.
    std::uint32_t branches = 0;
    Value branch_length = 0.3F; ///< As a share of the beam's length.
    Value branch_angle = 35;
    Value branch_width = 0.5F; ///< As a share of the beam's width.

    bool operator==(const Beam&) const = default;
};

/// One step in shading a pixel, such as "dissolve". Settings that are left out have their defaults.
struct MaterialLayer {
    std::string type{};
    std::vector<NamedValue> settings{};
    bool enabled = true;

    bool operator==(const MaterialLayer&) const = default;
};

/// A value that each record carries to a shader of the host's, in `Batch::extras`.
struct MaterialAttribute {
    std::string name{};
    std::optional<Value> value{}; ///< With none, the value of the variable called `name`.
    /// With none, the kind of the variable that the value is, or else `number`.
    std::optional<AttributeKind> kind{};

    bool operator==(const MaterialAttribute&) const = default;
};

/// The `material` of a `draw` section.
struct DrawMaterial {
    std::string name{}; ///< A material of the host's. It comes back as `Batch::host_material`.
    std::vector<MaterialAttribute> attributes{};
    /// More images by name. Each value is a text: "builtin:NAME", a path or a "data:" URI.
    std::vector<NamedValue> textures{};
    /// Named values for each pixel, which the material's other expressions can read.
    std::vector<NamedValue> variables{};
    /// The colour of each pixel, with straight alpha, in place of the texel times the particle's
    /// colour.
    std::optional<Value> color{};
    std::vector<MaterialLayer> layers{};

    bool operator==(const DrawMaterial&) const = default;
};

/// How an emitter's particles are drawn.
struct Draw {
    DrawType type = DrawType::billboard;
    /// "builtin:NAME", a path from the effect's folder, or an image file held in a base64
    /// "data:" URI.
    std::string texture = "builtin:soft";
    Blend blend = blend::alpha;
    SizeUnit size_unit = SizeUnit::world;
    Value aspect = 1;  ///< Height over width, before `width` and `height` multiply them.
    Value width = 1;   ///< Multiplies the size along the particle's own x.
    Value height = 1;  ///< Multiplies the size along the particle's own y.
    Value depth = 1;   ///< Multiplies the size along the particle's own z.
    Value pivot{0, 0}; ///< In widths and heights from the middle.
    std::optional<Facing> facing{}; ///< By default `fixed` for a mesh, and otherwise `camera`.
    Value axis{0, 1, 0};
    Value angles{0, 0, 0};    ///< Degrees about the particle's own axes, in the `rotation_order`.
    Value stretch = 0;        ///< Seconds of travel that are added to the height.
    std::string mesh{};       ///< "builtin:NAME", or a path from the effect's folder.
    Ribbon ribbon = Ribbon(); // With braces, g++ 12 destroys it twice if a later member throws.
    std::optional<Flipbook> flipbook{};
    Value scroll{0, 0};
    Value tiles{1, 1};
    Value additive = 0; ///< From 0 to 1, turns the blend `alpha` into `add`.
    Value erosion = 0;
    float erosion_edge = 0.1F;
    float softness = 0;
    float lighting = 0;
    float distortion = 0;
    /// Writes depth. By default true for a mesh with the blend `alpha`.
    std::optional<bool> solid{};
    std::int32_t layer = 0;
    Order order = Order::oldest_first;
    Filter filter = Filter::linear;
    /// With none, the texture repeats along an axis on which it scrolls or tiles, and is clamped
    /// along any other.
    std::optional<Wrap> wrap{};
    bool allow_roll = true; ///< If false, particles stay upright when the camera rolls.
    Value min_pixels = 0;   ///< The least size on screen.
    Value max_pixels = 0;   ///< The greatest size on screen, or 0 for any.
    float fog = 1;
    Cull cull = Cull::none;
    Beam beam = Beam();
    DrawMaterial material = DrawMaterial();
    MeshShape mesh_shape = MeshShape();
    /// Draws "builtin:soft" even for a strip, a mesh or a layer that would replace that default
    /// with a texture of its own. Reading sets this where a file names "builtin:soft" for one of
    /// those.
    bool keeps_soft_texture = false;
    Front front = Front::top;
    RotationOrder rotation_order = RotationOrder::xyz;

    bool operator==(const Draw&) const = default;
};

} // namespace motes
