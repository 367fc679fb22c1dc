#pragma once

#include <motes/math.hpp>
#include <motes/result.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <variant>
#include <vector>

namespace motes {

namespace detail {
class BodySet;
}

/// The shapes of a body, in its own space. The particles of a 2D effect ignore z: they meet a
/// sphere as a circle, a box as a rectangle and a capsule as a segment.
namespace geometry {

/// An endless plane, which is solid behind its face.
struct Plane {
    Vec3 point{};
    Vec3 normal{0, 1, 0}; ///< Not zero.
};

struct Sphere {
    Vec3 center{};
    float radius = 1;
};

/// All the points within `radius` of a segment.
struct Capsule {
    Vec3 from{};
    Vec3 to{0, 1, 0};
    float radius = 0;
};

struct Box {
    Vec3 center{};
    Vec3 size{1, 1, 1}; ///< Full widths.
    Quat rotation{};    ///< About its centre.
};

/// The inside of a box: all that is outside it is solid.
struct Walls {
    Vec3 center{};
    Vec3 size{1, 1, 1};
    Quat rotation{};
};

/// Terrain, solid below its surface, out to its sides and as deep as it is wide. Sample (column,
/// row) is at x = column × `spacing_x` and z = row × `spacing_z`. Each cell is two triangles that
/// meet from its corner of least x and z to that of greatest.
struct HeightField {
    std::uint32_t columns = 0;    ///< At least 2.
    std::uint32_t rows = 0;       ///< At least 2.
    std::vector<float> heights{}; ///< Row by row.
    float spacing_x = 1;
    float spacing_z = 1;
};

/// A surface with two sides and no inside.
struct TriangleMesh {
    std::vector<Vec3> vertices{};
    std::vector<std::uint32_t> indices{}; ///< Three for each triangle.
};

using Circle = Sphere;
using Segment = Capsule;

} // namespace geometry

/// The shape of a body.
using Geometry = std::variant<geometry::Plane, geometry::Sphere, geometry::Capsule, geometry::Box,
                              geometry::Walls, geometry::HeightField, geometry::TriangleMesh>;

inline constexpr std::uint32_t all_layers = ~std::uint32_t{0};

/// Names a body in the world that made it. The handle is stale once the body is removed, and every
/// call then refuses it. A default handle is always stale.
struct Body {
    std::uint64_t handle = 0; ///< Opaque. A world never uses one twice, unless it is restored.
    /// Identifies the world that made the body; other worlds refuse the handle. Every world accepts
    /// 0, so `Body{handle}` rebuilds a handle from a stored number. A world that has been restored
    /// accepts any value, as a snapshot does not say which world saved it.
    std::uint64_t world = 0;

    /// Compares `handle` alone, so that handles stay equal after a restore into another world.
    bool operator==(const Body& other) const { return handle == other.handle; }
};

/// The pose and the tags of a new body.
struct BodyOptions {
    Vec3 position{};
    Quat rotation{};
    float scale = 1;
    std::uint64_t id = 0; ///< The host's own number for the body, for events and queries.
    /// Only particles and queries whose mask shares a bit with this meet the body.
    std::uint32_t layers = 1;
};

/// The path of a raycast, or with a radius of a sphere cast.
struct Ray {
    Vec3 from{};
    Vec3 to{};
    float radius = 0;
    std::uint32_t layers = all_layers;
};

/// Where a `Ray` first meets a body.
struct RayHit {
    Body body{};
    std::uint64_t body_id = 0;
    float fraction = 0; ///< The share of the way to the hit; 0 for a ray that starts inside.
    Vec3 point{};       ///< On the body's surface.
    Vec3 normal{};      ///< Out of the body, of length 1.
};

/// A body that touches the region of a query.
struct Overlap {
    Body body{};
    std::uint64_t body_id = 0;
};

/// The first thing in the way of a `Ray`, as a game's own physics finds it.
struct SweepAnswer {
    bool hit = false;
    float fraction = 0; ///< The share of the way to the hit, from 0 to 1.
    Vec3 normal{};      ///< Out of the body. Not zero.
    Vec3 velocity{};    ///< The velocity of the body's surface at the hit.
    std::uint64_t body_id = 0;
};

/// A game's own physics, asked about particles' paths. It fills in the answer of each ray that hits
/// something; all the answers start as misses, and one that is not finite counts as a miss. It must
/// not throw, and its calls to the world are refused.
using Sweeper = std::function<void(std::span<const Ray> rays, std::span<SweepAnswer> answers)>;

/// The things in a world that particles can hit: see `World::bodies`. A call that fails changes
/// nothing. Inside a callback or a sweeper, only the queries work.
class Bodies {
public:
    /// Adds a body with a copy of the geometry. Fails if a size is negative, a number is not finite
    /// or is beyond `limits::body_reach`, or a height field or a mesh is broken.
    Result<Body> add(const Geometry& geometry, const BodyOptions& options = {});

    /// Removes the body. Fails for a stale handle.
    Status remove(Body body);

    /// Sets where the body is at the end of the next `advance` or `step`. The body turns the short
    /// way about its position, and pushes the particles in its way. A particle that it crushes
    /// against another body dies with a hit.
    Status move(Body body, const Transform& to);

    /// Sets the body's position at the end of the next `advance` or `step`, and keeps its rotation
    /// and scale. The body pushes the particles in its way.
    Status move_to(Body body, Vec3 position);

    /// Moves the body without passing through the places in between.
    Status teleport(Body body, const Transform& to);

    /// Gives the body another geometry, and keeps its handle, id, layers and pose. Fails for a
    /// geometry that `add` refuses.
    Status reshape(Body body, const Geometry& geometry);

    /// Sets the body's layers. Only particles and queries whose mask shares a bit with them meet
    /// it.
    Status set_layers(Body body, std::uint32_t layers);

    /// The pose that the host last gave the body, which is the one that queries see. Nothing if the
    /// handle is stale.
    [[nodiscard]] std::optional<Transform> transform(Body body) const;

    /// The number of bodies.
    [[nodiscard]] std::size_t size() const;

    /// A raycast or a sphere cast: the nearest body along the ray. Nothing if there is none, or the
    /// ray is not finite.
    [[nodiscard]] std::optional<RayHit> cast(const Ray& ray) const;

    /// Replaces what `found` holds with the bodies that touch the sphere, in a deterministic order.
    void overlaps(const geometry::Sphere& region, std::vector<Overlap>& found,
                  std::uint32_t layers = all_layers) const;

    /// Replaces what `found` holds with the bodies that touch the box, in a deterministic order.
    void overlaps(const Bounds& region, std::vector<Overlap>& found,
                  std::uint32_t layers = all_layers) const;

    /// Lets a game's own physics answer for particles' paths, beside the bodies that are here; the
    /// nearer hit wins. The sweeper is asked in `advance`, `step` and a prewarm, and in `draw_list`
    /// and `bounds` for the time since the last step. An empty function removes it.
    Status set_sweeper(Sweeper sweeper);

    Bodies(const Bodies&) = delete;
    Bodies& operator=(const Bodies&) = delete;

private:
    friend class detail::BodySet;
    explicit Bodies(detail::BodySet& set) : set_(&set) {}

    template <class Change>
    Status change(Body body, Change act);
    template <class Region>
    void find_overlaps(const Region& region, std::vector<Overlap>& found,
                       std::uint32_t layers) const;

    detail::BodySet* set_;
};

} // namespace motes
