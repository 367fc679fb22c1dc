#pragma once

#include "files/import/convert/values.hpp"

#include <string>
#include <vector>

namespace motes::detail {

/// A constant plus multiples of random draws. Terms with one name are one draw, in all the sums of
/// an emitter.
struct Sum {
    struct Term {
        std::string name{}; ///< Of the attribute that keeps the draw, if one must.
        MinMax range{};
        double weight = 1;

        bool operator==(const Term&) const = default;
    };

    double constant = 0;
    std::vector<Term> terms{};

    /// A constant if the range is one number.
    [[nodiscard]] static Sum drawn(std::string name, MinMax range);

    [[nodiscard]] bool is_zero() const { return constant == 0 && terms.empty(); }
    [[nodiscard]] double low() const;
    [[nodiscard]] double high() const;
    [[nodiscard]] double mean() const { return (low() + high()) / 2; }

    [[nodiscard]] Sum operator+(const Sum& other) const;
    [[nodiscard]] Sum operator*(double factor) const;
    [[nodiscard]] Sum operator-(const Sum& other) const { return *this + other * -1; }
    bool operator==(const Sum&) const = default;
};

/// A sum that changes between times 0 and 1. It holds its first and last values outside its keys.
struct Track {
    struct Key {
        double time = 0;
        Sum value{};
    };

    std::vector<Key> keys = std::vector<Key>(1); ///< At least one, in order of time.
    Ease ease = Ease::linear;                    ///< Or `Ease::step`.

    [[nodiscard]] static Track steady(Sum value) { return {{{0, std::move(value)}}}; }

    [[nodiscard]] const Sum& first() const { return keys.front().value; }
    [[nodiscard]] Sum at(double time) const;
    [[nodiscard]] bool is_steady() const;
    [[nodiscard]] bool is_zero() const { return is_steady() && first().is_zero(); }
    [[nodiscard]] bool is_random() const;
    [[nodiscard]] double low() const;
    [[nodiscard]] double high() const;

    /// The same, without the keys that change nothing.
    [[nodiscard]] Track simplified() const;

    /// Both must be linear.
    [[nodiscard]] Track operator+(const Track& other) const;
    [[nodiscard]] Track operator*(double factor) const;
};

} // namespace motes::detail
