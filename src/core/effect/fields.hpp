#pragma once

#include "core/effect/conditions.hpp"
#include "core/effect/draw_fields.hpp"
#include "core/effect/field.hpp"

#include <motes/limits.hpp>

#include <array>
#include <string_view>

/// The fields of the public structs. `members.hpp` joins each to its member, whose C++ type says
/// what the file holds there; `Field::type` matters only for a `Value`. The words of a field are in
/// the order of its enumeration.
namespace motes::detail::fields {

/// The least time between two cycles or two bursts, which bounds the work of one step.
inline constexpr float shortest_period = 0.001F;

inline constexpr Field version{
    .name = "motes", .required = true, .min = 1, .help = "The version of the format."};
inline constexpr Field schema{
    .name = "$schema",
    .help = "Where a text editor finds the output of `motes schema`. It is no part of the effect."};
inline constexpr Field description{.name = "description",
                                   .help = "What the effect is, for people."};
inline constexpr Field dimensions{.name = "dimensions",
                                  .min = 2,
                                  .max = 3,
                                  .help = "With 2, shapes, spreads and forces stay in the x–y "
                                          "plane, and a vector may have two parts."};
inline constexpr Field parameters{.name = "parameters",
                                  .type = FieldType::any,
                                  .max = limits::parameters,
                                  .help = "Constant numbers, vectors or colours that expressions "
                                          "read and the game can change while the effect plays."};
inline constexpr Field colliders{
    .name = "colliders",
    .max = limits::colliders,
    .help = "What the effect's own particles can hit, besides the world's bodies.",
    .curve_axis = no_axis};
inline constexpr Field collider_id{
    .name = "id", .min = 0, .help = "Hits report it as their `body_id`."};
inline constexpr Field emitters{
    .name = "emitters",
    .required = true,
    .max = limits::emitters,
    .help = "The sources of particles, in the order in which they are drawn."};

inline constexpr std::array<std::string_view, 2> spaces{"world", "local"};
inline constexpr Field name{.name = "name",
                            .help = "Must be unique in the effect. The default is the emitter's "
                                    "index. The name also seeds the emitter's random values."};
inline constexpr Field capacity{
    .name = "capacity",
    .min = 1,
    .help = "The most live particles for one instance; births beyond it are dropped and counted. "
            "Without it, only the world's limit applies.",
    .group = "Simulation",
    .when = &when::emitter};
inline constexpr Field delay{
    .name = "delay",
    .min = 0,
    .unit = "seconds",
    .help = "The wait before emission starts. It comes once, even with `loop`.",
    .group = "Timing",
    .curve_axis = no_axis};
inline constexpr Field duration{.name = "duration",
                                .min = 0,
                                .unit = "seconds",
                                .help = "How long emission lasts. A random value is picked anew "
                                        "for each cycle. Without it, emission has no end.",
                                .group = "Timing",
                                .curve_axis = no_axis};
inline constexpr Field loop{.name = "loop",
                            .help = "Repeats the `duration`, with its curves and bursts.",
                            .group = "Timing",
                            .when = &when::emitter};
inline constexpr Field prewarm{
    .name = "prewarm",
    .min = 0,
    .max = 300,
    .unit = "seconds",
    .help = "Starts as if the emitter had already run for this long, its `delay` included. That "
            "time is simulated when the instance is played.",
    .group = "Timing",
    .when = &when::emitter};
inline constexpr Field fade_out{.name = "fade_out",
                                .min = 0,
                                .unit = "seconds",
                                .help =
                                    "Once the game stops the instance, the particles fade out and "
                                    "die within this time. Without it they live out their lives.",
                                .group = "Timing",
                                .when = &when::emitter};
inline constexpr Field space{
    .name = "space",
    .words = spaces,
    .help = "Whether live particles stay behind when the instance moves, or move with it.",
    .group = "Simulation",
    .when = &when::emitter};
inline constexpr Field enabled{
    .name = "enabled",
    .help = "With `false` it has no particles, and keeps its name and its index."};
inline constexpr Field module_enabled{.name = "enabled",
                                      .type = FieldType::flag,
                                      .initial = {1},
                                      .help = "With `false` it does nothing."};
inline constexpr Field time_scale{.name = "time_scale",
                                  .min = 0.001F,
                                  .max = 100,
                                  .help = "The emitter's simulation speed, relative to the "
                                          "instance's. It affects emission, motion and ageing.",
                                  .group = "Timing"};
inline constexpr Field external_forces{
    .name = "external_forces",
    .min = 0,
    .max = 100,
    .help = "Multiplies the world's wind and force fields. Without it, it is 1 for particles that "
            "move in world `space` and report no hits, and 0 for others.",
    .group = "Simulation",
    .when = &when::emitter};
inline constexpr Field transform{.name = "transform",
                                 .help = "Positions the emitter within the instance.",
                                 .curve_axis = no_axis};
inline constexpr Field effect{
    .name = "effect",
    .help = "A preset's name, or the path of an effect file. The entry then stands for that "
            "effect's emitters, and takes only `name`, `enabled`, `delay`, `time_scale`, "
            "`transform`, `parameters` and, if a rule spawns it, `duration`.",
    .when = &when::entry};
inline constexpr Field effect_parameters{.name = "parameters",
                                         .type = FieldType::any,
                                         .max = limits::parameters,
                                         .help =
                                             "Values for the parameters of the nested `effect`. "
                                             "They may read `time` and this effect's parameters.",
                                         .when = &when::entry,
                                         .curve_axis = no_axis};

inline constexpr Field transform_position{.name = "position",
                                          .type = FieldType::vector,
                                          .unit = "units",
                                          .help = "The position of the emitter's origin."};
inline constexpr Field transform_rotation{
    .name = "rotation",
    .type = FieldType::any,
    .unit = "degrees",
    .help = "About x, then y, then z; or as a number, about z. In 2D only z counts."};
inline constexpr Field transform_scale{.name = "scale",
                                       .type = FieldType::any,
                                       .min = 0,
                                       .help = "Along each axis; or as a number, along all."};

inline constexpr Field emit{.name = "emit",
                            .help = "When particles are born.",
                            .when = &when::emitter,
                            .curve_axis = "duration"};
inline constexpr Field shape{.name = "shape",
                             .help = "Where particles are born.",
                             .when = &when::emitter,
                             .curve_axis = "duration"};
inline constexpr Field start{.name = "start",
                             .help = "What a particle is born with.",
                             .when = &when::emitter,
                             .curve_axis = "duration"};
inline constexpr Field update{.name = "update",
                              .max = limits::modules,
                              .help = "The forces and rules that act in each step.",
                              .when = &when::emitter};
inline constexpr Field over_life{.name = "over_life",
                                 .help = "How a particle's look changes as it ages.",
                                 .when = &when::emitter};
inline constexpr Field on{.name = "on",
                          .max = limits::rules,
                          .help = "Sub-emitters: when these particles spawn others.",
                          .when = &when::emitter};
inline constexpr Field report{
    .name = "report", .help = "The events that the game is told of.", .when = &when::emitter};
inline constexpr Field draw{
    .name = "draw", .help = "How particles are drawn.", .when = &when::emitter};
inline constexpr Field head{
    .name = "head",
    .help =
        "Draws each particle once more, after `draw`: a billboard or a mesh at the front of its "
        "trail, or a light.",
    .when = &when::emitter};

inline constexpr Field emit_rate{.name = "rate",
                                 .min = 0,
                                 .unit = "particles a second",
                                 .help = "The spawn rate. The first particle is born after 1 / "
                                         "`rate` seconds; add a burst for one at once."};
inline constexpr Field emit_per_distance{
    .name = "per_distance",
    .min = 0,
    .unit = "particles a unit",
    .help = "Births along the path that the emitter moves, evenly spaced."};
inline constexpr Field emit_bursts{
    .name = "bursts", .max = limits::bursts, .help = "Many births at one moment."};

inline constexpr Field emit_min_detail{
    .name = "min_detail",
    .min = 0,
    .max = 1,
    .help = "The lowest level of detail (LOD) that applies to this emitter. The detail multiplies "
            "its births, including those as a sub-emitter. Without this field, only streams and "
            "large bursts are reduced.",
    .group = "Level of detail"};

inline constexpr Field burst_time{
    .name = "time",
    .min = 0,
    .unit = "seconds",
    .help = "From the start of each cycle, after the emitter's `delay`. A burst at 0 is born in "
            "the first step; one past the `duration` never is."};
inline constexpr Field burst_count{.name = "count",
                                   .min = 0,
                                   .unit = "particles",
                                   .help =
                                       "How many are born, rounded to the nearest whole number."};
inline constexpr Field burst_every{.name = "every",
                                   .min = shortest_period,
                                   .unit = "seconds",
                                   .help = "Repeats the burst at this interval."};
inline constexpr Field burst_times{.name = "times",
                                   .min = 1,
                                   .help =
                                       "How often it happens in a cycle. With `every` alone, it "
                                       "repeats for as long as the emitter runs.",
                                   .when = &when::repeating};
inline constexpr Field burst_duration{
    .name = "duration",
    .min = 0,
    .unit = "seconds",
    .help = "Spreads its births evenly over this time, with the first at its start. Such a burst "
            "repeats only with the emitter's `loop`.",
    .when = &when::single_burst};
inline constexpr Field burst_jitter{.name = "jitter",
                                    .min = 0,
                                    .max = 1,
                                    .help = "With a `duration`: delays each birth by a random "
                                            "fraction of the gap to the next, up to this fraction.",
                                    .when = &when::lasting_burst};

inline constexpr std::array<std::string_view, 2> directions{"outward", "-outward"};
inline constexpr Field start_life{
    .name = "life", .min = 0, .unit = "seconds", .help = "How long the particle lives."};
inline constexpr Field start_position{.name = "position",
                                      .type = FieldType::vector,
                                      .unit = "units",
                                      .help = "Added to the shape's point.",
                                      .group = "Motion"};
inline constexpr Field start_direction{
    .name = "direction",
    .type = FieldType::vector,
    .help = "The initial direction of motion. `\"outward\"` points away from the shape. Its length "
            "does not matter, and a zero vector means +y.",
    .group = "Motion",
    .suggestions = directions};
inline constexpr Field start_spread{
    .name = "spread",
    .min = 0,
    .max = 180,
    .unit = "degrees",
    .help = "The largest angle from `direction`; 180 is all directions.",
    .group = "Motion"};
inline constexpr Field start_vertical_spread{
    .name = "vertical_spread",
    .min = 0,
    .max = 180,
    .unit = "degrees",
    .help = "Makes a fan instead of a cone: `spread` is then the largest sideways angle, and this "
            "is the largest angle up or down. For a vertical angle a, the direction has sin(a) up "
            "and sqrt(cos(a)) forward, so that the poles are less crowded. If `direction` is ±y, "
            "the sides are ±z.",
    .group = "Motion",
    .when = &when::in_3d};
inline constexpr Field start_speed{.name = "speed",
                                   .unit = "units a second",
                                   .help = "The speed along `direction`.",
                                   .group = "Motion"};
inline constexpr Field start_velocity{.name = "velocity",
                                      .type = FieldType::vector,
                                      .unit = "units a second",
                                      .help = "Added to `direction` × `speed`.",
                                      .group = "Motion"};
inline constexpr Field start_inherit_velocity{
    .name = "inherit_velocity",
    .help =
        "The share of the instance's velocity that is added too. It is ignored in local `space`.",
    .group = "Motion",
    .when = &when::world_space};
inline constexpr Field start_size{
    .name = "size", .min = 0, .unit = "units", .help = "The full width."};
inline constexpr Field start_rotation{
    .name = "rotation",
    .type = FieldType::any,
    .unit = "degrees",
    .help = "A number is anticlockwise as seen. A vector is about the particle's own x, y and z.",
    .group = "Rotation"};
inline constexpr Field start_spin{
    .name = "spin",
    .type = FieldType::any,
    .unit = "degrees a second",
    .help = "How fast `rotation` grows: a number, or a vector to tumble about three axes.",
    .group = "Rotation"};
inline constexpr Field start_color{
    .name = "color", .type = FieldType::color, .min = 0, .help = "Multiplies the texture."};
inline constexpr Field start_attributes{
    .name = "attributes",
    .type = FieldType::any,
    .max = limits::attributes,
    .help = "The emitter's own attributes: numbers, vectors or colours that each particle carries, "
            "for expressions to read and `set` to change.",
    .group = "Attributes"};

inline constexpr Field over_life_size{.name = "size", .min = 0, .help = "Multiplies the size."};
inline constexpr Field over_life_color{
    .name = "color",
    .type = FieldType::tint,
    .min = 0,
    .help = "Multiplies the colour. A number scales red, green and blue alike."};
inline constexpr Field over_life_alpha{
    .name = "alpha", .min = 0, .help = "Multiplies the colour's alpha."};
inline constexpr Field over_life_spin{.name = "spin",
                                      .type = FieldType::any,
                                      .help = "Multiplies the spin; as a vector, about each axis.",
                                      .when = &when::spinning};
inline constexpr Field over_life_rotation{
    .name = "rotation", .unit = "degrees", .help = "Added to the rotation."};

inline constexpr std::array<std::string_view, 4> triggers{"birth", "death", "hit", "flight"};
inline constexpr Field rule_event{.name = "event",
                                  .required = true,
                                  .words = triggers,
                                  .help = "When the sub-emitter gives birth. `hit` needs a "
                                          "`collide` module; `flight` is all along the "
                                          "particle's way, as for a rocket's trail."};
inline constexpr Field rule_spawn{
    .name = "spawn",
    .required = true,
    .help = "The name of the sub-emitter, whose shape is placed at the event; or of an entry with "
            "an `effect`, which is played there."};
inline constexpr Field rule_count{
    .name = "count",
    .min = 0,
    .unit = "particles",
    .help = "For each `birth`, `death` or `hit`, rounded to the nearest whole number.",
    .when = &when::at_event};
inline constexpr Field rule_rate{
    .name = "rate",
    .min = 0,
    .unit = "particles a second",
    .help = "For the event `flight`: children for each second of the parent's life.",
    .when = &when::in_flight};
inline constexpr Field rule_per_distance{.name = "per_distance",
                                         .min = 0,
                                         .unit = "particles a unit",
                                         .help =
                                             "For the event `flight`: children for each unit that "
                                             "the parent moves in the world, whatever moves it.",
                                         .when = &when::in_flight};
inline constexpr Field rule_inherit_velocity{
    .name = "inherit_velocity",
    .help = "The share of the parent's velocity that is added to the child's. At a `hit`, it is "
            "the velocity with which the parent arrives.",
    .group = "From the parent"};
inline constexpr Field rule_inherit_color{
    .name = "inherit_color",
    .help = "Multiplies the child's colour by the parent's, as that is before `over_life`.",
    .group = "From the parent"};
inline constexpr Field rule_inherit_size{
    .name = "inherit_size",
    .help = "Multiplies the child's size by the parent's, as that is before `over_life`.",
    .group = "From the parent"};
inline constexpr Field rule_along_normal{
    .name = "along_normal",
    .help = "Turns the child's shape and direction so that +y is the normal of the hit, or for "
            "another event the parent's heading.",
    .group = "From the parent"};

inline constexpr Field rule_follow{
    .name = "follow",
    .help = "The children live in their parent's frame: they move, turn and grow with it. When it "
            "dies they stay where it was.",
    .group = "From the parent"};

inline constexpr Field report_birth{.name = "birth", .help = "Reports each birth."};
inline constexpr Field report_death{
    .name = "death", .help = "Reports each death. For hits, `collide` has a `report` of its own."};

inline constexpr std::array<std::string_view, 5> eases{"linear", "smooth", "step", "in", "out"};
inline constexpr Field curve_ease{
    .name = "ease", .words = eases, .help = "How a curve passes from each key to the next."};

} // namespace motes::detail::fields
