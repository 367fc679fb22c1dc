#include "core/collide/collision.hpp"

#include "core/collide/anchors.hpp"
#include "core/collide/clearance.hpp"
#include "core/geometry/pose.hpp"
#include "core/program/program.hpp"

#include <motes/limits.hpp>

#include <algorithm>
#include <utility>

namespace motes::detail {
namespace {

bool is_sound(const SweepAnswer& answer) {
    return answer.hit && answer.fraction >= 0 && answer.fraction <= 1 && is_finite(answer.normal) &&
           is_finite(answer.velocity);
}

/// An instance's paths are tested against the bodies near them, if there are no more than this.
constexpr std::size_t max_nearby = 8;

constexpr Bounds nowhere{{1, 1, 1}, {0, 0, 0}};

/// The longest side of the box round any of a few of the paths.
float largest_box(const PathOperands& paths, const RowSet& rows) {
    const std::size_t word = rows.extent.first / batch_size;
    float largest = 0;
    for_each_chosen(rows.words[word], [&](std::size_t lane) {
        const std::size_t i = word * batch_size + lane;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const float way =
                paths.at(swept_path::to + axis, i) - paths.at(swept_path::from + axis, i);
            largest = std::max(largest, std::abs(way) + 2 * paths.at(swept_path::reach, i));
        }
    });
    return largest;
}

SweepRule rule_in(std::uint32_t round, Response response) {
    if (response != Response::bounce) return sweep_rule::by_centre;
    if (round == 0) return sweep_rule::settle;
    return round < last_round ? sweep_rule::keep_clear : sweep_rule::last_resort;
}

} // namespace

Collision::Collision(const CollideKernels& kernels) : kernels_(&kernels) {
    // Their lengths wander from step to step, and a steady frame must take no memory.
    obstacles_.reserve(4 * batch_size);
    added_.reserve(batch_size);
    groups_.reserve(batch_size);
}

void Collision::begin(const PathOperands& operands, const Sweeper& sweeper, bool notes_impacts) {
    operands_ = &operands;
    sweeper_ = &sweeper;
    notes_impacts_ = notes_impacts;
    paths_.response = operands.response;
    impacts_.clear();
    unswept_ = {};
    picks_[0].first = 0;
}

void Collision::set_scene(const Scene& scene) {
    scene_ = scene;
    common_.clear();
    scene.list(scene.unbounded, common_);
    obstacles_.clear();
    added_.clear();
}

void Collision::add(const RowSet& rows, std::span<const Placed> own, std::size_t in_all) {
    const std::size_t first = obstacles_.size();
    for (std::size_t i = 0; i < own.size(); ++i) {
        if (own[i].layers != 0) obstacles_.push_back({&own[i], -static_cast<float>(i + 1)});
    }
    Bounds covered = nowhere;
    RowSet taken;
    if (scene_.meets_bvh()) {
        // A large instance is seldom near so few bodies, and it pays for the occupancy grid.
        const bool may_be_few = in_all <= 4 * chunk_size || scene_.bvh->size() <= max_nearby;
        if (!may_be_few || !list_nearby(rows, covered)) keep_occupied(taken = rows);
    }
    if (*sweeper_ || paths_.response == Response::stick) taken = rows;

    const std::size_t end = obstacles_.size();
    for (const Obstacle& obstacle : common_) obstacles_.push_back(obstacle);
    Pick* const next = &picks_[unswept_.end];
    const std::size_t before = next->first;
    const Pick* const last = kernels_->broad_phase(
        *operands_, rows, taken, std::span(obstacles_).subspan(first), scene_.flat, next);
    unswept_.end += static_cast<std::size_t>(last - next);
    obstacles_.resize(last != next ? end : first);
    if (last != next) added_.push_back({{before, last->first}, {first, end}, own, covered});
}

/// Makes obstacles of the BVH's bodies near the paths, unless they are many.
bool Collision::list_nearby(const RowSet& rows, Bounds& covered) {
    Bounds box = kernels_->path_bounds(*operands_, rows);
    // Most bounces stay within this margin.
    Vec3 margin = Vec3{1, 1, 1} * (magnitude(box.max - box.min) / 16);
    if (scene_.flat) margin.z = 1e30F;
    box = {box.min - margin, box.max + margin};
    if (!is_finite(box.min) || !is_finite(box.max)) return false;
    const std::span found = scene_.bvh->search(box, kernels_->descend, scratch_.bodies, max_nearby);
    // In 2D a tilted body reaches past its box, so only the BVH may judge what is near it.
    const auto is_tilted = [&](Visit visit) {
        const Quat& rotation = scene_.bodies[visit.index()].to.rotation;
        return rotation.x != 0 || rotation.y != 0;
    };
    if (found.size() > max_nearby || (scene_.flat && std::ranges::any_of(found, is_tilted)))
        return false;
    for (const Visit visit : found) {
        if (scene_.meets(visit.index())) obstacles_.push_back(scene_.obstacle(visit.index()));
    }
    covered = box;
    return true;
}

/// Takes out the paths in empty space, once there have been enough to pay for the occupancy grid.
void Collision::keep_occupied(RowSet& rows) {
    if (occupancy_.is_due(*scene_.bvh, rows.extent.size()))
        occupancy_.build(*scene_.bvh, scene_.flat, largest_box(*operands_, rows));
    const OccupancyGrid::Cells* cells = occupancy_.cells(scene_.flat);
    if (cells == nullptr) return;
    if (std::exchange(scene_.occupancy, cells) == nullptr) scene_.list(cells->large, common_);
    kernels_->keep_occupied(*operands_, *scene_.occupancy, rows);
}

void Collision::sweep(const PathTiming& timing) {
    if (added_.empty()) return;
    static_cast<PathTiming&>(paths_) = timing;
    kernels_->gather(*operands_, std::span(picks_).subspan(unswept_.first, unswept_.size()),
                     paths_);
    unswept_.first = unswept_.end;
    scene_.obstacles = common_;
    std::span<const Added> left = added_;
    const std::size_t end = left.back().paths.end;
    for (std::size_t first = left[0].paths.first; first < end; first += batch_size) {
        const Range batch{first, std::min(first + batch_size, end)};
        set_groups(batch, left);
        sweep_batch(batch);
    }
}

void Collision::finish() {
    kernels_->scatter(paths_, std::span(picks_).first(unswept_.end), *operands_);
}

/// Drops from `left` the groups that end in the batch.
void Collision::set_groups(Range batch, std::span<const Added>& left) {
    groups_.clear();
    bending_ = scene_.bends ? ~Chosen{0} : 0;
    for (; !left.empty() && left[0].paths.first < batch.end; left = left.subspan(1)) {
        const auto& [paths, obstacles, own, covered] = left[0];
        const Chosen lanes = first_of_batch(paths.end - batch.first) &
                             ~first_of_batch(std::max(paths.first, batch.first) - batch.first);
        groups_.push_back({lanes, own,
                           std::span(obstacles_).subspan(obstacles.first, obstacles.size()),
                           covered});
        for (const Placed& body : own) bending_ |= body.motion.bend > 0 ? lanes : 0;
        if (paths.end > batch.end) break;
    }
    scene_.groups = groups_;
}

template <class Visit>
void Collision::for_each_group(Chosen chosen, Visit visit) {
    for (const PathGroup& group : groups_) {
        scene_.own = group.own;
        visit(std::as_const(scene_), chosen & group.lanes);
    }
}

void Collision::sweep_batch(Range batch) {
    legs_.first = batch.first;
    legs_.count = batch.size();
    kernels_->start_legs(paths_, legs_);
    const bool sticks = paths_.response == Response::stick;
    if (sticks) {
        for_each_group(~Chosen{0}, [&](const Scene& scene, Chosen lanes) {
            carry_stuck(paths_, scene, lanes, legs_);
        });
    }
    sweep_rounds();
    kernels_->finish_legs(paths_, legs_);
    if (sticks) write_anchors(paths_, legs_);
}

void Collision::sweep_rounds() {
    Sweeps& sweeps = legs_.sweeps;
    const Sweep sweep{*kernels_, scene_, scratch_};
    const bool bounces = paths_.response == Response::bounce;
    for (std::uint32_t round = 0; sweeps.active != 0; ++round) {
        sweeps.rule = rule_in(round, paths_.response);
        sweep(sweeps);
        sweeps.held_back = 0;
        if (bending_ != 0 && bounces) confirm_hits(sweeps, bending_, trials_, sweep);
        if (*sweeper_) ask(round);
        if (sweeps.hit == 0) return;
        lift_hits(sweeps, trials_, sweep);
        kernels_->respond(paths_, legs_, bounces ? reaction_in(round) : Reaction::stop);
        if (notes_impacts_) note_impacts(round);
        if (paths_.response == Response::stick) {
            for_each_group(sweeps.hit, [&](const Scene& scene, Chosen hit) {
                stick(paths_, scene, hit, legs_);
            });
        }
    }
}

void Collision::ask(std::uint32_t round) {
    Sweeps& sweeps = legs_.sweeps;
    rays_.clear();
    Chosen asked = 0;
    for_each_chosen(sweeps.active, [&](std::size_t i) {
        // What the host finds does not crush a particle that has come to a stand.
        if (round > limits::bounces && sweeps.from.get(i) == sweeps.to.get(i)) return;
        asked |= Chosen{1} << i;
        rays_.push_back({sweeps.from.get(i), sweeps.to.get(i), sweeps.radius[i], scene_.layers});
    });
    if (asked == 0) return;
    answers_.assign(rays_.size(), {});
    (*sweeper_)(rays_, answers_);

    std::size_t next = 0;
    for_each_chosen(asked, [&](std::size_t i) {
        const Ray& ray = rays_[next];
        SweepAnswer answer = answers_[next++];
        if (!is_sound(answer)) return;
        if (scene_.flat) answer.normal.z = answer.velocity.z = 0;
        const Vec3 normal = direction_of(answer.normal);
        const bool is_beaten = (sweeps.hit >> i & 1U) != 0 && sweeps.order[i] <= answer.fraction;
        if (is_beaten || normal == Vec3{}) return;

        const Vec3 way = ray.to - ray.from;
        const float skin = (magnitude(ray.from) + magnitude(way) + 1) * skin_share;
        const float closing = -dot(way, normal);
        const float back = closing > 0 ? std::min(2 * skin / closing, answer.fraction) : 0;
        const float clear = closing * back;
        sweeps.hit |= Chosen{1} << i;
        sweeps.order[i] = answer.fraction;
        sweeps.body[i] = body_number::answered;
        sweeps.share[i] = answer.fraction - back;
        sweeps.skin[i] = skin;
        sweeps.held_back &= ~(Chosen{1} << i);
        sweeps.gap[i] = clear;
        sweeps.stretch[i] = 1;
        sweeps.bend[i] = 0;
        sweeps.cramped = (sweeps.cramped & ~(Chosen{1} << i)) | Chosen{clear < skin} << i;
        sweeps.place.set(i, ray.from + way * sweeps.share[i]);
        sweeps.point.set(i, ray.from + way * answer.fraction - normal * ray.radius);
        sweeps.normal.set(i, normal);
        sweeps.drift.set(i,
                         answer.velocity * (paths_.span * paths_.step_seconds * paths_.time_lapse));
        answered_ids_[i] = answer.body_id;
    });
}

void Collision::note_impacts(std::uint32_t round) {
    const Sweeps& sweeps = legs_.sweeps;
    for_each_group(legs_.struck, [&](const Scene& scene, Chosen struck) {
        for_each_chosen(struck, [&](std::size_t i) {
            const Placed* body = scene.find(sweeps.body[i]);
            const bool may_be_thin = body == nullptr || body->solid.is_bounded();
            impacts_.push_back(
                {.index = static_cast<std::uint32_t>(paths_.row[legs_.first + i]),
                 .round = round,
                 .steps = paths_.in[swept_path::steps][legs_.first + i] - legs_.steps[i],
                 .clearance = may_be_thin ? sweeps.skin[i] : 0,
                 .body_id = body != nullptr ? body->id : answered_ids_[i],
                 .point = sweeps.point.get(i),
                 .normal = sweeps.normal.get(i),
                 .velocity = legs_.arrival.get(i)});
        });
    });
}

} // namespace motes::detail
