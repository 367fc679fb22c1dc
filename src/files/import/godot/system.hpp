#pragma once

#include "files/import/godot/curves.hpp"
#include "files/import/godot/placement.hpp"

#include <motes/effect.hpp>

namespace motes::detail::godot {

/// A particle node, as it becomes an emitter.
class System {
public:
    System(Node& of_node, const std::string& name);

    Node& node;
    const Object& object; ///< The node's.
    Emitter emitter{};
    bool is_2d = false;
    bool on_gpu = false;
    bool is_4 = false;
    bool is_planar =
        false; ///< Its particles keep to the x–y plane, as those of a 2D node need not.
    bool is_local = false;
    bool is_sub_emitter = false;
    /// Godot would run and draw it, as far as its process material goes.
    bool is_processed = true;
    bool has_process_shader = false;
    double lifetime = 1;
    double time_scale = 1;

    /// The node's place. In world space its scale acts only on where and how fast particles start.
    Decomposed pose{};
    double unit = 1;       ///< What sizes and accelerations are multiplied by.
    double start_unit = 1; ///< Likewise for shapes and start speeds.
    /// Where the node is in the emitter's frame, which is elsewhere only for a sub-emitter.
    Double3 center{};

    /// What holds the settings of motion and colour: the process material, or a CPU node itself.
    [[nodiscard]] const Object& process() const { return process_ ? *process_ : object; }
    [[nodiscard]] Reader& reader() const { return object.reader(); }
    /// The file is a process material, and the node has been made up for it.
    [[nodiscard]] bool is_material_alone() const {
        return node.parent == nullptr && object.document().blocks.front().tag == "gd_resource";
    }

    /// Whether it plays as in Godot 3.`minor` or 4.`minor` and later. A project of Godot 4 that
    /// shows no version is taken to be new, and one of Godot 3 to be of 3.2.
    [[nodiscard]] bool is_from(int major, int minor) const;

    /// "damping" is `damping_min`, `damping_max` and `damping_curve`, or in Godot 3 `damping`,
    /// `damping_random` and that curve.
    [[nodiscard]] Setting setting(const std::string& name, double otherwise = 0) const;
    /// Without its curve.
    [[nodiscard]] MinMax range(const std::string& name, MinMax otherwise) const;
    /// "align_y" is `flag_align_y` or `particle_flag_align_y`.
    [[nodiscard]] bool particle_flag(const std::string& name) const;

    /// From the node's axes to the emitter's.
    [[nodiscard]] Double3 own(Double3 v) const { return v * signs_; }
    /// From the scene's axes to motes'.
    [[nodiscard]] Double3 upright(Double3 v) const { return is_2d ? v * Double3{1, -1, 1} : v; }
    /// -1 if turns are the other way round in the emitter's frame than in the world.
    [[nodiscard]] double handedness() const { return signs_.x; }

    /// With two parts in 2D.
    [[nodiscard]] Value vector(Double3 v) const;
    /// Adds an attribute.
    void define(std::string name, Value value);
    void add(std::string module, std::vector<NamedValue> settings);

    void report(Error place, Topic topic, std::string_view message) const;
    /// Warns of the properties that have not been read, if any.
    void report_unread(const Object& of, Topic topic,
                       std::span<const std::string_view> ignored) const;

    /// Moves a sub-emitter to its parent's particles.
    void become_sub_emitter();

private:
    void find_process();
    void place();

    std::optional<Object> process_;
    Double3 signs_{1, 1, 1};
};

} // namespace motes::detail::godot
