#pragma once

#include "core/collide/swept_paths.hpp"
#include "core/effect/field.hpp"
#include "core/modules/attributes.hpp"
#include "core/modules/settings.hpp"

#include <motes/result.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace motes::detail {

class ShapeFiles;

/// When in a step a module acts. Within a stage, modules act in the order of the file.
enum class Stage : std::uint8_t {
    change,   ///< Changes the particle, which it sees as the step begins.
    collide,  ///< Says how its way is swept. It sees the particle after those changes.
    force,    ///< Adds to the acceleration or the drag. It sees the particle halfway through.
    brake,    ///< Takes back some of what the forces have done. `dt` is the time that it flew.
    displace, ///< Shifts the particle once it has moved, and sees it then.
    kill,     ///< May end the particle, which it sees as the step ends.
};

struct Collide {
    Response response = Response::bounce;
    Real bounce{};
    Real friction{};
    Real radius{};
    Real layers{};
    bool report = false;
    Real damping{};
    Real life_loss{};
    Real min_speed{};
    Real max_speed{}; ///< 0 for any.
};

/// What the world must do for all of an emitter's particles before a module acts on any.
struct Pause {
    enum class Kind : std::uint8_t { contacts, step_callback, spawn_callback };

    Kind kind = Kind::contacts;
    std::string callback{};
    Real radius{};
};

/// One step of one particle, as modules see it. All of it is in the emitter's space.
struct Step {
    ParticleState particle{};
    Real time{}; ///< The instance's age at the moment that the module sees.
    Real dt{};
    bool newborn = false;                   ///< The step began with the particle's birth.
    const ParticleState* unmoved = nullptr; ///< For `Stage::brake` and `Stage::displace`.
    Scope* before = nullptr;                ///< The moment before it moved, for `Stage::displace`.
    Scope* after = nullptr;          ///< For `ModuleType::velocity`: a step later than `before`.
    Vector carried{};                ///< For `ModuleType::velocity`: the sum of those before.
    std::size_t module = 0;          ///< The index of the one that is acting.
    Scope* instance_scope = nullptr; ///< For draws that are the same for all particles.

    Frame instance{}; ///< Maps from the instance's space.
    Frame birth{};    ///< Likewise, as it was at the particle's birth.
    Frame world{};    ///< Maps from the world's space, as it was when the instance was played.
    Frame axes{};     ///< Maps a force or a velocity that is given along the world's axes.
    Frame authored{}; ///< Maps from the terms in which expressions know the particle.
    Vector home{};    ///< Where the instance was played.

    Vector push{}; ///< After a pause for contacts, as in `Crowd`. A newborn has none.
    Real touches{};
    std::optional<Collide> collision{};

    Real drag{};
    Vector shared_acceleration{}; ///< The same for all particles, and so cheap to draw ahead with.
    Vector own_acceleration{};
    bool is_always_pulled = false; ///< By a constant force.
    bool may_rest = false;         ///< By its own modules, once its forces have been summed.
    Real is_killed{};              ///< Not 0 if the particle dies in this step.

    void accelerate(const Vector& by) {
        const bool varies = by.x.varies() || by.y.varies() || by.z.varies();
        Vector& sum = varies ? own_acceleration : shared_acceleration;
        sum = sum + by;
    }

    /// Accelerates it along the world's axes.
    void pull(const Vector& by) {
        const auto is_steady = [](Real part) { return part.is_constant() && !part.is(0); };
        is_always_pulled =
            is_always_pulled || is_steady(by.x) || is_steady(by.y) || is_steady(by.z);
        accelerate(axes.offset(by));
    }

    /// `Op::drag_terms` of its drag over `dt`.
    [[nodiscard]] std::array<Real, 3> drag_terms() const {
        return drag.is(0) ? std::array<Real, 3>{1.0F, dt, dt * dt * 0.5F}
                          : apply<Op::drag_terms>(drag, dt);
    }

    /// The integral of a rate up to `time`, which is halfway through the step. A module may have
    /// one.
    [[nodiscard]] Real phase(const Settings& settings, const Field& rate);

    /// What a length is multiplied by: the instance's scale, or if it is computed from the
    /// particle's own lengths, what those lack of that scale.
    [[nodiscard]] Real scale_of(const Settings& settings, const Field& length) const;
};

/// A particle's variable as expressions know it, which is within `Step::authored`.
[[nodiscard]] Parts as_authored(const Frame& authored, std::string_view name, const Parts& value);

struct ModuleType {
    Kind kind{};
    Stage stage = Stage::force;
    void (*body)(Step& step, const Settings& settings) = nullptr;
    /// Only for `Stage::change`.
    Pause (*pause)(const Step& step, const Settings& settings) = nullptr;
    /// For `Stage::displace`: how fast it is carrying the particle. `before` and `after` lie round
    /// the present.
    Vector (*velocity)(const Step& step, const Settings& settings) = nullptr;
    /// For a module whose stage depends on its settings: the type that acts in its place, or null.
    const ModuleType* (*variant)(std::span<const NamedValue> settings) = nullptr;
    /// For a module that reads its setting `file`: the table, which all that name the file share.
    Result<std::vector<TableRow>> (*tabulate)(std::string_view file,
                                              const ShapeFiles& files) = nullptr;
};

[[nodiscard]] std::span<const ModuleType* const> module_types();

} // namespace motes::detail
