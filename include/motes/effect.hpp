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

struct Burst {
    float time = 0; ///< After the start of the emitter's duration.
    Value count = 1;
    std::optional<float> every{};         ///< Repeats at this interval.
    std::optional<std::uint32_t> times{}; ///< In all. With `every` alone there is no end.
    float duration = 0; ///< Its births are spread evenly over this time. Not with `every`.
    float jitter = 0;   ///< Each of those is late by a random share of their gap, up to this.

    bool operator==(const Burst&) const = default;
};

struct Emit {
    Value rate = 0;         ///< Particles a second.
    Value per_distance = 0; ///< Particles for each unit, times its scale, that the instance moves.
    std::vector<Burst> bursts{};
    /// Births are multiplied by the host's level of detail, but by no less than this. If it is not
    /// set, streams and large bursts are thinned, and what the picture or the game needs is not.
    std::optional<float> min_detail{};

    bool operator==(const Emit&) const = default;
};

/// Where particles are born: `Shape{"disc", {{"radius", 0.3}}}`.
struct Shape {
    std::string type = "point";
    std::vector<NamedValue> settings{}; ///< Those left out have their defaults.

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
    Value rotation = 0; ///< Anticlockwise as seen; or as a vector, about its own x, y and z.
    Value spin = 0;     ///< Degrees a second, as a number or a vector like `rotation`.
    Value color = Color{};
    std::vector<NamedValue> attributes{}; ///< The emitter's own: numbers, vectors or colours.
    /// Makes the spread a fan: this is its largest angle up or down, and `spread` to each side.
    Value vertical_spread{};

    bool operator==(const Start&) const = default;
};

/// A force or a rule that acts in each step: `Module{"drag", {{"rate", 0.5}}}`.
struct Module {
    std::string type{};
    std::vector<NamedValue> settings{}; ///< Those left out have their defaults.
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
    death,  ///< Of age, or by a `kill` module or a collision.
    hit,    ///< Needs a `collide` module.
    flight, ///< All along the particle's way, by `rate` and `per_distance`.
};

/// Gives birth in another emitter, at a particle's place. Its values read that particle.
struct Rule {
    Trigger event = Trigger::death;
    std::string spawn{};        ///< The name of the sub-emitter.
    Value count = 1;            ///< Not for `Trigger::flight`.
    Value rate = 0;             ///< Only for `Trigger::flight`.
    Value per_distance = 0;     ///< Likewise.
    Value inherit_velocity = 0; ///< The share of the parent's that is added to the child's.
    bool inherit_color = false; ///< Multiplies the child's by the parent's.
    bool inherit_size = false;  ///< Likewise.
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
    local, ///< They move with it.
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
    std::string name{};                      ///< If empty, its index in the effect.
    std::optional<std::uint32_t> capacity{}; ///< Most live particles for one instance.
    Value delay = 0;
    Value duration{}; ///< Endless if not set.
    bool loop = false;
    float prewarm = 0;
    Space space = Space::world;
    Emit emit = Emit(); // These have no braces for the reason that `Draw::ribbon` gives.
    Shape shape{};
    Start start = Start();
    std::vector<Module> update{};
    OverLife over_life = OverLife();
    Draw draw = Draw();
    std::vector<Rule> on{};
    Report report{};
    /// Once the instance is stopped, the particles fade out and die within this time.
    std::optional<float> fade_out{};
    bool enabled = true; ///< One that is not keeps its name and its index, and has no particles.
    EmitterTransform transform = EmitterTransform();
    float time_scale = 1;
    /// Multiplies the world's wind and force fields. If it is not set, they act on particles that
    /// move in world space and report no hits.
    std::optional<float> external_forces{};
    std::string effect{};                 ///< A preset's name, or the path of an effect file.
    std::vector<NamedValue> parameters{}; ///< For that effect. They may read this one's.
    std::optional<Draw> head{}; ///< Draws each particle once more, as at the front of its trail.

    bool operator==(const Emitter&) const = default;
};

/// Something that the effect's own particles can hit, placed relative to the instance:
/// `Collider{"sphere", {{"radius", 2}}}`.
struct Collider {
    std::string type = "plane";
    std::vector<NamedValue> settings{}; ///< Those left out have their defaults.
    std::uint64_t id = 0;               ///< Hits report it as the body's.

    bool operator==(const Collider&) const = default;
};

/// The files that an effect was made from, so that tools do not write over them.
struct Origin {
    std::filesystem::path file{};                  ///< Its own effect file, if it has one.
    std::vector<std::filesystem::path> imported{}; ///< Another tool's file, and its images.

    /// Always true: an effect is the same wherever it came from.
    bool operator==(const Origin& /*other*/) const { return true; }
};

struct Effect {
    std::string description{};
    std::uint32_t dimensions = 3;         ///< 2 keeps shapes, spreads and forces in the x–y plane.
    std::vector<NamedValue> parameters{}; ///< Constant numbers, vectors or colours.
    std::vector<Emitter> emitters{};
    /// Where relative paths start: the folder of the file that was read. Not written.
    std::filesystem::path folder{};
    std::vector<Collider> colliders{};
    Origin origin{}; ///< Set by whatever reads the effect. Not written.

    bool operator==(const Effect&) const = default;
};

} // namespace motes
