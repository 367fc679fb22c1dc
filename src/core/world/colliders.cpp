#include "core/collide/form.hpp"
#include "core/world/collider_frame.hpp"
#include "core/world/stages.hpp"

#include <algorithm>
#include <array>

namespace motes::detail {
namespace {

Result<Form> form_of(const ColliderProgram& collider, const InstanceState& instance,
                     const ExecutionContext& context, std::size_t& result, std::size_t sample) {
    const auto next = [&] {
        result += 3;
        return Vec3{context.amount(result - 3, sample), context.amount(result - 2, sample),
                    context.amount(result - 1, sample)};
    };
    std::array<Vec3, max_collider_fields> values;
    std::generate_n(values.begin(), collider.type->kind.fields.size(), next);
    Geometry geometry = collider.type->make(values);
    if (collider.is_placed) geometry = mapped(geometry, {next(), {next(), next(), next()}});
    const Modifiers& modifiers = instance.motion->modifiers;
    if (const auto [x, y, z] = modifiers.axis_scale; x != 1 || y != 1 || z != 1)
        geometry = mapped(geometry, {{}, {{{x, 0, 0}, {0, y, 0}, {0, 0, z}}}});
    if (modifiers.mirror) mirror(geometry);
    return make_form(geometry);
}

// A collider has the size that it has at the span's end, and moves from where it was at its start.
void place_all(std::span<InstanceState* const> instances, ExecutionContext& at_end,
               ExecutionContext& at_start) {
    const EffectProgram& effect = *instances[0]->effect;
    const auto evaluate = [&](ExecutionContext& context, double share) {
        context.evaluate(effect.collider_values, instances.size(), [&](std::size_t i) {
            const InstanceState* it = instances[i];
            return Sample{it, static_cast<std::uint32_t>(it->seed), 0, it->span * share};
        });
    };
    evaluate(at_end, 1);
    if (effect.colliders_change) evaluate(at_start, 0);
    for (std::size_t sample = 0; sample < instances.size(); ++sample) {
        const InstanceState& instance = *instances[sample];
        std::array<std::size_t, 2> results{};
        for (std::size_t i = 0; i < effect.colliders.size(); ++i) {
            const ColliderProgram& collider = effect.colliders[i];
            const std::uint64_t id = collider.id;
            const Result<Form> last = form_of(collider, instance, at_end, results[0], sample);
            const Transform to = last ? last->place : Transform{};
            Transform from = to;
            if (effect.colliders_change) {
                if (const Result<Form> first =
                        form_of(collider, instance, at_start, results[1], sample))
                    from = first->place;
            }
            Placed& placed = instance.motion->colliders[i];
            placed = last ? Placed{last->solid, id, all_layers} : Placed{.id = id};
            if (collider.root) {
                placed.to = to; // Within a play, for `place_for_play`.
            } else {
                place(placed, {instance.pose_at(0), from}, {instance.pose_at(instance.span), to});
            }
        }
    }
}

} // namespace

void place_colliders(std::span<InstanceState* const> instances, Worker& worker) {
    const EffectProgram& effect = *instances[0]->effect;
    if (effect.colliders.empty()) return;
    std::array<InstanceState*, 64> changed{};
    std::size_t count = 0;
    for (InstanceState* instance : instances) {
        if (!instance->is_settled || effect.colliders_change) changed[count++] = instance;
        if (count == changed.size() || (count != 0 && instance == instances.back()))
            place_all({changed.data(), std::exchange(count, 0)}, worker.context, worker.secondary);
    }
}

} // namespace motes::detail
