#pragma once

#include "core/snapshot/outline.hpp"

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace motes::detail {

/// How the instances of a saved effect become those of a live one: the same, or an edit of it.
/// Emitters, attributes and parameters are matched by name.
class Migration {
public:
    Migration() = default;

    /// With no outline, the effect has not changed.
    explicit Migration(std::shared_ptr<const EffectProgram> effect,
                       std::optional<Outline> old = {});

    [[nodiscard]] const std::shared_ptr<const EffectProgram>& effect() const { return effect_; }
    [[nodiscard]] bool is_edit() const { return old_.has_value(); }

    // These are of the saved effect.
    [[nodiscard]] std::size_t emitter_count() const {
        return old_ ? old_->emitters.size() : effect_->emitters.size();
    }
    [[nodiscard]] std::size_t parameter_floats() const {
        return (old_ ? old_->parameter_values : effect_->parameter_values).size();
    }

    /// Writes saved values over the live effect's defaults. One that the host has set stays; one
    /// that it has not follows the new default.
    void carry_parameters(std::span<const std::byte> saved, std::span<float> values) const;

    /// The live emitter that a saved one becomes. Nothing if it is gone.
    [[nodiscard]] std::optional<std::size_t> successor(std::size_t emitter) const {
        return old_ ? successors_[emitter] : emitter;
    }

    // These are for a saved emitter that has one.
    [[nodiscard]] bool keeps_schedule(std::size_t emitter) const;
    [[nodiscard]] bool keeps_particles(std::size_t emitter) const;

    /// The saved slot that has what the successor keeps in this one. Nothing if it is new.
    [[nodiscard]] std::optional<std::size_t> old_slot(std::size_t emitter, std::size_t slot) const;

    /// What all its saved particles have in a saved slot that has no column.
    [[nodiscard]] float old_constant(std::size_t emitter, bool is_open, std::size_t slot) const;

private:
    std::shared_ptr<const EffectProgram> effect_;
    std::optional<Outline> old_;
    std::vector<std::optional<std::size_t>> successors_;
};

} // namespace motes::detail
