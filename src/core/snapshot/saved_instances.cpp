#include "core/snapshot/saved_instances.hpp"

#include "core/snapshot/saved_instance.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

/// Version 1 also lists instances that have ended, with this for their effect.
constexpr std::uint32_t no_effect = ~std::uint32_t{0};

/// Whether no slot is out of range, or in the lists twice, or free with no handle left to give.
bool are_sound(const Instances::Handles& handles, const Array<std::uint32_t>& order,
               Array<bool>& listed) {
    listed.assign(handles.generations.size(), false);
    for (const auto* list : {&order, &handles.free}) {
        for (const std::uint32_t slot : *list) {
            if (slot >= listed.size() || listed[slot]) return false;
            listed[slot] = true;
            if (handles.generations[slot] == (list == &order ? 0U : ~0U)) return false;
        }
    }
    return true;
}

void follow_edit(const InstanceState& instance, const Migration& migration, EventLists& events) {
    for (Array<ParticleEvent>& list : events.lists) {
        auto kept = list.begin();
        for (ParticleEvent event : list) {
            if (event.instance == instance.handle) {
                if (event.emitter >= migration.emitter_count() ||
                    !migration.successor(event.emitter))
                    continue;
                event.emitter = *migration.successor(event.emitter);
            }
            *kept++ = event;
        }
        list.erase(kept, list.end());
    }
}

} // namespace

void write_instances(ByteWriter& out, Instances& instances) {
    out.count(instances.tables().size());
    for (const InstanceTable& table : instances.tables()) write_saved_effect(out, *table.effect());
    out(instances.handles().generations);
    out.count(instances.size());
    instances.for_each([&](const InstanceState& it) { out(Instances::slot_of(it.handle)); });
    out(instances.handles().free);
    std::uint32_t effect = 0;
    for (const InstanceTable& table : instances.tables()) {
        for (std::size_t i = 0; i < table.playing(); ++i) out(effect);
        ++effect;
    }
    instances.for_each([&](const InstanceState& it) { write_instance(out, it); });
}

ReadParticles read_instances(ByteReader& in, EffectMatcher& effects, InstanceLists& lists,
                             Instances& instances, EventLists& events, Simulation& simulation) {
    auto& [saved, uses, handles, order, chosen, listed] = lists;
    saved.resize(in.count(sizeof(std::uint64_t)));
    for (SavedEffect& effect : saved) effect = read_saved_effect(in, true);
    if (in.fault()) return {};
    const std::span<const Migration> migrations = effects.match(saved, in);

    in(handles.generations, order, handles.free);
    in.require(are_sound(handles, order, listed), "the lists of instances do not match");
    chosen.resize(order.size());
    uses.assign(saved.size(), {});
    std::size_t min_bytes = 0;
    for (std::size_t i = 0; i < order.size() && !in.fault(); ++i) {
        in(chosen[i]);
        if (in.fault()) break;
        if (chosen[i] == no_effect) {
            if (handles.generations[order[i]] != ~0U) handles.free.push_back(order[i]);
        } else if (in.require(chosen[i] < saved.size(), "an instance's effect is not listed")) {
            ++uses[chosen[i]].instances;
            min_bytes += (saved_instance_bytes +
                          migrations[chosen[i]].emitter_count() * saved_emitter_bytes) /
                         4;
        }
    }
    if (!in.require(min_bytes <= in.left(), "it ends too early")) return {};

    for (std::size_t i = 0; i < uses.size(); ++i)
        uses[i].table = &instances.reserve(migrations[i].effect(), uses[i].instances);
    instances.reset(handles);
    ReadParticles particles;
    for (std::size_t i = 0; i < order.size() && !in.fault(); ++i) {
        if (chosen[i] == no_effect) continue;
        const Migration& migration = migrations[chosen[i]];
        InstanceState& instance = instances.restore(*uses[chosen[i]].table, order[i]);
        particles.saved += read_instance(in, migration, instance, simulation);
        const std::uint64_t kept = counts_of(instance).live;
        particles.kept += kept;
        particles.kept_on_cpu += instance.backend == Backend::cpu ? kept : 0;
        if (migration.is_edit()) follow_edit(instance, migration, events);
    }
    return particles;
}

} // namespace motes::detail
