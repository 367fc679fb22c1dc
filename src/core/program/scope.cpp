#include "core/program/scope.hpp"

#include "core/program/hashing.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>

namespace motes::detail {

std::string Parts::kind() const {
    return size == 1 ? "a number" : fmt::format("a vector of {}", size);
}

Place Place::inner(std::string_view suffix) const {
    Place place{{}, combine(salt, suffix)};
    place.path.reserve(path.size() + suffix.size());
    place.path.append(path).append(suffix);
    return place;
}

void Tracer::fail(const Place& place, std::string message, std::optional<std::size_t> offset) {
    if (!fault_)
        fault_ = Fault{.field = place.path, .message = std::move(message), .offset = offset};
}

bool Tracer::spend(const Place& place, std::size_t terms) {
    if (fault_ || effect_operations_ == nullptr) return !fault_;
    *effect_operations_ += terms + graph_.calls().size() - calls_;
    terms_ += terms;
    calls_ = graph_.calls().size();
    if (std::max(terms_, calls_) > limits::operations) {
        fail(place, fmt::format("the emitter's values come to more than the limit of {} "
                                "operations; simplify them, or split the emitter",
                                limits::operations));
    } else if (*effect_operations_ > limits::effect_operations) {
        fail(place, fmt::format("by here the effect's values come to more than the limit of {} "
                                "operations in all; simplify them, or split the effect",
                                limits::effect_operations));
    }
    return !fault_;
}

bool Tracer::enter(const Place& place) {
    constexpr std::size_t deepest = 4 * limits::nesting;
    if (depth_ == deepest) {
        fail(place, fmt::format("values that read each other nest deeper than the limit of {} in "
                                "all; simplify them",
                                deepest));
    }
    if (!spend(place)) return false;
    ++depth_;
    return true;
}

Real Scope::draw(const Place& place, std::size_t index) {
    return random(key(), static_cast<std::uint32_t>(combine(place.salt, index)));
}

} // namespace motes::detail
