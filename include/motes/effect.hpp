#pragma once

#include <motes/blend.hpp>
#include <motes/draw.hpp>
#include <motes/value.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// An effect as plain data, field for field as in the file; docs/format.md gives each meaning.
// Times are seconds, angles degrees, and every size is a full width.
namespace motes {

/// Births at one moment, or at an interval.
struct Burst {
    float time = 0; ///< After the start of the emitter's duration.
    Value count = 1;
    std::optional<float> every{}; ///< Repeats at this interval.
    /// How many times it fires in all. With `every` alone there is no end.
    std::optional<std::uint32_t> times{};
    float duration = 0; ///< Spreads the births evenly over this time. Not with `every`.
    /// Makes each birth of a `duration` late by a random share of the gap between births, up to
    /// this share.
    float jitter = 0;

    bool operator==(const Burst&) const = default;
};

/// When an emitter's particles are born.
struct Emit {
    Value rate = 0;         ///< Particles a second.
    Value per_distance = 0; ///< Particles for each unit, times its scale, that the instance moves.
    std::vector<Burst> bursts{};
    /// The least that the host's level of detail may multiply births by. By default streams and
    /// large bursts are thinned, and particles that the picture or the game needs are not.
    std::optional<float> min_detail{};

    bool operator==(const Emit&) const = default;
};

/// Where particles are born: `Shape{"disc", {{"radius", 0.3}}}`.
struct Shape {
    std::string type = "point";
    std::vector<NamedValue> settings{}; ///< A setting that is left out has its default.

    bool operator==(const Shape&) const = default;
};

/// What a particle is born with. Each value may read the others.
struct Start {
    Value life = 1;
    Value position{0, 0, 0};  ///< Added to the shape's point.
    Value direction{0, 1, 0}; ///< In an expression here, `outward` points away from the shape.
    Value spread = 0;         ///< The largest angle from `direction`.
    Value speed = 0;
    Value velocity{0, 0, 0};    ///< Added to direction × speed.
    Value inherit_velocity = 0; ///< A share of the instance's velocity.
    Value size = 1;
    /// Anticlockwise as seen; or a vector of angles about the particle's own x, y and z.
    Value rotation = 0;
    Value spin = 0; ///< Degrees a second: a number, or a vector for the particle's x, y and z.
    Value color = Color{};
    std::vector<NamedValue> attributes{}; ///< The emitter's own: numbers, vectors or colours.
    /// Makes the spread a fan, with this largest angle up or down, and `spread` to each side.
    Value vertical_spread{};

    bool operator==(const Start&) const = default;
};

/// A force or a rule that acts in each step: `Module{"drag", {{"rate", 0.5}}}`.
struct Module {
    std::string type{};
    std::vector<NamedValue> settings{}; ///< A setting that is left out has its default.
    bool enabled = true;

    bool operator==(const Module&) const = default;
};

/// Multipliers of what a particle was born with, but for `rotation`, which is added.
struct OverLife {
    Value size = 1;
    Value color = Color{};
    Value alpha = 1;
    Value spin = 1;
    Value rotation = 0;

    bool operator==(const OverLife&) const = default;
};

/// When a `Rule` gives birth in its sub-emitter.
enum class Trigger : std::uint8_t {
    birth,
    death,  ///< By age, a `kill` module or a collision.
    hit,    ///< Needs a `collide` module.
    flight, ///< All along the particle's way, by `rate` and `per_distance`.
};

/// Triggers a sub-emitter at a particle's place. The rule's values read that particle.
struct Rule {
    Trigger event = Trigger::death;
    std::string spawn{};        ///< The name of the sub-emitter.
    Value count = 1;            ///< Children for each event. Not for `Trigger::flight`.
    Value rate = 0;             ///< Children a second. Only for `Trigger::flight`.
    Value per_distance = 0;     ///< Children for each unit moved. Only for `Trigger::flight`.
    Value inherit_velocity = 0; ///< The share of the parent's velocity that a child gets.
    bool inherit_color = false; ///< Multiplies the child's colour by the parent's.
    bool inherit_size = false;  ///< Multiplies the child's size by the parent's.
    /// Turns the child's shape and direction so that +y is the normal of the hit, or for any other
    /// event the parent's heading.
    bool along_normal = false;
    bool follow = false; ///< The children live in their parent's moving frame.

    bool operator==(const Rule&) const = default;
};

/// The events that the host is told of. For hits, the `collide` module has a `report` of its own.
struct Report {
    bool birth = false;
    bool death = false;

    bool operator==(const Report&) const = default;
};

enum class Space : std::uint8_t {
    world, ///< Live particles stay behind when the instance moves.
    local, ///< Live particles move with the instance.
};

/// Places an emitter within its instance: scales, turns about x, y and z, and then moves.
struct EmitterTransform {
    Value position{0, 0, 0};
    Value rotation = 0; ///< About each axis, or as one number about z.
    Value scale = 1;    ///< Along each axis, or as one number along all.

    bool operator==(const EmitterTransform&) const = default;
};

/// A source of particles, or with `effect` another effect's emitters.
struct Emitter {
    std::string name{};                      ///< If empty, the emitter's index is its name.
    std::optional<std::uint32_t> capacity{}; ///< Most live particles for one instance.
    Value delay = 0;
    Value duration{}; ///< Endless if not set.
    bool loop = false;
    float prewarm = 0;
    Space space = Space::world;
    // `= Type()` and not braces: with those, g++ 12 destroys a member twice if a later one throws.
    Emit emit = Emit();
    Shape shape{};
    Start start = Start();
    std::vector<Module> update{};
    OverLife over_life = OverLife();
    Draw draw = Draw();
    std::vector<Rule> on{};
    Report report{};
    /// Once the instance is stopped, the particles fade out and die within this time.
    std::optional<float> fade_out{};
    bool enabled = true; ///< A disabled emitter keeps its name and index, and has no particles.
    EmitterTransform transform = EmitterTransform();
    float time_scale = 1;
    /// Multiplies the world's wind and force fields. By default they act on particles that move in
    /// world space and report no hits.
    std::optional<float> external_forces{};
    std::string effect{}; ///< A preset's name, or the path of an effect file.
    /// Values for the parameters of the nested `effect`. They may read the outer effect's
    /// parameters.
    std::vector<NamedValue> parameters{};
    std::optional<Draw> head{}; ///< Draws each particle once more, as at the front of its trail.

    bool operator==(const Emitter&) const = default;
};

/// Something that the effect's own particles can hit, placed relative to the instance:
/// `Collider{"sphere", {{"radius", 2}}}`.
struct Collider {
    std::string type = "plane";
    std::vector<NamedValue> settings{}; ///< A setting that is left out has its default.
    std::uint64_t id = 0;               ///< Comes back as the `body_id` of hits.

    bool operator==(const Collider&) const = default;
};

/// The files that an effect was made from, so that tools do not write over them.
struct Origin {
    std::filesystem::path file{};                  ///< The effect's own file, if it has one.
    std::vector<std::filesystem::path> imported{}; ///< Another tool's file, and its images.

    /// Always true: an effect is the same wherever it came from.
    bool operator==(const Origin& /*other*/) const { return true; }
};

/// A particle effect as plain data, which `compile` makes ready to play.
struct Effect {
    std::string description{};
    std::uint32_t dimensions = 3;         ///< 2 keeps shapes, spreads and forces in the x–y plane.
    std::vector<NamedValue> parameters{}; ///< Constant numbers, vectors or colours.
    std::vector<Emitter> emitters{};
    /// Where relative paths start: the folder of the file that was read. It is not saved.
    std::filesystem::path folder{};
    std::vector<Collider> colliders{};
    Origin origin{}; ///< Set by whatever reads the effect. It is not saved.

    bool operator==(const Effect&) const = default;
};

} // namespace motes
