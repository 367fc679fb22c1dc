#include "core/api/state.hpp"
#include "core/geometry/pose.hpp"

#include <algorithm>
#include <cmath>

// The calls by which the host reads, adds, changes and removes single particles.
namespace motes {
namespace {

using detail::EmitterState;
using detail::InstanceState;
namespace slot = detail::slot;

/// A particle of the chunk that `ParticleProgram::inspect` has just run over.
Particle read_particle(const detail::ExecutionContext& context, std::size_t row,
                       const detail::Mapping& out, SizeUnit unit) {
    namespace at = detail::inspected;
    const auto number = [&](std::size_t index) {
        const float value = context.result(index)[row];
        return std::isfinite(value) ? value : 0;
    };
    const auto amount = [&](std::size_t index) { return std::max(number(index), 0.0F); };
    const auto vector = [&](std::size_t i) {
        return out(Vec3{number(i), number(i + 1), number(i + 2)});
    };
    return {.age = number(at::age),
            .life = number(at::life),
            .position = vector(at::position),
            .velocity = vector(at::velocity),
            .size = out.size(amount(at::size), unit),
            .rotation = number(at::rotation),
            .color = {amount(at::color), amount(at::color + 1), amount(at::color + 2),
                      std::min(amount(at::color + 3), 1.0F)}};
}

bool holds(const geometry::Sphere& region, Vec3 p) {
    const Vec3 away = detail::operator-(p, region.center);
    return detail::dot(away, away) <= region.radius * std::abs(region.radius);
}

bool holds(const Bounds& region, Vec3 p) {
    const auto& [low, high] = region;
    return p.x >= low.x && p.x <= high.x && p.y >= low.y && p.y <= high.y && p.z >= low.z &&
           p.z <= high.z;
}

bool holds(std::nullopt_t /*everywhere*/, Vec3 /*p*/) {
    return true;
}

/// Gives `visit` the emitter and each of its particles in the region: as it is stored, and as a row
/// of the context's results. The state's type is private to the world.
template <class Region, class Visit>
void for_each_in(auto& state, Instance handle, std::size_t index, const Region& region,
                 Visit visit) {
    const auto call = state.enter();
    EmitterState* emitter = state.find(handle, index);
    if (emitter == nullptr) return;
    InstanceState& instance = *state.find(handle);
    const auto copies = state.read_back(instance, index);
    if (emitter->list.empty()) return;
    detail::Worker& worker = state.simulation.workers()[0];
    instance.begin_span(0, instance.motion->stepped, state.simulation.context());
    worker.list.clear();
    worker.list.add(instance, *emitter, emitter->list.rows(), 0);
    worker.list.for_each_chunk(detail::WorkList::Order::forward, [&](const detail::Chunk& chunk) {
        worker.context.run(emitter->particles->inspect, chunk);
        static_assert(detail::inspected::position == 0);
        const auto [x, y, z] = worker.context.template result_arrays<3>();
        const detail::Range rows = chunk.rows_of(chunk.segments[0]);
        for (std::size_t i = rows.first; i < rows.end; ++i) {
            if (holds(region, {x[i], y[i], z[i]})) visit(*emitter, chunk[i], i);
        }
    });
}

/// Replaces what `copies` holds.
void copy_particles(auto& state, Instance instance, std::size_t index, const auto& region,
                    std::vector<Particle>& copies) {
    copies.clear();
    for_each_in(state, instance, index, region,
                [&](const EmitterState& emitter, detail::ParticleRow stored, std::size_t row) {
                    copies.push_back(read_particle(state.simulation.executor(), row,
                                                   state.conventions.out,
                                                   state.find(instance)->size_unit(index)));
                    copies.back().id = emitter.id_of(stored);
                    copies.back().user_data = emitter.user_data_of(stored);
                });
}

std::size_t count_in(auto& state, Instance instance, std::size_t emitter, const auto& region) {
    std::size_t found = 0;
    for_each_in(state, instance, emitter, region, [&](const auto&...) { ++found; });
    return found;
}

/// A particle's id, and its place in the host's list.
using WantedId = std::pair<std::uint64_t, std::size_t>;

/// Calls `visit(row, wanted_ids)` for each particle that has any, in rising order of rows.
template <class Visit>
void find_rows(const EmitterState& emitter, detail::Array<WantedId>& wanted_ids, Visit visit) {
    if (wanted_ids.empty()) return;
    std::ranges::sort(wanted_ids);
    const detail::ParticleRows rows = emitter.list.rows();
    for (std::size_t row = 0; row < rows.count; ++row) {
        const std::uint64_t id = emitter.id_of(rows[row]);
        if (id < wanted_ids.front().first || id > wanted_ids.back().first) continue;
        const auto found = std::ranges::equal_range(wanted_ids, id, {}, &WantedId::first);
        if (!found.empty()) visit(row, found);
    }
}

bool is_finite(const NewParticle& p) {
    const Color c = p.color.value_or(Color{});
    return detail::is_finite(p.position.value_or(Vec3{})) &&
           detail::is_finite(p.velocity.value_or(Vec3{})) && detail::is_finite({c.r, c.g, c.b}) &&
           detail::is_finite({c.a, p.size.value_or(0), p.life.value_or(0)});
}

NewParticle converted(NewParticle particle, const detail::Mapping& in, SizeUnit unit) {
    if (particle.position) particle.position = in(*particle.position);
    if (particle.velocity) particle.velocity = in(*particle.velocity);
    if (particle.size) particle.size = in.size(*particle.size, unit);
    return particle;
}

/// Whether the change needs a slot that only the open layout is sure to have.
bool needs_open_layout(const EmitterState& emitter, const NewParticle& to) {
    const auto stores = [&](std::size_t index) {
        return emitter.program->variant({.open = true}).layout.slots[index].column.has_value();
    };
    return to.size || to.color || to.life || to.user_data ||
           (to.position && stores(slot::host_shift)) ||
           (to.velocity == Vec3{} && stores(slot::heading));
}

void write(const EmitterState& emitter, detail::ParticleRow row, const NewParticle& to) {
    const auto get = [&](std::size_t first) {
        const auto part = [&](std::size_t i) { return *emitter.find(first + i, row); };
        return Vec3{part(0), part(1), part(2)};
    };
    const auto set = [&](std::size_t first, std::initializer_list<float> parts) {
        for (const float part : parts) *emitter.find(first++, row) = part;
    };
    if (float* shift = emitter.find(slot::host_shift, row); shift != nullptr && to.position)
        *shift += static_cast<float>(detail::distance(get(slot::position), *to.position));
    if (const Vec3 v = get(slot::velocity);
        to.velocity == Vec3{} && v != Vec3{} && emitter.find(slot::heading, row) != nullptr)
        set(slot::heading, {v.x, v.y, v.z});
    if (const auto p = to.position) set(slot::position, {p->x, p->y, p->z});
    if (const auto v = to.velocity) set(slot::velocity, {v->x, v->y, v->z});
    if (const auto c = to.color) set(slot::color, {c->r, c->g, c->b, c->a});
    if (to.size) set(slot::size, {*to.size});
    if (to.life) set(slot::life, {*to.life});
    if (to.user_data) {
        const auto [low, high] = detail::halves_of(*to.user_data);
        set(slot::user_data, {low, high});
    }
    if ((to.position || to.velocity) && emitter.find(slot::anchor, row) != nullptr)
        set(slot::anchor, {0});
}

} // namespace

std::vector<Particle> World::particles(Instance instance, std::size_t emitter) const {
    std::vector<Particle> copies;
    copies.reserve(counts(instance, emitter).live);
    copy_particles(*state_, instance, emitter, std::nullopt, copies);
    return copies;
}

void World::find_particles(Instance instance, std::size_t emitter, const geometry::Sphere& region,
                           std::vector<Particle>& found) const {
    copy_particles(*state_, instance, emitter, state_->inner(region), found);
}

void World::find_particles(Instance instance, std::size_t emitter, const Bounds& region,
                           std::vector<Particle>& found) const {
    copy_particles(*state_, instance, emitter, state_->inner(region), found);
}

std::size_t World::count_particles(Instance instance, std::size_t emitter,
                                   const geometry::Sphere& region) const {
    return count_in(*state_, instance, emitter, state_->inner(region));
}

std::size_t World::count_particles(Instance instance, std::size_t emitter,
                                   const Bounds& region) const {
    return count_in(*state_, instance, emitter, state_->inner(region));
}

std::size_t World::add_particles(Instance instance, std::size_t emitter,
                                 std::span<const NewParticle> particles) {
    const auto call = state_->enter();
    InstanceState* found = state_->find(instance);
    if (found == nullptr || found->stopped || emitter >= found->emitters.size()) return 0;
    if (particles.empty()) return 0;
    EmitterState& target = *state_->find_on_cpu(instance, emitter);
    state_->catch_up_if_asleep(*found);
    const auto adding = state_->mark_busy();
    if (const detail::Mapping& in = state_->conventions.in; !in.is_identity()) {
        state_->given.clear();
        for (const NewParticle& particle : particles)
            state_->given.push_back(converted(particle, in, found->size_unit(emitter)));
        particles = state_->given;
    }
    return state_->simulation.add(*found, target, particles);
}

std::size_t World::change_particles(Instance instance, std::size_t emitter,
                                    std::span<const ParticleChange> changes) {
    const auto call = state_->enter();
    EmitterState* found = state_->find_on_cpu(instance, emitter);
    if (found == nullptr) return 0;
    state_->wanted_ids.clear();
    state_->wanted_ids.reserve(changes.size());
    const auto inner = [&, unit = state_->find(instance)->size_unit(emitter)](std::size_t i) {
        return converted(changes[i].to, state_->conventions.in, unit);
    };
    for (std::size_t i = 0; i < changes.size(); ++i) {
        const NewParticle to = inner(i);
        if (is_finite(to) && (!needs_open_layout(*found, to) ||
                              state_->simulation.open_layout(*state_->find(instance), *found)))
            state_->wanted_ids.emplace_back(changes[i].id, i);
    }
    std::size_t changed = 0;
    find_rows(*found, state_->wanted_ids, [&](std::size_t row, const auto& wanted_ids) {
        for (const WantedId& wish : wanted_ids) write(*found, found->list[row], inner(wish.second));
        ++changed;
    });
    return changed;
}

bool World::change_particle(Instance instance, std::size_t emitter, std::uint64_t id,
                            const NewParticle& to) {
    return change_particles(instance, emitter, std::array{ParticleChange{id, to}}) != 0;
}

std::size_t World::remove_particles(Instance instance, std::size_t emitter,
                                    std::span<const std::uint64_t> ids) {
    const auto call = state_->enter();
    EmitterState* found = state_->find_on_cpu(instance, emitter);
    if (found == nullptr) return 0;
    state_->wanted_ids.clear();
    for (const std::uint64_t id : ids) state_->wanted_ids.emplace_back(id, 0);
    state_->rows.clear();
    find_rows(*found, state_->wanted_ids,
              [&](std::size_t row, const auto&) { state_->rows.push_back(row); });
    state_->simulation.remove(*found, state_->rows);
    return state_->rows.size();
}

bool World::remove_particle(Instance instance, std::size_t emitter, std::uint64_t id) {
    return remove_particles(instance, emitter, {&id, 1}) != 0;
}

} // namespace motes
