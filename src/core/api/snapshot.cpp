#include "core/api/state.hpp"
#include "core/memory/exceptions.hpp"
#include "core/snapshot/envelope.hpp"
#include "core/snapshot/saved_instance.hpp"
#include "core/world/variants.hpp"

#include <fmt/format.h>

#include <tuple>
#include <utility>

// The calls that save and restore. A restore reads everything into new rows and blocks, which take
// the place of the old ones only if all is well.
namespace motes {
namespace {

using detail::ByteReader;
using detail::ByteWriter;
using detail::Finally;
using detail::InstanceState;
using detail::Subject;

Status check_read(ByteReader& in, std::uint64_t live, std::uint64_t room) {
    if (!in.require(in.left() == 0, "more follows its end")) return *in.fault();
    if (live <= room) return {};
    return Error{fmt::format("the snapshot has {} particles, and max_particles leaves room for {}",
                             live, room)};
}

} // namespace

Status World::save(std::vector<std::byte>& bytes, const SaveOptions& options) {
    const auto call = state_->enter();
    State& state = *state_;
    if (state.busy) return state.unusable_error();
    if (state.gpu_backend)
        state.instances.for_each([&](InstanceState& it) { state.accelerator->move_to_cpu(it); });
    detail::Simulation& simulation = state.simulation;
    detail::SavedWorld& saved = state.snapshot.world;
    saved.steps = simulation.context().steps;
    static_cast<detail::WorldClock&>(saved) = state;
    saved.detail = simulation.context().detail;
    saved.forces = simulation.context().forces;
    saved.counts = simulation.counts();
    saved.viewers.assign(state.budgets.viewers().begin(), state.budgets.viewers().end());
    saved.ended = state.unreported;
    saved.events = simulation.events().gathered();
    ByteWriter out(bytes);
    std::size_t size = simulation.pool().used_bytes();
    for (const detail::InstanceTable& table : state.instances.tables()) {
        size += table.playing() * (detail::saved_instance_bytes +
                                   table.effect()->emitters.size() * detail::saved_emitter_bytes);
    }
    if (bytes.empty()) out.expect(size);
    detail::open_envelope(out, Subject::world, state.settings.step_rate);
    detail::write_world(out, saved);
    detail::write_bodies(out, state.bodies);
    detail::write_instances(out, state.instances);
    detail::seal_envelope(out, options.checksum);
    return {};
}

Status World::restore(std::span<const std::byte> bytes, std::span<const CompiledEffect> effects) {
    const auto call = state_->enter();
    State& state = *state_;
    if (state.busy) return state.unusable_error();
    ByteReader in = detail::unseal_envelope(bytes, Subject::world, state.settings.step_rate);
    // It frees the snapshot's instances after a failure, and otherwise those that they replace.
    const Finally discard([&] {
        state.restored.for_each([&](InstanceState& instance) { state.release_blocks(instance); });
        state.restored.clear();
        state.snapshot.bodies.entries.clear();
        state.snapshot.effects.clear();
    });
    auto& [saved, saved_bodies, lists, candidates] = state.snapshot;
    detail::read_world(in, state.tag, saved);
    detail::read_bodies(in, state.bodies, saved_bodies);
    for (const detail::InstanceTable& table : state.instances.tables())
        candidates.add(table.effect());
    for (const CompiledEffect& effect : effects) {
        if (const auto& program = detail::EffectProgram::of(effect)) candidates.add(program);
    }
    state.memory.has_restored = true;
    const detail::ReadParticles particles = detail::read_instances(
        in, candidates, lists, state.restored, saved.events, state.simulation);
    in.require(particles.saved == saved.counts.live, "the counts of particles do not add up");
    // Counts come late from a GPU, so its particles may pass the limit.
    Status status = check_read(in, state.gpu_backend ? particles.kept_on_cpu : particles.kept,
                               state.settings.max_particles);
    if (!status) return status;
    state.restored.for_each([&](InstanceState& it) {
        const detail::ExternalForces& forces = state.snapshot.world.forces;
        if (!detail::has_its_variants(it, forces) &&
            !detail::use_variants(it, forces, state.simulation.pool()))
            detail::throw_or_abort(std::bad_alloc());
    });
    state.bodies.reserve(saved_bodies.entries.size());
    state.unreported.reserve(saved.ended.size());

    if (state.gpu_backend)
        state.instances.for_each([&](InstanceState& it) { state.accelerator->forget(it); });
    std::swap(state.instances, state.restored);
    state.bodies.replace(saved_bodies);
    static_cast<detail::WorldClock&>(state) = saved;
    state.set_time_lapse(saved.remainder);
    state.simulation.context().steps = saved.steps;
    state.simulation.context().detail = saved.detail;
    state.simulation.context().forces = saved.forces;
    state.simulation.set_counts(saved.counts);
    state.simulation.count({.died = particles.saved - particles.kept});
    state.budgets.set_viewers(saved.viewers, state.settings.depth_range);
    state.instances.for_each([&](InstanceState& it) {
        if (in.version() < 2) it.drawing.serial = state.played++;
        if (it.budget.priority != 0) state.simulation.use_priorities(state.instances);
    });
    state.ended.clear();
    state.unreported.assign(saved.ended.begin(), saved.ended.end());
    state.simulation.events().reset(saved.events);
    return {};
}

Status World::save(Instance instance, std::vector<std::byte>& bytes, const SaveOptions& options) {
    const auto call = state_->enter();
    InstanceState* found = state_->find(instance);
    if (found == nullptr) return state_->unusable_error();
    state_->accelerator->move_to_cpu(*found);
    ByteWriter out(bytes);
    detail::open_envelope(out, Subject::instance, state_->settings.step_rate);
    detail::write_saved_effect(out, *found->effect);
    detail::write_instance(out, *found);
    detail::seal_envelope(out, options.checksum);
    return {};
}

Status World::restore(Instance instance, std::span<const std::byte> bytes) {
    const auto call = state_->enter();
    State& state = *state_;
    if (state.find(instance) == nullptr) return state.unusable_error();
    ByteReader in = detail::unseal_envelope(bytes, Subject::instance, state.settings.step_rate);
    const detail::SavedEffect effect = detail::read_saved_effect(in, false);
    if (in.fault()) return *in.fault();
    detail::InstanceTable& table =
        state.instances.reserve(state.find(instance)->table->effect(), 1);
    detail::EffectMatcher& candidates = state.snapshot.effects;
    const Finally forget([&] { candidates.clear(); });
    candidates.add(table.effect());
    const std::span<const detail::Migration> migrations = candidates.match({&effect, 1}, in);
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
    const bool may_pass_limit = found.backend == Backend::gpu && state.gpu_backend;
    Status status =
        check_read(in, may_pass_limit ? 0 : live, state.simulation.room() + counts(instance).live);
    if (!status) return status;

    state.accelerator->forget(found);
    state.simulation.clear(found);
    std::tie(read.handle, read.user_data, read.backend, read.played_as) =
        std::tie(found.handle, found.user_data, found.backend, found.played_as);
    read.drawing.serial = found.drawing.serial;
    read.asleep = read.asleep && read.backend == Backend::cpu;
    state.budgets.expect_work();
    state.simulation.use_priorities(state.instances);
    table.copy(read, found);
    is_taken = true;
    state.simulation.count({.spawned = live});
    return {};
}

} // namespace motes
