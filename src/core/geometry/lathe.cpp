#include "core/geometry/lathe.hpp"

#include "core/geometry/pose.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail {
namespace {

/// The shares of a way at which it has vertices: at the ends of its pieces, and in its fades.
std::vector<float> stations(std::uint32_t pieces, RoundMesh::Fades fades = {}) {
    constexpr int pieces_of_fade = 8;
    std::vector<float> shares;
    for (std::uint32_t i = 0; i <= pieces; ++i)
        shares.push_back(static_cast<float>(i) / static_cast<float>(pieces));
    for (int i = 1; i <= pieces_of_fade; ++i) {
        const float share = static_cast<float>(i) / pieces_of_fade;
        shares.insert(shares.end(), {fades.first * share, 1 - fades.last * share});
    }
    std::ranges::sort(shares);
    shares.erase(std::ranges::unique(shares).begin(), shares.end());
    return shares;
}

float opacity(RoundMesh::Fades fades, float share) {
    const auto risen = [](float distance, float fade) {
        const float t = distance < fade ? distance / fade : 1;
        return t * t * (3 - 2 * t);
    };
    return risen(share, fades.first) * risen(1 - share, fades.last);
}

/// The way round, in flat pieces.
struct Sweep {
    float arc = 360;
    std::uint32_t pieces = 0;

    /// Turns a vector to this share of the way. One between two corners lies on their chord.
    [[nodiscard]] Vec3 carry(Vec3 v, float u) const {
        const float place = u * static_cast<float>(pieces);
        const auto nearest = static_cast<std::uint32_t>(std::lround(place));
        if (u == static_cast<float>(nearest) / static_cast<float>(pieces))
            return corner(v, nearest);
        const auto before = static_cast<std::uint32_t>(place);
        const float share = place - static_cast<float>(before);
        return corner(v, before) * (1 - share) + corner(v, before + 1) * share;
    }

    [[nodiscard]] Vec3 corner(Vec3 v, std::uint32_t index) const {
        if (arc == 360) index %= pieces;
        return turned(v, {0, 1, 0},
                      270 - arc / 2 + arc * static_cast<float>(index) / static_cast<float>(pieces));
    }
};

MeshData swept(Sweep sweep, const std::vector<float>& us, const std::vector<float>& vs,
               const Outline& outline) {
    MeshData mesh;
    const auto width = static_cast<std::uint32_t>(us.size());
    for (const float v : vs) {
        const OutlinePoint point = outline(v);
        for (const float u : us) {
            const auto top = static_cast<std::uint32_t>(mesh.vertices.size());
            const std::uint32_t bottom = top + width;
            mesh.vertices.push_back(
                {sweep.carry(point.position, u), sweep.carry(point.normal, u), u, v});
            if (v == 1 || u == 1) continue;
            mesh.indices.insert(mesh.indices.end(),
                                {top, bottom, bottom + 1, top, bottom + 1, top + 1});
        }
    }
    return mesh;
}

/// The degrees from the top of a ball at which it has this share of its radius.
float degrees_from_top(float radius) {
    float low = 0;
    float high = 90;
    for (int i = 0; i < 24; ++i) {
        const float middle = (low + high) / 2;
        (turned({0, 1, 0}, {0, 0, -1}, middle).x < radius ? low : high) = middle;
    }
    return radius == 1 ? 90 : low;
}

Outline outline_of(const RoundMesh& shape) {
    const float first = shape.first_radius / 2;
    const float growth = shape.last_radius / 2 - first;
    if (shape.kind == RoundMesh::Kind::ring)
        return [=](float v) { return OutlinePoint{{first + growth * v}, {0, 1, 0}}; };
    if (shape.kind == RoundMesh::Kind::cylinder) {
        return [=](float v) {
            return OutlinePoint{{first + growth * v, 0.5F - v}, direction_of({1, growth, 0})};
        };
    }
    const float top = degrees_from_top(shape.first_radius);
    const float span = degrees_from_top(shape.last_radius) - top;
    return [=](float v) {
        const Vec3 normal = turned({0, 1, 0}, {0, 0, -1}, top + span * v);
        return OutlinePoint{normal * 0.5F, normal};
    };
}

/// A texture bends at each diagonal of a piece whose edges differ in length, less so in more rows.
std::uint32_t rows_of(const RoundMesh& shape) {
    if (shape.kind == RoundMesh::Kind::dome) return 16;
    const float flare = std::abs(shape.last_radius - shape.first_radius);
    return flare == 0 ? 1 : flare <= 0.5F ? 2 : 8;
}

} // namespace

Vec3 turned(Vec3 v, Vec3 axis, float degrees) {
    return rotated(rotation_about(axis, degrees), v);
}

MeshData lathe(std::uint32_t columns, std::uint32_t rows, const Outline& outline) {
    return swept({360, columns}, stations(columns), stations(rows), outline);
}

MeshData lathe(const RoundMesh& shape) {
    MeshData mesh = swept({shape.arc, shape.segments}, stations(shape.segments, shape.along),
                          stations(rows_of(shape), shape.across), outline_of(shape));
    for (const MeshVertex& vertex : mesh.vertices)
        mesh.colors.push_back(
            {1, 1, 1, opacity(shape.along, vertex.u) * opacity(shape.across, vertex.v)});
    if (std::ranges::count(mesh.colors, Color{}) == std::ssize(mesh.colors)) mesh.colors.clear();
    return mesh;
}

} // namespace motes::detail
