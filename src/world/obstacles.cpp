#include "world/obstacles.hpp"

#include "geometry/pose.hpp"

#include <utility>

namespace motes::detail {

void Obstacles::approach() {
    if (unplaced_ == nullptr) return;
    Machine& machine = *std::exchange(unplaced_, nullptr);
    const InstanceState& instance = *stint_.instance;
    flat_ = instance.is_flat();
    paths_.span = static_cast<float>(machine.span());
    paths_.step_seconds = static_cast<float>(1 / machine.step_rate());
    own_.resize(instance.effect->colliders.size());
    if (own_.empty()) return;
    last_places_.resize(own_.size());
    const std::uint32_t seed = machine.seed();
    machine.set_seed(static_cast<std::uint32_t>(instance.seed));
    place_own(*instance.effect, machine, true);
    place_own(*instance.effect, machine, false);
    machine.set_seed(seed);
}

// A collider has the size that it has at the span's end, and moves from where it was at its start.
void Obstacles::place_own(const EffectProgram& effect, Machine& machine, bool at_end) {
    const double time = at_end ? machine.span() : 0;
    const Transform pose = machine.pose_at(time);
    const Transform last_pose = machine.pose_at(machine.span());
    machine.evaluate(effect.collider_values, 0, time);
    std::size_t result = 0;
    for (std::size_t i = 0; i < own_.size(); ++i) {
        const auto [type, id] = effect.colliders[i];
        std::array<Vec3, most_collider_fields> values;
        for (std::size_t field = 0; field < type->kind.fields.size(); ++field, result += 3) {
            values[field] = {machine.amount(result), machine.amount(result + 1),
                             machine.amount(result + 2)};
        }
        const Result<Form> form = make_form(type->make(values));
        Placed& placed = own_[i];
        if (at_end) {
            placed = form ? Placed{form->solid, id, all_layers} : Placed{.id = id};
            last_places_[i] = form ? form->place : Transform{};
        } else {
            place(placed, {pose, form ? form->place : last_places_[i]},
                  {last_pose, last_places_[i]});
        }
    }
}

void Obstacles::collide(const Operand* operands, const Memory& memory, std::size_t count) {
    paths_.count = count;
    for (Numbers& input : paths_.in) {
        input = {memory.at(*operands), varies(operands->bank)};
        ++operands;
    }
    for (float*& output : paths_.out) output = memory.at(*operands++);
    paths_.response = static_cast<Response>(static_cast<int>(paths_.in[swept_path::response][0]));
    collision_.run(paths_, scene(paths_.in[swept_path::layers][0]), sweeper());
}

Scene Obstacles::scene(float layers) {
    Scene scene = bodies_->scene(stint_.view);
    scene.layers =
        layers < swept_path::every_layer ? static_cast<std::uint32_t>(layers) : all_layers;
    scene.own = own_;
    scene.flat = flat_;
    return scene;
}

} // namespace motes::detail
