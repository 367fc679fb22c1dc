#include "core/snapshot/saved_world.hpp"

#include "core/conventions/converter.hpp"
#include "core/geometry/pose.hpp"
#include "core/snapshot/saved_instance.hpp"
#include "core/snapshot/saved_modifiers.hpp"
#include "core/world/instance.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail {
namespace {

bool is_sound(const SavedWorld& it) {
    const auto are_finite = [](const Array<ParticleEvent>& list) {
        return std::ranges::all_of(list, [](const ParticleEvent& e) {
            return std::isfinite(e.time) && is_finite(e.point) && is_finite(e.normal) &&
                   is_finite(e.velocity) && is_finite({e.size, e.color.r, e.color.g}) &&
                   is_finite({e.color.b, e.color.a});
        });
    };
    return it.viewers.size() <= max_viewers &&
           std::ranges::all_of(it.viewers, has_finite_matrices) && it.steps < max_saved_steps &&
           std::abs(it.remainder) <= 1 && it.time_scale >= 0 && it.time_scale <= 100 &&
           it.detail >= 0 && it.detail <= 1 && it.lost_steps >= 0 &&
           it.lost_steps <= 2 * max_time_lapse &&
           it.counts.live == it.counts.spawned - it.counts.died &&
           std::ranges::all_of(it.events.lists, are_finite);
}

template <class T>
void transfer_size(ByteWriter& out, const Array<T>& list) {
    out.count(list.size());
}

template <class T>
void transfer_size(ByteReader& in, Array<T>& list) {
    list.resize(in.count(2 * sizeof(std::uint64_t)));
}

void transfer_index(ByteWriter& out, std::size_t index) {
    out.count(index);
}

void transfer_index(ByteReader& in, std::size_t& index) {
    std::uint32_t word = 0;
    in(word);
    index = word;
}

template <class Io, class AnyWorld>
void transfer_world(Io& io, AnyWorld& it) {
    io(it.steps, it.remainder, it.time_scale, it.detail, it.unseeded);
    if (io.version() >= 2) {
        io(it.lost_steps, it.played);
        transfer_size(io, it.viewers);
        for (auto& camera : it.viewers) {
            for (std::size_t i = 0; i < camera.view.size(); ++i)
                io(camera.view[i], camera.projection[i]);
        }
    }
    transfer_counts(io, it.counts);
    transfer_size(io, it.ended);
    for (auto& each : it.ended) io(each.instance.id, each.user_data, each.killed);
    for (const Trigger kind : {Trigger::birth, Trigger::death, Trigger::hit}) {
        auto& list = it.events.lists[static_cast<std::size_t>(kind)];
        transfer_size(io, list);
        for (auto& e : list) {
            io(e.instance.id);
            transfer_index(io, e.emitter);
            io(e.particle_id, e.body_id, e.user_data, e.time, e.point, e.normal, e.velocity);
            if (io.version() >= 2) io(e.size, e.color.r, e.color.g, e.color.b, e.color.a);
        }
    }
}

} // namespace

void write_world(ByteWriter& out, const SavedWorld& saved) {
    transfer_world(out, saved);
    write_forces(out, saved.forces);
}

void read_world(ByteReader& in, std::uint64_t world, SavedWorld& saved) {
    saved.lost_steps = 0; // Version 1 has none of these.
    saved.played = 0;
    saved.viewers.clear();
    for (Array<ParticleEvent>& list : saved.events.lists) list.clear();
    transfer_world(in, saved);
    read_forces(in, saved.forces);
    in.require(is_sound(saved), "the world's numbers are out of range");
    for (Ended& each : saved.ended) each.instance.world = world;
    for (Array<ParticleEvent>& list : saved.events.lists) {
        for (ParticleEvent& event : list) event.instance.world = world;
    }
}

} // namespace motes::detail
