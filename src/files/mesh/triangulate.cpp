#include "files/mesh/triangulate.hpp"

#include "core/geometry/pose.hpp"
#include "files/mesh/refusal.hpp"

namespace motes::detail {

Vec3 polygon_normal(std::span<const MeshVertex> corners) {
    const Vec3 first = corners[0].position;
    Vec3 area{};
    for (std::size_t i = 2; i < corners.size(); ++i)
        area = area + cross(corners[i - 1].position - first, corners[i].position - first);
    return is_finite(area) ? direction_of(area) : Vec3{};
}

void Triangulator::flatten(std::span<const MeshVertex> corners) {
    const Vec3 normal = polygon_normal(corners);
    const Vec3 across = cross(std::abs(normal.x) < 0.5F ? Vec3{1, 0, 0} : Vec3{0, 1, 0}, normal);
    const Vec3 up = cross(normal, across);
    const auto count = static_cast<std::uint32_t>(corners.size());
    ring_.clear();
    for (std::uint32_t i = 0; i < count; ++i) {
        const Vec3 at = corners[i].position - corners[0].position;
        ring_.push_back({dot(at, across), dot(at, up), (i + count - 1) % count, (i + 1) % count});
    }
}

double Triangulator::turn(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    return (ring_[b].x - ring_[a].x) * (ring_[c].y - ring_[a].y) -
           (ring_[b].y - ring_[a].y) * (ring_[c].x - ring_[a].x);
}

bool Triangulator::is_convex(std::uint32_t corner) const {
    return turn(ring_[corner].previous, corner, ring_[corner].next) >= 0;
}

bool Triangulator::is_ear(std::uint32_t corner) {
    constexpr std::size_t most_work = std::size_t{1} << 27U;
    work_ += 1 + reflex_.size();
    if (work_ > most_work)
        refuse_mesh("its polygons have too many corners; triangulate them when you export it");
    const std::uint32_t a = ring_[corner].previous;
    const std::uint32_t c = ring_[corner].next;
    return is_convex(corner) && std::ranges::none_of(reflex_, [&](std::uint32_t other) {
               // A polygon with a hole passes through some places twice.
               const auto is_at = [&](std::uint32_t i) {
                   return ring_[i].x == ring_[other].x && ring_[i].y == ring_[other].y;
               };
               return turn(a, corner, other) >= 0 && turn(corner, c, other) >= 0 &&
                      turn(c, a, other) >= 0 && !is_at(a) && !is_at(corner) && !is_at(c);
           });
}

void Triangulator::cut(std::span<const MeshVertex> corners, std::uint32_t first,
                       std::vector<std::uint32_t>& indices) {
    if (corners.size() == 3) {
        indices.insert(indices.end(), {first, first + 1, first + 2});
        return;
    }
    flatten(corners);
    reflex_.clear();
    for (std::uint32_t i = 0; i < ring_.size(); ++i) {
        if (!is_convex(i)) reflex_.push_back(i);
    }
    std::uint32_t corner = 1;
    for (std::size_t left = ring_.size(); left >= 3; --left) {
        // A polygon that crosses itself may have no ear, and then any corner will do.
        for (std::size_t tried = 0; tried < left && !is_ear(corner); ++tried)
            corner = ring_[corner].next;
        const Corner ear = ring_[corner];
        indices.insert(indices.end(), {first + ear.previous, first + corner, first + ear.next});
        ring_[ear.previous].next = ear.next;
        ring_[ear.next].previous = ear.previous;
        std::erase(reflex_, corner);
        corner = ear.next;
    }
}

} // namespace motes::detail
