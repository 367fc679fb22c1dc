#include "api/state.hpp"
#include "program/float_mode.hpp"
#include "snapshot/envelope.hpp"
#include "snapshot/saved_bodies.hpp"
#include "snapshot/saved_instance.hpp"
#include "snapshot/saved_instances.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

// The calls that save and restore. A restore reads everything into new rows and blocks, which take
// the place of the old ones only if all is well.
namespace motes {
namespace {

using detail::ByteReader;
using detail::ByteWriter;
using detail::InstanceState;
using detail::Subject;

/// What a world has besides its instances and bodies. The events are those not yet reported.
struct SavedWorld {
    std::uint64_t steps = 0;
    double remainder = 0;
    double time_scale = 1;
    float detail = 1;
    std::uint64_t unseeded = 0;
    Counts counts{};
    std::vector<Ended> ended{};
    detail::EventLists events{};

    [[nodiscard]] bool is_sound() const {
        const auto are_finite = [](const std::vector<ParticleEvent>& list) {
            return std::ranges::all_of(list, [](const ParticleEvent& e) {
                return std::isfinite(e.time) && detail::is_finite(e.point) &&
                       detail::is_finite(e.normal) && detail::is_finite(e.velocity);
            });
        };
        return steps < detail::most_saved_steps && std::abs(remainder) <= 1 && time_scale >= 0 &&
               time_scale <= 100 && detail >= 0 && detail <= 1 &&
               counts.live == counts.spawned - counts.died &&
               std::ranges::all_of(events.lists, are_finite);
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
void transfer_world(Io& io, SavedWorld& it) {
    io(it.steps, it.remainder, it.time_scale, it.detail, it.unseeded);
    detail::transfer_counts(io, it.counts);
    transfer_size(io, it.ended);
    for (Ended& each : it.ended) io(each.instance.id, each.user_data, each.killed);
    for (const Trigger kind : {Trigger::birth, Trigger::death, Trigger::hit}) {
        transfer_size(io, it.events.of(kind));
        for (ParticleEvent& e : it.events.of(kind)) {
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

/// Calls a function at the end of its scope.
template <class Call>
struct Finally {
    explicit Finally(Call given) : call(given) {}
    Finally(const Finally&) = delete;
    Finally& operator=(const Finally&) = delete;
    ~Finally() { call(); }

    Call call;
};

} // namespace

Status World::save(std::vector<std::byte>& bytes, const SaveOptions& options) {
    const detail::StandardFloatMode mode;
    State& state = *state_;
    if (state.busy) return state.refusal();
    if (state.settings.gpu)
        state.instances.for_each([&](InstanceState& it) { state.accelerator->recall(it); });
    detail::Simulation& simulation = state.simulation;
    SavedWorld saved{simulation.context().steps,
                     state.remainder,
                     state.time_scale,
                     simulation.context().detail,
                     state.unseeded,
                     simulation.counts(),
                     state.unreported,
                     simulation.events().gathered()};
    ByteWriter out(bytes);
    std::size_t size = simulation.pool().used_bytes();
    for (const detail::InstanceTable& table : state.instances.tables()) {
        size += table.playing() * (detail::saved_instance_bytes +
                                   table.effect()->emitters.size() * detail::saved_emitter_bytes);
    }
    if (bytes.empty()) out.expect(size);
    detail::open_envelope(out, Subject::world, state.settings.step_rate);
    transfer_world(out, saved);
    detail::write_bodies(out, state.bodies);
    detail::write_instances(out, state.instances);
    detail::seal_envelope(out, options.checksum);
    return {};
}

Status World::restore(std::span<const std::byte> bytes, std::span<const CompiledEffect> effects) {
    const detail::StandardFloatMode mode;
    State& state = *state_;
    if (state.busy) return state.refusal();
    ByteReader in = detail::unseal_envelope(bytes, Subject::world, state.settings.step_rate);
    SavedWorld saved;
    transfer_world(in, saved);
    in.require(saved.is_sound(), "the world's numbers are out of range");
    detail::BodySet::Contents saved_bodies = detail::read_bodies(in, state.bodies);

    std::vector<std::shared_ptr<const detail::EffectProgram>> candidates;
    for (const detail::InstanceTable& table : state.instances.tables())
        candidates.push_back(table.effect());
    for (const CompiledEffect& effect : effects) {
        if (const auto& program = detail::EffectProgram::of(effect)) candidates.push_back(program);
    }
    // It frees the snapshot's instances after a failure, and otherwise those that they replace.
    const Finally discard([&] {
        state.restored.for_each([&](InstanceState& instance) { state.release_blocks(instance); });
        state.restored.clear();
    });
    state.memory.has_restored = true;
    const detail::ReadParticles particles =
        detail::read_instances(in, candidates, state.restored, saved.events, state.simulation);
    in.require(particles.saved == saved.counts.live, "the counts of particles do not add up");
    // Counts come late from a GPU, so its particles may pass the limit.
    Status status = check_read(in, state.settings.gpu ? particles.kept_on_cpu : particles.kept,
                               state.settings.max_particles);
    if (!status) return status;
    state.bodies.reserve(saved_bodies.entries.size());

    if (state.settings.gpu)
        state.instances.for_each([&](InstanceState& it) { state.accelerator->forget(it); });
    std::swap(state.instances, state.restored);
    state.bodies.replace(std::move(saved_bodies));
    state.remainder = saved.remainder;
    state.time_scale = saved.time_scale;
    state.unseeded = saved.unseeded;
    state.simulation.context().steps = saved.steps;
    state.simulation.context().detail = saved.detail;
    state.simulation.set_counts(saved.counts);
    state.simulation.count({.died = particles.saved - particles.kept});
    state.ended.clear();
    state.unreported = std::move(saved.ended);
    state.simulation.events().reset(std::move(saved.events));
    return {};
}

Status World::save(Instance instance, std::vector<std::byte>& bytes, const SaveOptions& options) {
    const detail::StandardFloatMode mode;
    InstanceState* found = state_->find(instance);
    if (found == nullptr) return state_->refusal();
    state_->accelerator->recall(*found);
    ByteWriter out(bytes);
    detail::open_envelope(out, Subject::instance, state_->settings.step_rate);
    detail::write_saved_effect(out, *found->effect);
    detail::write_instance(out, *found);
    detail::seal_envelope(out, options.checksum);
    return {};
}

Status World::restore(Instance instance, std::span<const std::byte> bytes) {
    const detail::StandardFloatMode mode;
    State& state = *state_;
    if (state.find(instance) == nullptr) return state.refusal();
    ByteReader in = detail::unseal_envelope(bytes, Subject::instance, state.settings.step_rate);
    const detail::SavedEffect effect = detail::read_saved_effect(in, false);
    if (in.fault()) return *in.fault();
    detail::InstanceTable& table =
        state.instances.reserve(state.find(instance)->table->effect(), 1);
    const auto migrations = detail::find_effects({&effect, 1}, {&table.effect(), 1}, in);
    if (in.fault()) return Error{"the snapshot is of another effect than this instance's"};

    InstanceState& found = *state.find(instance);
    InstanceState& read = table.add();
    bool is_taken = false;
    const Finally discard([&] {
        if (!is_taken) state.release_blocks(read);
        table.remove(read);
    });
    detail::read_instance(in, migrations[0], read, state.simulation);
    const std::uint64_t live = detail::counts_of(read).live;
    const bool may_pass_limit = found.backend == Backend::gpu && state.settings.gpu;
    Status status =
        check_read(in, may_pass_limit ? 0 : live, state.simulation.room() + counts(instance).live);
    if (!status) return status;

    state.accelerator->forget(found);
    state.simulation.clear(found);
    std::tie(read.handle, read.user_data, read.backend, read.played_as) =
        std::tie(found.handle, found.user_data, found.backend, found.played_as);
    table.copy(read, found);
    is_taken = true;
    state.simulation.count({.spawned = live});
    return {};
}

} // namespace motes
