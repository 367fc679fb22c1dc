#include "view/size_scale.hpp"

#include <motes/draw_list.hpp>

#include <cmath>
#include <cstring>

namespace motes {
namespace {

struct Corner {
    float u = 0;
    float v = 0;
};

constexpr std::array<Corner, 4> corners{{{0, 1}, {1, 1}, {1, 0}, {0, 0}}};
constexpr std::array<std::uint32_t, 6> corner_order{0, 1, 2, 0, 2, 3};

float clip_w(const Camera& camera, Vec3 point) {
    const Mat4& view = camera.view;
    float w = 0;
    for (std::size_t row = 0; row < 4; ++row) {
        const float in_view = view[row] * point.x + view[4 + row] * point.y +
                              view[8 + row] * point.z + view[12 + row];
        w += camera.projection[4 * row + 3] * in_view;
    }
    return w;
}

void add_quad(const Billboard& billboard, const Camera& camera, detail::SizeScale scale,
              Quads& quads) {
    const auto first = static_cast<std::uint32_t>(quads.vertices.size());
    for (const std::uint32_t corner : corner_order) quads.indices.push_back(first + corner);

    const Mat4& view = camera.view;
    const Vec3 middle = billboard.position;
    const float distance = scale.by_distance ? clip_w(camera, middle) : 1;
    const float sine = std::sin(billboard.rotation);
    const float cosine = std::cos(billboard.rotation);
    const std::array<float, 4> color = unpack_color(billboard);
    for (const auto [u, v] : corners) {
        const float x = (u - 0.5F) * billboard.width;
        const float y = (0.5F - v) * billboard.height;
        const float right = (x * cosine - y * sine) * scale.x * distance;
        const float up = (x * sine + y * cosine) * scale.y * distance;
        // The view's first two rows are the camera's right and up in the world.
        const Vec3 position{middle.x + right * view[0] + up * view[1],
                            middle.y + right * view[4] + up * view[5],
                            middle.z + right * view[8] + up * view[9]};
        quads.vertices.push_back({position, u, v, color});
    }
}

} // namespace

void build_quads(const DrawList& list, const Camera& camera, Quads& quads) {
    quads.vertices.clear();
    quads.indices.clear();
    quads.ranges.clear();
    for (const Batch& batch : list.batches) {
        const std::size_t first_index = quads.indices.size();
        const detail::SizeScale scale = detail::size_scale(batch.size_unit, camera);
        const std::size_t count = batch.layout == Layout::billboard ? batch.count : 0;
        for (std::size_t i = 0; i < count; ++i) {
            Billboard billboard;
            std::memcpy(&billboard, static_cast<const std::byte*>(batch.data) + i * batch.stride,
                        sizeof billboard);
            add_quad(billboard, camera, scale, quads);
        }
        quads.ranges.push_back({first_index, quads.indices.size() - first_index});
    }
}

} // namespace motes
