#include "core/modules/module.hpp"

#include "core/program/names_read.hpp"

#include <algorithm>

namespace motes::detail {

Real Step::phase(const Settings& settings, const Field& rate) {
    const Real now = settings.number(rate);
    const Value* given = settings.find(rate);
    if (given == nullptr || is_steady(*given)) return time * now;
    Real& stored = particle.slots[slot::module_phase + module];
    const Real half = dt * 0.5F;
    const Real at_start = integral_so_far(stored, now, time - half);
    stored = multiply_add(now, dt, at_start);
    return multiply_add(now, half, at_start);
}

Parts as_authored(const Frame& authored, std::string_view name, const Parts& value) {
    if (name == "position") return authored.inverse().point(value.vector());
    if (name == "velocity") return authored.inverse().offset(value.vector());
    return name == "size" ? Parts(value.at[0] / authored.scale) : value;
}

Real Step::scale_of(const Settings& settings, const Field& length) const {
    const Value* given = settings.find(length);
    const Value formula = std::string(length.formula);
    const auto is_scaled = [&](std::string_view name) {
        const Attribute* found = particle.find(name);
        return name == "size" || name == "position" || name == "velocity" || name == "speed" ||
               (found != nullptr && found->slot >= slot::custom);
    };
    return std::ranges::any_of(names_read(given != nullptr ? *given : formula), is_scaled)
               ? authored.scale
               : instance.scale;
}

} // namespace motes::detail
