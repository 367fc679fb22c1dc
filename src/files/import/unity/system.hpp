#pragma once

#include "files/import/unity/hierarchy.hpp"
#include "files/import/unity/values.hpp"

#include <functional>

namespace motes::detail::unity {

/// The axes of an emitter. They are chosen to make its values plain, and so need not be those of
/// its game object.
struct Axes {
    NodePose from_object{}; ///< Turns the game object's axes, made right-handed, to the emitter's.
    NodePose from_world{};
    NodePose from_shape{};        ///< Likewise those of our shape.
    Double3 shape_scale{1, 1, 1}; ///< Along the shape's own axes.
    Double3 shape_position{};
    Double3 sprite_scale{1, 1,
                         1}; ///< What an uneven scale makes of a particle that faces the camera.
    bool follows_heading = false; ///< Of a sub-emitter: its shape points the way of its parent.
};

/// One ParticleSystem on its way to being an emitter.
class System {
public:
    System(Assets& files, const Hierarchy& objects, std::int64_t own_id, const Node& settings);

    Assets& assets;
    const Hierarchy& hierarchy;
    std::int64_t id;
    const Node& data;
    const Node& initial;
    const Node& renderer;
    Placement placement;
    double duration;
    bool loops;
    bool is_child = false;  ///< Another system's particles emit it.
    bool forces_on = false; ///< It plays even if its emission or its renderer is switched off.
    Axes axes{};
    Emitter emitter{};
    Value size_factor = 1;          ///< The part of the size that is not in `start.size`.
    std::vector<Collider> planes{}; ///< That it collides with.

    /// Missing if the module is switched off.
    [[nodiscard]] const Node& module(std::string_view name) const;

    /// `ImportOptions::scale`.
    [[nodiscard]] double unit() const { return assets.file().scale; }

    /// What that makes of a length in expressions. In local space the transform holds it.
    [[nodiscard]] double unit_in_space() const {
        return emitter.space == Space::world ? unit() : 1;
    }

    /// The least and the greatest speed of a module's range, as `speed` has them.
    [[nodiscard]] Double3 speed_range(const Node& range) const {
        return range.vec3({0, 1, 0}) * unit_in_space();
    }

    void report(const Node& at, Topic topic, std::string_view message) const;

    /// A value for `start` or `emit`, whose curves run over the duration.
    [[nodiscard]] Value over_cycle(const CurveRange& curve);
    void keep_cycle() { keeps_cycle_ = true; }
    [[nodiscard]] bool keeps_cycle() const { return keeps_cycle_; }

    /// The share of the duration that has passed, as an expression.
    [[nodiscard]] std::string cycle_share() const;

    /// Adds an attribute, and gives its name.
    std::string attribute(std::string_view name, Value at_birth);

    /// An expression for the value, to be used once. A curve becomes an attribute, which is set at
    /// birth or else in each step.
    [[nodiscard]] std::string at_birth(const Value& value, std::string_view name);
    [[nodiscard]] std::string in_flight(const Value& value, std::string_view name);

    /// The plainest value for a product of numbers.
    [[nodiscard]] Value product_at_birth(const Value& a, const Value& b, std::string_view name);
    [[nodiscard]] Value product(const Value& a, const Value& b, std::string_view name);

    /// The particle's size with its growth, in the emitter's space.
    [[nodiscard]] const std::string& size_now();

    using MakeValue = std::function<Value(const CurveRange&)>;

    /// A vector in the emitter's axes, or the world's, from its parts along Unity's.
    [[nodiscard]] Value vector(const std::array<CurveRange, 3>& parts, bool in_world,
                               const MakeValue& make = {});

private:
    bool keeps_cycle_ = false;
    std::string size_now_;
};

/// Whether it takes each axis to an axis.
[[nodiscard]] bool swaps_axes(const NodePose& turn);

/// Parts that are ranges make one range of vectors.
[[nodiscard]] Value vector_of(std::array<Value, 3> parts);

/// Of a number, a range or a curve.
[[nodiscard]] Value scaled(Value value, double factor);

/// Adds a setting, unless it has the default.
void put(std::vector<NamedValue>& settings, std::string name, Value value, const Value& usual = {});

} // namespace motes::detail::unity
