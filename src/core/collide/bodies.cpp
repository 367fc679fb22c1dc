#include "core/collide/body_set.hpp"
#include "core/collide/overlap.hpp"
#include "core/geometry/pose.hpp"
#include "core/program/call_scope.hpp"

#include <motes/bodies.hpp>
#include <motes/limits.hpp>

#include <fmt/format.h>

#include <algorithm>

// The calls by which the host changes and queries a world's bodies.
namespace motes {
namespace {

using detail::BodyView;

Error stale() {
    return {"the body's handle is stale: it was removed, or never added to this world"};
}

Error locked() {
    return {"bodies cannot be changed inside a callback or a sweeper"};
}

/// An error quotes the host's own numbers, unless only the converted ones are out of reach.
Result<Vec3> checked_position(Vec3 position, const detail::Mapping& in) {
    for (const Vec3 point : {position, in(position)}) {
        if (!detail::is_in_reach(point))
            return detail::check_point("the body's position", point).error();
    }
    return in(position);
}

Result<Transform> checked_pose(const Transform& pose, const detail::Mapping& in) {
    if (const Result<Vec3> position = checked_position(pose.position, in); !position)
        return position.error();
    if (!(pose.scale >= 1 / limits::body_reach && pose.scale <= limits::body_reach)) {
        return Error{fmt::format("the body's scale is {}; it must be from {} to {}", pose.scale,
                                 1 / limits::body_reach, limits::body_reach)};
    }
    if (const std::optional<Transform> valid = detail::checked(in(pose))) return *valid;
    return Error{"the body's rotation must be finite and not zero"};
}

} // namespace

Result<Body> Bodies::add(const Geometry& geometry, const BodyOptions& options) {
    const detail::CallScope call(set_->heap_);
    if (*set_->locked_) return locked();
    if (size() >= limits::bodies)
        return Error{fmt::format("a world holds at most {} bodies", limits::bodies)};
    const Result<Transform> pose =
        checked_pose({options.position, options.rotation, options.scale}, set_->conventions_.in);
    if (!pose) return pose.error();
    Result<detail::Form> form = detail::make_form(geometry, set_->conventions_.in);
    if (!form) return form.error();
    return set_->add(*std::move(form), *pose, options.id, options.layers);
}

template <class Change>
Status Bodies::change(Body body, Change act) {
    const detail::CallScope call(set_->heap_);
    if (*set_->locked_) return locked();
    const std::optional<std::uint32_t> index = set_->find(body);
    return index ? act(*index) : stale();
}

Status Bodies::remove(Body body) {
    return change(body, [&](std::uint32_t index) {
        set_->remove(index);
        return Status();
    });
}

Status Bodies::move(Body body, const Transform& to) {
    return change(body, [&](std::uint32_t index) {
        const Result<Transform> pose = checked_pose(to, set_->conventions_.in);
        if (pose) set_->aim(index, *pose);
        return pose ? Status() : pose.error();
    });
}

Status Bodies::move_to(Body body, Vec3 position) {
    return change(body, [&](std::uint32_t index) {
        const Transform& last = set_->records_[index].target;
        const Result<Vec3> point = checked_position(position, set_->conventions_.in);
        if (point) set_->aim(index, {*point, last.rotation, last.scale});
        return point ? Status() : point.error();
    });
}

Status Bodies::teleport(Body body, const Transform& to) {
    return change(body, [&](std::uint32_t index) {
        const Result<Transform> pose = checked_pose(to, set_->conventions_.in);
        if (pose) set_->jump(index, *pose);
        return pose ? Status() : pose.error();
    });
}

Status Bodies::reshape(Body body, const Geometry& geometry) {
    return change(body, [&](std::uint32_t index) {
        Result<detail::Form> form = detail::make_form(geometry, set_->conventions_.in);
        if (!form) return Status(form.error());
        set_->reshape(index, *std::move(form));
        return Status();
    });
}

Status Bodies::set_layers(Body body, std::uint32_t layers) {
    return change(body, [&](std::uint32_t index) {
        set_->set_layers(index, layers);
        return Status();
    });
}

Status Bodies::set_sweeper(Sweeper sweeper) {
    if (*set_->locked_) return locked();
    set_->sweeper_ = set_->conventions_.wrap(std::move(sweeper));
    return {};
}

std::optional<Transform> Bodies::transform(Body body) const {
    const std::optional<std::uint32_t> index = set_->find(body);
    return index ? std::optional(set_->conventions_.out(set_->records_[*index].target))
                 : std::nullopt;
}

std::size_t Bodies::size() const {
    return set_->size_;
}

std::optional<RayHit> Bodies::cast(const Ray& ray) const {
    using detail::operator-;
    const detail::CallScope call(set_->heap_);
    const Ray own = set_->conventions_.in(ray);
    if (!detail::is_finite(own.to - own.from) ||
        !(own.radius >= 0 && own.radius <= limits::body_reach))
        return std::nullopt;
    if (!set_->query_) set_->query_ = detail::make_owned<detail::Sweeps>();
    detail::Sweeps& sweeps = *set_->query_;
    sweeps.active = 1;
    sweeps.from.set(0, own.from);
    sweeps.to.set(0, own.to);
    sweeps.radius[0] = own.radius;
    detail::Scene scene = set_->scene(BodyView::aimed);
    scene.layers = own.layers;
    set_->query_obstacles_.clear();
    scene.list(scene.unbounded, set_->query_obstacles_);
    scene.obstacles = set_->query_obstacles_;
    set_->kernels_->sweep(sweeps, scene, set_->query_scratch_);
    if (sweeps.hit == 0 || !detail::is_finite(sweeps.point.get(0))) return std::nullopt;
    const auto index = static_cast<std::uint32_t>(sweeps.body[0]) - 1;
    return RayHit{set_->handle_of(index), scene.bodies[index].id, std::max(sweeps.order[0], 0.0F),
                  set_->conventions_.out(sweeps.point.get(0)),
                  set_->conventions_.out.direction(sweeps.normal.get(0))};
}

template <class Region>
void Bodies::find_overlaps(const Region& region, std::vector<Overlap>& found,
                           std::uint32_t layers) const {
    const detail::CallScope call(set_->heap_);
    found.clear();
    if (!detail::is_sound(region)) return;
    const detail::Scene scene = set_->scene(BodyView::aimed);
    const detail::Finder triangles{set_->kernels_->descend, set_->query_scratch_.triangles};
    const auto consider = [&](std::uint32_t index) {
        const detail::Placed& body = scene.bodies[index];
        if ((body.layers & layers) != 0 && detail::touches(body, region, triangles)) {
            found.push_back({set_->handle_of(index), body.id});
        }
    };
    for (const std::uint32_t index : scene.unbounded) consider(index);
    const detail::Finder bodies{set_->kernels_->descend, set_->query_scratch_.bodies};
    for (const detail::Visit visit : bodies.within(*scene.bvh, detail::bounds_of(region)))
        consider(visit.index());
    std::ranges::sort(found, {}, [](const Overlap& overlap) { return overlap.body.handle; });
}

void Bodies::overlaps(const geometry::Sphere& region, std::vector<Overlap>& found,
                      std::uint32_t layers) const {
    find_overlaps(set_->conventions_.in(region), found, layers);
}

void Bodies::overlaps(const Bounds& region, std::vector<Overlap>& found,
                      std::uint32_t layers) const {
    find_overlaps(set_->conventions_.in(region), found, layers);
}

} // namespace motes
