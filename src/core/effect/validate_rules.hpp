#pragma once

#include "core/effect/fault.hpp"
#include "core/effect/field.hpp"

#include <motes/effect.hpp>

namespace motes::detail {

/// The name by which rules and the host know an emitter: its own, or else its index.
[[nodiscard]] std::string name_of(const Effect& effect, std::size_t emitter);

/// The emitter that goes by this name. There is one.
[[nodiscard]] std::size_t index_of(const Effect& effect, std::string_view emitter);

/// Refuses a field of a rule that means nothing with this event. The path starts from the rule.
[[nodiscard]] Finding validate_use(const Field& given, Trigger event);

/// Checks each rule against its event, its emitter and the emitter that it names.
[[nodiscard]] Finding validate_rules(const Effect& effect);

} // namespace motes::detail
