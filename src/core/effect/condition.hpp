#pragma once

#include "core/effect/field.hpp"

#include <motes/effect.hpp>

#include <span>
#include <string_view>

namespace motes::detail {

/// What stands round a field in an effect. A pointer is null if the field is in no such thing.
struct Surroundings {
    const Effect* effect = nullptr;
    const Emitter* emitter = nullptr;
    const Draw* draw = nullptr;
    const Rule* rule = nullptr;
    const Burst* burst = nullptr;
    std::span<const NamedValue> settings{}; ///< Of its shape, module or layer.

    [[nodiscard]] bool gives(std::string_view setting) const;

    /// False for a setting that is left out.
    [[nodiscard]] bool has(std::string_view setting, const Value& value) const;
};

/// When a field does anything. Tools offer the field only then.
struct Condition {
    bool (*holds)(const Surroundings& at) = nullptr;
    std::string_view needs{}; ///< Ends the sentence "The field needs ...".
    /// It is an error to change the field while it does nothing. That is for the fields of a
    /// `Draw`, and such a condition may read nothing else.
    bool enforced = false;
};

} // namespace motes::detail
