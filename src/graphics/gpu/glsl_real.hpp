#pragma once

#include "core/program/inline.hpp"
#include "core/program/op.hpp"
#include "core/program/waves.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <utility>

// The number type of one shader invocation. Computing with it writes GLSL, with the meanings of
// scalar.hpp, so the code that the processor runs is also the source of the shaders.
namespace motes::detail::glsl {

class Listing;

/// A GLSL expression that has no effect: a literal, or a variable of the listing.
struct Term {
    enum class Type : std::uint8_t { number, word, truth };

    Listing* listing = nullptr;
    std::string text{};
    Type type = Type::number;
};

/// The statements of one function.
class Listing {
public:
    /// Stands for something that the shader declares elsewhere.
    [[nodiscard]] Term name(std::string text, Term::Type type = Term::Type::number) {
        return {this, std::move(text), type};
    }

    /// Keeps the present value of an expression in a new variable.
    [[nodiscard]] Term declare(Term::Type type, std::string_view expression);

    /// Gives each first its second, all at once.
    void assign(std::span<const std::pair<Term, Term>> changes);

    void add(std::string_view statement);

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_;
    std::size_t variables_ = 0;
};

/// A float. One that comes from memory or from `from_bits` stays a `uint` until it is computed
/// with, as it may be an integer, and a GPU may change floats that are subnormal or NaN.
struct Real : Term {
    Real(float number = 0);
    explicit Real(Term term) : Term(std::move(term)) {}
};

struct Bits : Term {
    Bits(std::uint32_t number);
    explicit Bits(Term term) : Term(std::move(term)) {}
};

struct Mask : Term {
    Mask() : Term{nullptr, "false", Type::truth} {}
    explicit Mask(Term term) : Term(std::move(term)) {}
};

inline constexpr std::size_t lanes = 1;

/// An expression of the term's bits, with the given type.
[[nodiscard]] std::string as(Term::Type type, const Term& term);

/// The shader must declare `zero`: a uniform 0, by which no compiler can fold a product away.
Real operator*(const Real& a, const Real& b);
Real operator+(const Real& a, const Real& b);
Real operator-(const Real& a, const Real& b);
Real operator/(const Real& a, const Real& b);
Real min(const Real& a, const Real& b);
Real max(const Real& a, const Real& b);
Real abs(const Real& a);
Real sqrt(const Real& a);
Real floor(const Real& a);

Mask equal(const Real& a, const Real& b);
Mask operator<(const Real& a, const Real& b);
Mask operator<=(const Real& a, const Real& b);
Mask operator>(const Real& a, const Real& b);
Mask operator>=(const Real& a, const Real& b);
Mask operator&&(const Mask& a, const Mask& b);
Mask operator||(const Mask& a, const Mask& b);
Mask operator!(const Mask& a);

Real select(const Mask& a, const Real& then, const Real& other);
Real if_less(const Real& a, const Real& b, const Real& then, const Real& other);
Real if_less_equal(const Real& a, const Real& b, const Real& then, const Real& other);
Real if_equal(const Real& a, const Real& b, const Real& then, const Real& other);

Bits operator+(const Bits& a, const Bits& b);
Bits operator*(const Bits& a, const Bits& b);
Bits operator^(const Bits& a, const Bits& b);
Bits operator&(const Bits& a, const Bits& b);
Bits to_bits(const Real& a);
Real from_bits(const Bits& a);
Real to_real(const Bits& a);
/// To the left, or for a negative count to the right.
Bits shifted_by(const Bits& a, int count);

// clang-format off
template <int count> Bits shift_left(const Bits& a) { return shifted_by(a, count); }
template <int count> Bits shift_right(const Bits& a) { return shifted_by(a, -count); }

// These two only choose short cuts, and a shader takes none.
inline bool all(const Mask& /*a*/) { return false; }
inline bool any(const Mask& /*a*/) { return true; }
// clang-format on

// Here a body is a sequence of calls, which gains nothing by dissolving.
#pragma push_macro("MOTES_INLINE")
#undef MOTES_INLINE
#define MOTES_INLINE inline

#include "core/program/vector.inl"

#include "core/program/elementary.inl"

#include "core/program/ops.inl"

#pragma pop_macro("MOTES_INLINE")

} // namespace motes::detail::glsl
