#pragma once

#include <motes/blend.hpp>
#include <motes/camera.hpp>
#include <motes/conventions.hpp>
#include <motes/effect.hpp>
#include <motes/math.hpp>
#include <motes/mesh.hpp>
#include <motes/texture.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace motes {

/// One particle, as 32 bytes of instance data. Every part is finite. A particle that has died
/// since the last step has no width and no height.
struct Billboard {
    Vec3 position{};    ///< The particle's middle, in world space.
    float width = 0;    ///< In the batch's `size_unit`.
    float height = 0;   ///< In the batch's `size_unit`. Negative for a mirrored particle.
    float rotation = 0; ///< Radians, anticlockwise as seen.
    /// Red, green, blue and alpha as half floats, ready to multiply a premultiplied texel.
    std::array<std::uint16_t, 4> color{};
};
static_assert(sizeof(Billboard) == 32);

/// One particle that is turned freely, or whose texture moves, as 96 bytes of instance data. The
/// point (x, y, z) of its shape is at `position` + x `right` + y `up` + z `front`. Those may be
/// mirrored, and need not be at right angles.
struct Sprite {
    Vec3 position{};
    Vec3 right{}; ///< As long as the particle is wide.
    Vec3 up{};
    Vec3 front{};
    std::array<std::uint16_t, 4> color{}; ///< Half floats, ready to multiply a premultiplied texel.
    TextureRect frame{};                  ///< The part of the texture that the particle shows.
    TextureRect next_frame{};
    float frame_mix = 0; ///< The share of the next frame in each texel.
    float erosion = 0;   ///< Texels whose alpha is below this are gone.
};
static_assert(sizeof(Sprite) == 96);

/// A vertex of a triangle strip. Triangles with no area lead from one ribbon to the next.
struct RibbonVertex {
    Vec3 position{};
    float u = 0;               ///< Along the ribbon, from its head.
    float v = 0;               ///< Across the ribbon.
    std::uint16_t erosion = 0; ///< A half float.
    /// The ribbon's width, as a half float. A texture does not kink where the ribbon tapers if v is
    /// interpolated with this as its weight.
    std::uint16_t width = 0;
    std::array<std::uint16_t, 4> color{}; ///< Half floats, ready to multiply a premultiplied texel.
};
static_assert(sizeof(RibbonVertex) == 32);

/// Both edges of a ribbon at one point, in the bytes of one vertex. A ribbon's points run from its
/// tail to its head, and each but the head is joined to the next record by a quad.
struct RibbonPoint {
    Vec3 position{}; ///< Halfway between the edges.
    float u = 0;     ///< Along the ribbon, from its head.
    /// Half floats. Times |`scale`|, this is the way from the edge whose v is 1 to that of 0.
    std::array<std::uint16_t, 3> across{};
    /// A half float, negative at the head. It grows with the width, and so is the weight with which
    /// to interpolate v.
    std::uint16_t scale = 0;
    std::array<std::uint16_t, 4> color{}; ///< Half floats, ready to multiply a premultiplied texel.
};
static_assert(sizeof(RibbonPoint) == 32);

/// A record's colour as floats, for a renderer that has no half floats.
[[nodiscard]] std::array<float, 4> unpack_color(const Billboard& billboard);

/// A sprite's colour as floats.
[[nodiscard]] std::array<float, 4> unpack_color(const Sprite& sprite);

/// A strip vertex's colour as floats.
[[nodiscard]] std::array<float, 4> unpack_color(const RibbonVertex& vertex);

/// A ribbon point's colour as floats.
[[nodiscard]] std::array<float, 4> unpack_color(const RibbonPoint& point);

/// A half float of a record as a float.
[[nodiscard]] float unpack_half(std::uint16_t half);

/// A colour as a record holds it, multiplied by its alpha, for a game that makes records of its
/// own. A part that is negative or not a number becomes 0.
[[nodiscard]] std::array<std::uint16_t, 4> pack_color(Color color);

/// What a batch's records are. A renderer skips a layout that it does not know.
enum class Layout : std::uint8_t {
    billboard, ///< `Billboard`.
    sprite,    ///< `Sprite`, whose shape is the square from (-0.5, -0.5, 0) to (0.5, 0.5, 0).
    mesh,      ///< `Sprite`, whose shape is the batch's mesh after `fit_to_unit_cube`.
    ribbon,    ///< `RibbonVertex`.
    /// `RibbonPoint`, with no gaps between them. A world gives it only for
    /// `DrawListOptions::compact`.
    ribbon_points,
};

enum class AttributeType : std::uint8_t { float32, float16 };

/// Which of a batch's two arrays holds an attribute.
enum class VertexStream : std::uint8_t {
    records, ///< `Batch::data`.
    extras,  ///< `Batch::extras`.
};

/// One row of the table that describes a batch's data.
struct VertexAttribute {
    std::string_view name{}; ///< A null character follows it.
    AttributeKind kind = AttributeKind::number;
    AttributeType type = AttributeType::float32;
    std::uint8_t parts = 1; ///< From 1 to 4.
    VertexStream stream = VertexStream::records;
    std::uint32_t offset = 0; ///< In bytes, within one element of its stream.

    bool operator==(const VertexAttribute&) const = default;
};

/// The members of a layout's record, under their own names. Empty for a layout that is not known.
[[nodiscard]] std::span<const VertexAttribute> record_attributes(Layout layout, SizeUnit size_unit);

/// How a batch is shaded; docs/how-to/drawing.md has the formulas, and `make_shader` prints them. A
/// renderer that ignores a part draws a plainer picture, but one with no distortion should skip the
/// batches that have some.
struct Material {
    bool disc = false;    ///< The texture is a filled circle, which may be computed instead.
    bool repeat = false;  ///< The texture wraps at its edges.
    bool solid = false;   ///< Writes depth.
    bool rounded = false; ///< Is lit as a ball, or a strip as a tube, and not as a flat sheet.
    float softness = 0;   ///< Fades out within this distance of what is behind it.
    float lighting = 0;   ///< The share of its colour that depends on the light.
    float distortion = 0; ///< If not 0, it shifts the picture behind it by up to this distance.
    float erosion_edge = 0.1F;
    float specular = 0;   ///< The strength of a Phong highlight, where there is `lighting`.
    float shininess = 32; ///< The highlight's exponent: greater is tighter.
    Filter filter = Filter::linear;
    bool mirror = false; ///< With `repeat`: every other copy of the texture is flipped.
    /// With `repeat`: the texture is clamped at its left and right all the same, unless the u of a
    /// mesh's own vertices leaves the range from 0 to 1.
    bool clamp_u = false;
    /// With `repeat`: the texture is clamped at its top and bottom all the same, unless the v of a
    /// mesh's own vertices leaves the range from 0 to 1.
    bool clamp_v = false;
    Cull cull = Cull::none;
    float fog = 1; ///< The share of the scene's fog that the batch takes.

    bool operator==(const Material&) const = default;
};

/// Records that compute shaders have left in a buffer of the world's `Gpu`.
struct GpuRecords {
    std::uint32_t buffer = 0; ///< The buffer's name in the graphics API. 0 if there are no records.
    std::size_t offset = 0;   ///< Where the first record is, in bytes.
    std::size_t count_offset = 0;  ///< Where the 32-bit count of records is, for an indirect draw.
    std::size_t extras_offset = 0; ///< Where the first record's extras are, if there are any.
};

struct CompiledMaterial; // The functions of motes/material.hpp read it.

/// Records that one draw call draws.
struct Batch {
    const Texture* texture = nullptr; ///< Never null in a list that a world made.
    /// Added light may also come with `blend::alpha`, as colours whose alpha is 0.
    Blend blend{};
    SizeUnit size_unit = SizeUnit::world; ///< Pixels only for `Layout::billboard`.
    Layout layout = Layout::billboard;
    const void* data = nullptr;
    std::size_t stride = sizeof(Billboard); ///< Bytes from one record to the next.
    std::size_t count = 0;
    Material material{};
    const MeshName* mesh = nullptr; ///< Only for `Layout::mesh`.
    /// For particles on the GPU, in place of `data` and `count`, which are then null and 0.
    GpuRecords gpu{};
    std::int32_t layer = 0; ///< The `layer` of all its emitters.
    /// What each record has beyond its layout, in the same order: what its material reads, and its
    /// `previous_position` if the list was asked for that. Null if there is nothing.
    const void* extras = nullptr;
    std::size_t extras_stride = 0; ///< In bytes.
    /// The attributes of `record_attributes`, and then the extras. A game's own batch may leave
    /// this empty.
    std::span<const VertexAttribute> attributes{};
    /// The `name` of its emitters' `material`, for the host to look up. A null character follows
    /// it.
    std::string_view host_material = "";
    /// Its emitters' layers, textures and `color`. Null if they have none.
    const CompiledMaterial* compiled_material = nullptr;

    /// The attribute of this name, or null.
    [[nodiscard]] const VertexAttribute* find_attribute(std::string_view name) const;

    /// An attribute of one of the batch's `count` records. The parts that it lacks are 0.
    [[nodiscard]] std::array<float, 4> read(const VertexAttribute& attribute,
                                            std::size_t record) const;

    /// The records, or none if they are not billboards.
    [[nodiscard]] std::span<const Billboard> billboards() const {
        return {static_cast<const Billboard*>(data), layout == Layout::billboard ? count : 0};
    }

    /// The records, or none if they are not sprites or meshes.
    [[nodiscard]] std::span<const Sprite> sprites() const {
        const bool has_them = layout == Layout::sprite || layout == Layout::mesh;
        return {static_cast<const Sprite*>(data), has_them ? count : 0};
    }

    /// The records, or none if they are not the vertices of a strip.
    [[nodiscard]] std::span<const RibbonVertex> ribbon_vertices() const {
        return {static_cast<const RibbonVertex*>(data), layout == Layout::ribbon ? count : 0};
    }

    /// The records, or none if they are not the points of ribbons.
    [[nodiscard]] std::span<const RibbonPoint> ribbon_points() const {
        return {static_cast<const RibbonPoint*>(data), layout == Layout::ribbon_points ? count : 0};
    }
};

/// One particle of an emitter of the type `light`.
struct PointLight {
    Vec3 position{}; ///< In world space.
    float range = 0; ///< Where the light has faded out: half of the particle's size. Above 0.
    /// The particle's colour times its alpha, which may exceed 1. Its own alpha is 1.
    Color color{};

    bool operator==(const PointLight&) const = default;
};

/// All that there is to draw, in order. It points into the world that made it.
struct DrawList {
    std::span<const Batch> batches{};
    /// The lights, the brightest first, and of equally bright ones that with the greater range.
    std::span<const PointLight> lights{};
    Axes axes = Axes::y_up; ///< The axes of the list's points and vectors.
    /// The colour space of the list's records and lights. Textures are always sRGB.
    ColorSpace color_space = ColorSpace::srgb;
};

struct QuadVertex {
    Vec3 position{};              ///< In world space.
    float u = 0;                  ///< 0 at the texture's left.
    float v = 0;                  ///< 0 at the texture's top.
    std::array<float, 4> color{}; ///< Ready to multiply a premultiplied texel.
};

/// A draw list as indexed triangles, for a renderer without instancing.
struct Quads {
    struct Range {
        std::size_t first_index = 0;
        std::size_t index_count = 0;
    };

    std::vector<QuadVertex> vertices{};
    std::vector<std::uint32_t> indices{}; ///< Anticlockwise as seen from the front.
    std::vector<Range> ranges{};          ///< One for each batch of the list.
    /// For each vertex, of length 1. Those of billboards and ribbons are on the camera's side.
    std::vector<Vec3> normals{};
    /// For each vertex, its colour as bytes: red, green, blue and alpha. One that exceeds 1 is
    /// dimmed as a whole, so that it keeps its hue.
    std::vector<std::array<std::uint8_t, 4>> colors{};
};

/// Gives a mesh that has been through `fit_to_unit_cube`, or null if it cannot.
using FindMesh = std::function<const MeshData*(const MeshName& name)>;

/// Replaces what `quads` holds, and reuses its memory. A flipbook shows the nearer of its two
/// frames, erosion fades the whole particle, and batches that distort are left empty. A mesh that
/// is neither found nor built in is a cube.
void build_quads(const DrawList& list, const Camera& camera, Quads& quads,
                 const FindMesh& find_mesh = {});

} // namespace motes
