#pragma once

#include "core/effect/fault.hpp"
#include "core/program/graph.hpp"
#include "core/program/real.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace motes::detail {

/// A traced number, vector or colour.
struct Parts {
    std::array<Real, 4> at{};
    std::size_t size = 1;

    Parts(Real number = 0) : at{number} {}
    Parts(const Vector& v) : at{v.x, v.y, v.z}, size(3) {}

    [[nodiscard]] Vector vector() const { return {at[0], at[1], at[2]}; }

    /// "a number" or "a vector of 3", for a message.
    [[nodiscard]] std::string kind() const;
};

/// The part that a letter of xyzw or rgba names; for any other letter, more than a value has.
constexpr std::size_t part_index(char letter) {
    return std::min(std::string_view("xyzw").find(letter), std::string_view("rgba").find(letter));
}

/// Where a value stands in an effect.
struct Place {
    std::string path{}; ///< As a `Fault` names it.
    /// Sets this value's random draws apart from all others. It does not depend on the order of
    /// emitters or modules, so that an edit leaves other values' draws alone.
    std::uint64_t salt = 0;

    /// The place that `suffix` leads to, such as ".min" or "[2]".
    [[nodiscard]] Place inner(std::string_view suffix) const;
};

/// The graph of one program, and the first fault met while tracing it. After a fault, tracing runs
/// on with zeros, so that callers need no checks of their own.
class Tracer {
public:
    /// `effect_operations` is the running count that all the tracers of one effect share. With
    /// none there is no limit on operations, which is for values that have already passed it.
    Tracer(bool flat, std::size_t* effect_operations)
        : flat_(flat), effect_operations_(effect_operations) {}

    [[nodiscard]] Graph& graph() { return graph_; }
    [[nodiscard]] bool flat() const { return flat_; } ///< Whether the effect is 2D.
    void set_flat(bool flat) { flat_ = flat; }
    [[nodiscard]] const std::optional<Fault>& fault() const { return fault_; }

    void fail(const Place& place, std::string message, std::optional<std::size_t> offset = {});

    /// Counts terms of a value, and the ops made since the last call, against the limits on
    /// operations. False after any fault.
    [[nodiscard]] bool spend(const Place& place, std::size_t terms = 1);

    /// Bounds the stack, as values can lead to others. False after any fault; if true, `leave`
    /// must follow.
    [[nodiscard]] bool enter(const Place& place);
    void leave() { --depth_; }

private:
    Graph graph_;
    bool flat_;
    std::optional<Fault> fault_;
    std::size_t* effect_operations_;
    std::size_t terms_ = 0;
    std::size_t calls_ = 0;
    std::size_t depth_ = 0;
};

/// What the names in a value mean, where and when it is computed.
class Scope {
public:
    explicit Scope(Tracer& tracer) : tracer_(tracer) {}
    virtual ~Scope() = default;
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

    [[nodiscard]] virtual std::optional<Parts> variable(std::string_view name) = 0;

    /// The names that a message may suggest in place of one that `variable` does not know.
    [[nodiscard]] virtual std::vector<std::string_view> known_names() const { return {}; }

    /// Why `variable` does not know a name, where there is more to say than to suggest another.
    [[nodiscard]] virtual std::optional<std::string> why_unknown(std::string_view /*name*/) const {
        return std::nullopt;
    }

    /// What a curve runs along if it does not say.
    [[nodiscard]] virtual Real curve_time() = 0;

    /// The integer that random draws depend on.
    [[nodiscard]] virtual Real key() = 0;

    /// The textures that `sample` can read. Nothing where no pixel is shaded.
    [[nodiscard]] virtual std::optional<std::vector<std::string_view>> texture_names() const {
        return std::nullopt;
    }
    [[nodiscard]] virtual Parts sample(std::string_view /*name*/, Real /*u*/, Real /*v*/) {
        return {};
    }

    /// A number from 0 up to 1. A place has any number of draws.
    [[nodiscard]] Real draw(const Place& place, std::size_t index);

    [[nodiscard]] Tracer& tracer() const { return tracer_; }

private:
    Tracer& tracer_;
};

} // namespace motes::detail
