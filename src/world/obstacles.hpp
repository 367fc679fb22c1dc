#pragma once

#include "collide/body_set.hpp"
#include "collide/collision.hpp"
#include "program/interpreter.hpp"
#include "world/instance.hpp"
#include "world/machine.hpp"

#include <span>
#include <vector>

namespace motes::detail {

/// A span of an instance, and its view of the bodies.
struct Stint {
    const InstanceState* instance = nullptr;
    Span span{};
    BodyView view = BodyView::step;
};

/// What one instance's particles can hit: the world's bodies and its effect's own colliders.
class Obstacles final : public Surroundings {
public:
    Obstacles(const CollideKernels& kernels, BodySet& bodies)
        : collision_(kernels), bodies_(&bodies) {}

    /// Turns to the span that the machine has entered.
    void enter(const InstanceState& instance, const Span& span, BodyView view, Machine& machine) {
        // A whole copy of what has just been written in parts would wait for those stores.
        stint_.instance = &instance;
        stint_.span.steps = span.steps;
        stint_.span.end_pose = span.end_pose;
        stint_.view = view;
        unplaced_ = &machine;
    }

    [[nodiscard]] const Stint& stint() const { return stint_; }

    /// Places the effect's own colliders, once for each stint.
    void approach() override;
    void collide(const Operand* operands, const Memory& memory, std::size_t count) override;

    /// Of the last chunk that collided.
    [[nodiscard]] std::span<const Impact> impacts() const { return collision_.impacts(); }

    /// What an emitter with this value of `swept_path::layers` meets, after `approach`.
    [[nodiscard]] Scene scene(float layers);
    [[nodiscard]] const Sweeper& sweeper() const { return bodies_->sweeper(); }

private:
    void place_own(const EffectProgram& effect, Machine& machine, bool at_end);

    Collision collision_;
    BodySet* bodies_;
    Stint stint_;
    Machine* unplaced_ = nullptr; ///< Null once the colliders are placed.
    bool flat_ = false;
    SweptPaths paths_;
    std::vector<Placed> own_;
    std::vector<Transform> last_places_; ///< Of those in the instance, at the span's end.
};

} // namespace motes::detail
