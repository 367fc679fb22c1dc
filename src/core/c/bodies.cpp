#include "core/c/handles.hpp"
#include "core/c/plain_data.hpp"

#include <motes/limits.hpp>

#include <algorithm>
#include <array>

namespace motes::detail::c {
namespace {

/// The counts are checked before anything is read or copied.
template <class T>
std::span<const T> geometry_array(const T* items, std::uint64_t count) {
    if (count > 3 * limits::triangles) misuse("a body may have 16,777,216 triangles at most");
    return span_of(items, static_cast<std::size_t>(count));
}

geometry::HeightField height_field_of(const motes_geometry& given) {
    const auto heights = geometry_array(given.heights, std::uint64_t{given.columns} * given.rows);
    return {given.columns,
            given.rows,
            {heights.begin(), heights.end()},
            or_default(given.spacing_x, 1.0F),
            or_default(given.spacing_z, 1.0F)};
}

geometry::TriangleMesh triangles_of(const motes_geometry& given) {
    const auto vertices = geometry_array(given.vertices, given.vertex_count);
    const auto indices = geometry_array(given.indices, given.index_count);
    geometry::TriangleMesh mesh{.indices = {indices.begin(), indices.end()}};
    mesh.vertices.reserve(vertices.size());
    for (const motes_vec3 vertex : vertices) mesh.vertices.push_back(from_c(vertex));
    return mesh;
}

Geometry geometry_of(const motes_geometry& given) {
    const Vec3 center = from_c(given.center);
    const Quat rotation = or_no_rotation(given.rotation);
    switch (given.type) {
    case MOTES_GEOMETRY_PLANE: return geometry::Plane{center, from_c(given.normal)};
    case MOTES_GEOMETRY_SPHERE: return geometry::Sphere{center, given.radius};
    case MOTES_GEOMETRY_CAPSULE:
        return geometry::Capsule{from_c(given.from), from_c(given.to), given.radius};
    case MOTES_GEOMETRY_BOX: return geometry::Box{center, from_c(given.size), rotation};
    case MOTES_GEOMETRY_WALLS: return geometry::Walls{center, from_c(given.size), rotation};
    case MOTES_GEOMETRY_HEIGHT_FIELD: return height_field_of(given);
    case MOTES_GEOMETRY_TRIANGLES: return triangles_of(given);
    default: misuse("the geometry's type is unknown");
    }
}

/// Runs `act(Bodies&)`, which returns a `Status`.
template <class Act>
motes_status with_body(motes_world* world, motes_body body, Act act) {
    return with_world(world, [&](World& own) {
        if (act(own.bodies())) return MOTES_OK;
        return own.bodies().transform({body}) ? MOTES_INVALID_ARGUMENT : MOTES_STALE_HANDLE;
    });
}

/// For the queries, which callbacks may make too.
const Bodies& bodies_of(const motes_world* world) {
    return required(world)->world.bodies();
}

void ask_sweeper(motes_sweeper sweeper, void* user, std::span<const Ray> rays,
                 std::span<SweepAnswer> answers) {
    constexpr std::size_t most = 64;
    for (std::size_t first = 0; first < rays.size(); first += most) {
        const std::size_t count = std::min(most, rays.size() - first);
        std::array<motes_ray, most> asked{};
        std::array<motes_sweep_answer, most> told{};
        std::ranges::transform(rays.subspan(first, count), asked.begin(), [](const Ray& ray) {
            return motes_ray{to_c(ray.from), to_c(ray.to), ray.radius, ~ray.layers};
        });
        sweeper(user, asked.data(), told.data(), count);
        for (std::size_t i = 0; i < count; ++i) {
            answers[first + i] = {told[i].hit, told[i].fraction, from_c(told[i].normal),
                                  from_c(told[i].velocity), told[i].body_id};
        }
    }
}

} // namespace

extern "C" {

motes_status motes_world_add_body(motes_world* world, const motes_geometry* geometry,
                                  const motes_body_options* options, motes_body* body,
                                  motes_error* error) {
    if (body != nullptr) *body = 0;
    return with_world(world, error, [&](World& own) -> motes_status {
        const motes_body_options given = read_struct(options);
        const Result<Body> added = own.bodies().add(geometry_of(read_struct(required(geometry))),
                                                    {.position = from_c(given.position),
                                                     .rotation = or_no_rotation(given.rotation),
                                                     .scale = or_default(given.scale, 1.0F),
                                                     .id = given.id,
                                                     .layers = or_default(given.layers, 1U)});
        if (!added) return fail(MOTES_INVALID_ARGUMENT, added.error(), error);
        if (body != nullptr) *body = added->handle;
        return MOTES_OK;
    });
}

size_t motes_world_body_count(const motes_world* world) {
    return or_zero([&] { return bodies_of(world).size(); });
}

motes_status motes_body_remove(motes_world* world, motes_body body) {
    return with_body(world, body, [&](Bodies& own) { return own.remove({body}); });
}

motes_status motes_body_move(motes_world* world, motes_body body, const motes_transform* to) {
    return with_body(world, body,
                     [&](Bodies& own) { return own.move({body}, from_c(*required(to))); });
}

motes_status motes_body_move_to(motes_world* world, motes_body body, motes_vec3 position) {
    return with_body(world, body,
                     [&](Bodies& own) { return own.move_to({body}, from_c(position)); });
}

motes_status motes_body_teleport(motes_world* world, motes_body body, const motes_transform* to) {
    return with_body(world, body,
                     [&](Bodies& own) { return own.teleport({body}, from_c(*required(to))); });
}

motes_status motes_body_reshape(motes_world* world, motes_body body, const motes_geometry* geometry,
                                motes_error* error) {
    return with_world(world, error, [&](World& own) {
        if (!own.bodies().transform({body})) return fail(MOTES_STALE_HANDLE, error);
        return status_of(own.bodies().reshape({body}, geometry_of(read_struct(required(geometry)))),
                         error);
    });
}

motes_status motes_body_set_layers(motes_world* world, motes_body body, uint32_t layers) {
    return with_body(world, body, [&](Bodies& own) { return own.set_layers({body}, layers); });
}

motes_status motes_body_transform(const motes_world* world, motes_body body,
                                  motes_transform* transform) {
    return guard([&] {
        const std::optional<Transform> pose = bodies_of(world).transform({body});
        if (pose) *required(transform) = to_c(*pose);
        return pose ? MOTES_OK : MOTES_STALE_HANDLE;
    });
}

motes_status motes_world_cast(const motes_world* world, const motes_ray* ray, motes_ray_hit* hit) {
    return guard([&] {
        const auto [from, to, radius, ignored] = *required(ray);
        const auto found = bodies_of(world).cast({from_c(from), from_c(to), radius, ~ignored});
        if (!found) return MOTES_NOT_FOUND;
        write_struct(hit, {0, found->body.handle, found->fraction, to_c(found->point),
                           to_c(found->normal), found->body_id});
        return MOTES_OK;
    });
}

motes_status motes_world_overlaps(const motes_world* world, const motes_region* region,
                                  motes_overlap* overlaps, size_t capacity, size_t* count) {
    if (count != nullptr) *count = 0;
    return guard([&] {
        const motes_region given = read_struct(required(region));
        auto& found = required(world)->scratch.overlaps;
        visit_region(given, [&](const auto& within) {
            bodies_of(world).overlaps(within, found, ~given.ignored_layers);
        });
        write_items(found, overlaps, capacity, count, [](const Overlap& overlap) {
            return motes_overlap{overlap.body.handle, overlap.body_id};
        });
    });
}

motes_status motes_world_set_sweeper(motes_world* world, motes_sweeper sweeper, void* user) {
    return with_world(world, [&](World& own) {
        const auto ask = [world](std::span<const Ray> rays, std::span<SweepAnswer> answers) {
            const InCallback running(*world);
            ask_sweeper(world->sweeper, world->sweeper_user, rays, answers);
        };
        if (!own.bodies().set_sweeper(sweeper != nullptr ? ask : Sweeper())) return false;
        world->sweeper = sweeper;
        world->sweeper_user = user;
        return true;
    });
}

} // extern "C"

} // namespace motes::detail::c
