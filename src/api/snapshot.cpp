#include "api/state.hpp"
#include "program/float_mode.hpp"
#include "snapshot/envelope.hpp"
#include "snapshot/saved_bodies.hpp"
#include "snapshot/saved_roster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

// The calls that save and restore. A restore reads and checks everything, and gets its memory,
// before it changes anything.
namespace motes {
namespace {

using detail::ByteReader;
using detail::ByteWriter;
using detail::InstanceState;
using detail::Subject;

/// What a world has besides its instances and bodies. The events are those not yet reported.
struct Ledger {
    std::uint64_t steps = 0;
    double remainder = 0;
    double time_scale = 1;
    float detail = 1;
    std::uint64_t unseeded = 0;
    Counts counts{};
    std::vector<Ended> ended{};
    std::vector<ParticleEvent> births{};
    std::vector<ParticleEvent> deaths{};
    std::vector<ParticleEvent> hits{};

    [[nodiscard]] bool is_sound() const {
        const auto are_finite = [](const std::vector<ParticleEvent>& events) {
            return std::ranges::all_of(events, [](const ParticleEvent& e) {
                return std::isfinite(e.time) && detail::is_finite(e.point) &&
                       detail::is_finite(e.normal) && detail::is_finite(e.velocity);
            });
        };
        return steps < detail::most_saved_steps && std::abs(remainder) <= 1 && time_scale >= 0 &&
               time_scale <= 100 && detail >= 0 && detail <= 1 &&
               counts.live == counts.spawned - counts.died && are_finite(births) &&
               are_finite(deaths) && are_finite(hits);
    }
};

template <class T>
void transfer_size(ByteWriter& out, std::vector<T>& list) {
    out.count(list.size());
}

template <class T>
void transfer_size(ByteReader& in, std::vector<T>& list) {
    list.resize(in.count(2 * sizeof(std::uint64_t)));
}

template <class Io>
void transfer_ledger(Io& io, Ledger& it) {
    io(it.steps, it.remainder, it.time_scale, it.detail, it.unseeded);
    detail::transfer_counts(io, it.counts);
    transfer_size(io, it.ended);
    for (Ended& each : it.ended) io(each.instance.id, each.user_data, each.killed);
    for (std::vector<ParticleEvent>* events : {&it.births, &it.deaths, &it.hits}) {
        transfer_size(io, *events);
        for (ParticleEvent& e : *events) {
            auto emitter = static_cast<std::uint32_t>(e.emitter);
            io(e.instance.id, emitter, e.particle_id, e.body_id, e.user_data, e.time);
            io(e.point, e.normal, e.velocity);
            e.emitter = emitter;
        }
    }
}

Status check_read(ByteReader& in, std::uint64_t live, std::uint64_t room) {
    if (!in.require(in.left() == 0, "more follows its end")) return *in.fault();
    if (live <= room) return {};
    return Error{fmt::format("the snapshot has {} particles, and max_particles leaves room for {}",
                             live, room)};
}

} // namespace

Status World::save(std::vector<std::byte>& bytes, const SaveOptions& options) {
    const detail::StandardFloatMode mode;
    State& state = *state_;
    if (state.busy) return state.refusal();
    std::size_t size = 0;
    for (InstanceState* instance : state.roster.all()) {
        if (!instance->effect) continue;
        state.accelerator.recall(*instance);
        size += detail::saved_size(*instance);
    }
    const detail::EventLog& events = state.simulator.events();
    Ledger ledger{state.steps,
                  state.remainder,
                  state.time_scale,
                  state.simulator.machine().detail(),
                  state.unseeded,
                  state.simulator.counts(),
                  state.unreported,
                  events.gathered(Trigger::birth),
                  events.gathered(Trigger::death),
                  events.gathered(Trigger::hit)};
    ByteWriter out(bytes);
    out.expect(size);
    detail::open_envelope(out, Subject::world, state.settings.step_rate);
    transfer_ledger(out, ledger);
    detail::write_bodies(out, state.bodies);
    detail::write_roster(out, state.roster, state.fingerprints);
    for (const InstanceState* instance : state.roster.all()) {
        if (instance->effect) detail::write_instance(out, *instance);
    }
    detail::seal_envelope(out, options.checksum);
    return {};
}

Status World::restore(std::span<const std::byte> bytes, std::span<const CompiledEffect> effects) {
    const detail::StandardFloatMode mode;
    State& state = *state_;
    if (state.busy) return state.refusal();
    ByteReader in = detail::unseal_envelope(bytes, Subject::world, state.settings.step_rate);
    Ledger ledger;
    transfer_ledger(in, ledger);
    in.require(ledger.is_sound(), "the world's numbers are out of range");
    detail::BodySet::Contents saved_bodies = detail::read_bodies(in, state.bodies);
    detail::SavedRoster roster(in, effects, state.roster, state.fingerprints);
    const detail::SavedInstances& instances = roster.instances();
    in.require(instances.live() == ledger.counts.live, "the counts of particles do not add up");
    // Counts come late from a GPU, so its particles may pass the limit.
    Status status = check_read(in, state.settings.gpu ? instances.live_on_cpu() : instances.live(),
                               state.settings.max_particles);
    if (!status) return status;
    const bool is_prepared = std::ranges::all_of(
        roster.effects(), [&](const auto& effect) { return state.simulator.prepare(*effect); });
    if (!is_prepared || !roster.reserve(state.roster)) return State::no_memory();
    state.bodies.reserve(saved_bodies.entries.size());
    const std::array events{std::pair(Trigger::birth, &ledger.births),
                            std::pair(Trigger::death, &ledger.deaths),
                            std::pair(Trigger::hit, &ledger.hits)};
    for (const auto& [kind, list] : events) state.simulator.events().reserve(kind, list->size());

    for (InstanceState* instance : state.roster.all()) state.accelerator.forget(*instance);
    std::move(roster).put(state.roster);
    state.bodies.replace(std::move(saved_bodies));
    state.steps = ledger.steps;
    state.remainder = ledger.remainder;
    state.time_scale = ledger.time_scale;
    state.unseeded = ledger.unseeded;
    state.simulator.machine().set_detail(ledger.detail);
    state.simulator.set_counts(ledger.counts);
    state.ended.clear();
    state.unreported = std::move(ledger.ended);
    for (const auto& [kind, list] : events) state.simulator.events().reset(kind, *list);
    return {};
}

Status World::save(Instance instance, std::vector<std::byte>& bytes, const SaveOptions& options) {
    const detail::StandardFloatMode mode;
    InstanceState* found = state_->find(instance);
    if (found == nullptr) return state_->refusal();
    state_->accelerator.recall(*found);
    ByteWriter out(bytes);
    out.expect(detail::saved_size(*found));
    detail::open_envelope(out, Subject::instance, state_->settings.step_rate);
    out(state_->fingerprints.of(found->effect));
    detail::write_instance(out, *found);
    detail::seal_envelope(out, options.checksum);
    return {};
}

Status World::restore(Instance instance, std::span<const std::byte> bytes) {
    const detail::StandardFloatMode mode;
    InstanceState* found = state_->find(instance);
    if (found == nullptr) return state_->refusal();
    ByteReader in = detail::unseal_envelope(bytes, Subject::instance, state_->settings.step_rate);
    std::uint64_t fingerprint = 0;
    in(fingerprint);
    if (fingerprint != state_->fingerprints.of(found->effect)) {
        in.fail({"the snapshot is of another effect than this instance's"});
    }
    detail::SavedInstances saved;
    saved.read(in, found->effect);
    const std::uint64_t live = saved.live();
    const bool may_pass_limit = found->backend == Backend::gpu && state_->settings.gpu;
    Status status =
        check_read(in, may_pass_limit ? 0 : live, state_->simulator.room() + counts(instance).live);
    if (!status) return status;
    if (!saved.reserve(0, found)) return State::no_memory();

    state_->accelerator.forget(*found);
    state_->simulator.clear(*found);
    const auto kept = std::pair(found->user_data, found->backend);
    saved.put(0, *found);
    std::tie(found->user_data, found->backend) = kept;
    state_->simulator.count({.spawned = live});
    return {};
}

} // namespace motes
