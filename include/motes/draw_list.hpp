#pragma once

#include <motes/blend.hpp>
#include <motes/camera.hpp>
#include <motes/effect.hpp>
#include <motes/math.hpp>
#include <motes/texture.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace motes {

/// One particle, as 32 bytes of instance data. Every part is finite. A particle that has died
/// since the last step has no width and no height.
struct Billboard {
    Vec3 position{};    ///< Its middle, in world space.
    float width = 0;    ///< In the batch's `size_unit`.
    float height = 0;   ///< Likewise.
    float rotation = 0; ///< Radians, anticlockwise as seen.
    /// Red, green, blue and alpha as half floats, ready to multiply a premultiplied texel.
    std::array<std::uint16_t, 4> color{};
};
static_assert(sizeof(Billboard) == 32);

/// A billboard's colour as floats, for a renderer that has no half floats.
[[nodiscard]] std::array<float, 4> unpack_color(const Billboard& billboard);

/// What a batch's records are. A renderer skips a layout that it does not know.
enum class Layout : std::uint8_t {
    billboard, ///< `Billboard`.
};

/// Records that one draw call draws.
struct Batch {
    const Texture* texture = nullptr; ///< Never null in a list that a world made.
    Blend blend{};
    SizeUnit size_unit = SizeUnit::world;
    Layout layout = Layout::billboard;
    const void* data = nullptr;
    std::size_t stride = sizeof(Billboard); ///< Bytes from one record to the next.
    std::size_t count = 0;

    /// The records, or none if they have another layout.
    [[nodiscard]] std::span<const Billboard> billboards() const {
        return {static_cast<const Billboard*>(data), layout == Layout::billboard ? count : 0};
    }
};

/// All that there is to draw, in order. It points into the world that made it.
struct DrawList {
    std::span<const Batch> batches{};
};

struct QuadVertex {
    Vec3 position{};              ///< In world space.
    float u = 0;                  ///< 0 at the texture's left.
    float v = 0;                  ///< 0 at the texture's top.
    std::array<float, 4> color{}; ///< As `Billboard::color`.
};

/// A draw list as indexed triangles, for a renderer without instancing.
struct Quads {
    struct Range {
        std::size_t first_index = 0;
        std::size_t index_count = 0;
    };

    std::vector<QuadVertex> vertices{};
    std::vector<std::uint32_t> indices{}; ///< Anticlockwise as seen.
    std::vector<Range> ranges{};          ///< One for each batch of the list.
};

/// Turns each billboard to face the camera. Replaces what `quads` holds and reuses its memory.
void build_quads(const DrawList& list, const Camera& camera, Quads& quads);

} // namespace motes
