#pragma once

#include "core/modules/attributes.hpp"

#include <cstddef>
#include <cstdint>

// What the world gives a program, and what it gets back.
namespace motes::detail {

/// The inputs of one `ForceField`.
namespace force_field {
inline constexpr std::size_t position = 0;
inline constexpr std::size_t axis = 3;
inline constexpr std::size_t acceleration = 6;
inline constexpr std::size_t radius = 9;
inline constexpr std::size_t slope = 10; ///< Of its share, by the distance, where that fades.
inline constexpr std::size_t attraction = 11;
inline constexpr std::size_t vortex = 12;
inline constexpr std::size_t drag = 13;
inline constexpr std::size_t count = 14;
} // namespace force_field

/// The operands of `Bank::input`. A program runs over a span of time: a step, or for drawing what
/// has passed since the last one.
namespace input {
// These are the same for the whole world.
inline constexpr std::size_t step_seconds = 0;
inline constexpr std::size_t step_rate = 1;
/// Only drawing reads the camera. First come its right, up and back.
inline constexpr std::size_t view = 2;
inline constexpr std::size_t eye = view + 9;  ///< Four numbers, as `Frustum` has them.
inline constexpr std::size_t pixel = eye + 4; ///< Four more.

// These are an instance's. From `teleports` on they are in the order of `MotionInputs`.
inline constexpr std::size_t span = pixel + 4;       ///< In steps.
inline constexpr std::size_t part = span + 1;        ///< Of a step, that was taken before the span.
inline constexpr std::size_t time = part + 1;        ///< The instance's age at the span's end.
inline constexpr std::size_t stopped_for = time + 1; ///< Steps; -1 if it is not stopped.
inline constexpr std::size_t detail = stopped_for + 1;
/// Its own time in the last frame. Only drawing reads it.
inline constexpr std::size_t frame_seconds = detail + 1;
inline constexpr std::size_t teleports = frame_seconds + 1; ///< An integer.
inline constexpr std::size_t velocity = teleports + 1;
inline constexpr std::size_t angular_velocity = velocity + 3; ///< As in `PoseRate`.
inline constexpr std::size_t scale_rate = angular_velocity + 3;
inline constexpr std::size_t pose_before = scale_rate + 1;
inline constexpr std::size_t pose = pose_before + pose_size; ///< At the span's end.
inline constexpr std::size_t home = pose + pose_size;        ///< Where it was played.
inline constexpr std::size_t shift = home + 3;               ///< Of the world's origin since then.

// These are an emitter's.
inline constexpr std::size_t seed = shift + 3;    ///< An integer.
inline constexpr std::size_t scrolled = seed + 1; ///< As in `EmitterState`.

// Only the programs of emission and of colliders read these.
inline constexpr std::size_t key = scrolled + 2;    ///< An integer for their random draws.
inline constexpr std::size_t moment = key + 1;      ///< The instance's age, anywhere in the span.
inline constexpr std::size_t progress = moment + 1; ///< The share of the duration gone by then.
inline constexpr std::size_t instance_seed = progress + 1; ///< An integer.
// Only variants read the rest. First come the instance's `Modifiers`, with the opacity in the tint.
inline constexpr std::size_t tint = instance_seed + 1;
inline constexpr std::size_t axis_scale = tint + 4;
inline constexpr std::size_t handedness = axis_scale + 3;
// Only a style `with_motion` reads these: what the last frame showed, as `FrameHistory` has it.
inline constexpr std::size_t previous_pose = handedness + 1;
inline constexpr std::size_t previous_parameters = previous_pose + pose_size;
// These are the same for the whole world.
inline constexpr std::size_t wind = previous_parameters + 4 * limits::parameters;
inline constexpr std::size_t force_fields = wind + 3; ///< Each as `force_field` lists it.
inline constexpr std::size_t count = force_fields + limits::force_fields * force_field::count;
} // namespace input

/// The operands of `Bank::birth`.
namespace birth {
inline constexpr std::size_t id = 0;
inline constexpr std::size_t rest = 1;     ///< The steps from the birth to the span's end.
inline constexpr std::size_t along = 2;    ///< The share of the span that comes before it.
inline constexpr std::size_t progress = 3; ///< The share of the duration gone by.
/// For particles that the host adds: `given + slot` is the value of a slot up to the colour's last,
/// and `is_given + slot` is 1 at the first slot of an attribute that the host gives.
inline constexpr std::size_t given = 4;
inline constexpr std::size_t is_given = given + slot::birth_pose;
inline constexpr std::size_t user_data = is_given + slot::birth_pose;
/// A child has a key, and a pose in its emitter's space. Its `given` velocity is added to its own,
/// and its `given` size and colour multiply its own.
inline constexpr std::size_t key = user_data + 2;
inline constexpr std::size_t pose = key + 1;
/// An integer: a child's `slot::lineage`, or for any other its emitter's `Schedule::flow_switches`.
inline constexpr std::size_t lineage = pose + pose_size;
/// As in `BirthOrder`. They are given only to an emitter that `spreads_bursts`.
inline constexpr std::size_t burst_index = lineage + 1;
inline constexpr std::size_t burst_size = burst_index + 1;
inline constexpr std::size_t placing = burst_size + 1; ///< A child's `Placing`, as a number.
inline constexpr std::size_t frame = placing + 1;      ///< As `rule_result::frame`.
/// For an emitter that emits from the host's mesh: a point of that, and its normal.
inline constexpr std::size_t surface = frame + attached::given;
inline constexpr std::size_t count = surface + 6;
} // namespace birth

/// The operands of `Bank::parameter` are four for each parameter.
inline constexpr std::size_t parameter_size = 4;

/// The operands of `Bank::exchange`, as `Crowd` has them. They become the last columns of a block.
namespace exchange {
inline constexpr std::uint32_t radius = 0;
inline constexpr std::uint32_t push = 1;
inline constexpr std::uint32_t touches = 4;
inline constexpr std::uint32_t count = 5;
} // namespace exchange

/// The results of a program that moves particles. Those past the life left are there only for an
/// emitter that collides, or has rules or reports.
namespace stepped {
inline constexpr std::size_t life_left =
    0;                                  ///< Above 0 if it lives on, and NaN if it is not finite.
inline constexpr std::size_t began = 1; ///< In steps before the span's end.
inline constexpr std::size_t steps = 2; ///< For how many it flew.
/// These two are what the world adds to the stored velocity and position. Unless the program is
/// `local`, the sums are in world space. A spawn program that pauses at birth has them too.
inline constexpr std::size_t drift = 3;
inline constexpr std::size_t offset = 6;
inline constexpr std::size_t from = 9; ///< Only with rules for flight.
/// For each of those: the children that are due, the share of one that was owed before, and what
/// the flight has added to that.
inline constexpr std::size_t flight_rules = 12;
} // namespace stepped

/// Special values of `stepped::life_left`, for a particle whose trail runs out.
namespace run_out {
inline constexpr float dies = 0x1p-100F;    ///< It has just died, and stays.
inline constexpr float remains = 0x1p-101F; ///< It was dead already.
inline constexpr float ends = -0x1p100F;    ///< So it was, and now it is removed.
} // namespace run_out

/// The results of a rule's program, which runs on parents as they are at their events.
namespace rule_result {
inline constexpr std::size_t count = 0;
inline constexpr std::size_t velocity_share = 1;
inline constexpr std::size_t key = 2;
inline constexpr std::size_t size = 3;
inline constexpr std::size_t color = 4;
/// In world space: the velocity that its space gives a child in local space. If the child's program
/// is `local`, that is without the instance's own.
inline constexpr std::size_t turning = 8;
inline constexpr std::size_t heading = 11;   ///< In world space, for `along_normal`.
inline constexpr std::size_t unthinned = 14; ///< The count at full detail.
inline constexpr std::size_t frame = 15;     ///< As `attached` lists it, if the rule `gives_frame`.
inline constexpr std::size_t results = frame + attached::given;
} // namespace rule_result

/// The results of drawing a strip: what that is made from. The values of its extras come last.
namespace control_point {
inline constexpr std::size_t position = 0;
inline constexpr std::size_t axis = 3;
inline constexpr std::size_t frame = 6;      ///< The rectangle of the texture that one tile shows.
inline constexpr std::size_t shading = 10;   ///< As `strip_point` lists them, from the width on.
inline constexpr std::size_t strand = 17;    ///< An integer. Only a ribbon has it.
inline constexpr std::size_t travelled = 18; ///< Its slot, in world units.
inline constexpr std::size_t ribbon_count = 19;
/// Only a beam has these.
inline constexpr std::size_t to = 17;
inline constexpr std::size_t sag = 20;
inline constexpr std::size_t jitter = 21;
inline constexpr std::size_t shape = 22; ///< An integer for its random draws.
inline constexpr std::size_t branch_length = 23;
inline constexpr std::size_t branch_angle = 24;
inline constexpr std::size_t branch_width = 25;
inline constexpr std::size_t handedness = 26;
inline constexpr std::size_t beam_count = 27;
/// Only a trail has these. In steps: its age now and at its latest place, the time from each place
/// to the next, and how far back it reaches. Then come the places.
inline constexpr std::size_t age = 17;
inline constexpr std::size_t latest = 18;
inline constexpr std::size_t period = 19;
inline constexpr std::size_t reach = 20;
inline constexpr std::size_t places = 21;
} // namespace control_point

/// The operands of `Bank::exchange` for `Style::strip`. Its results are a width, the last three
/// words of a `RibbonVertex`, and the words of its extras.
namespace strip_point {
inline constexpr std::size_t width = 0;
inline constexpr std::size_t color = 1;
inline constexpr std::size_t additive = 5;
inline constexpr std::size_t erosion = 6;
inline constexpr std::size_t along = 7;
inline constexpr std::size_t count = 8;
inline constexpr std::size_t extras = 30; ///< Their values. What lies before is not the program's.
} // namespace strip_point

/// The results of `ParticleProgram::event_look`.
namespace event_look {
inline constexpr std::size_t size = 0;
inline constexpr std::size_t color = 1;
} // namespace event_look

/// The results of `ParticleProgram::inspect`.
namespace inspected {
inline constexpr std::size_t position = 0;
inline constexpr std::size_t velocity = 3;
inline constexpr std::size_t age = 6;
inline constexpr std::size_t life = 7;
inline constexpr std::size_t size = 8;
inline constexpr std::size_t rotation = 9;
inline constexpr std::size_t color = 10;
} // namespace inspected

} // namespace motes::detail
