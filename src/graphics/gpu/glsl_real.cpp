#include "graphics/gpu/glsl_real.hpp"

#include <fmt/format.h>

#include <cmath>
#include <vector>

namespace motes::detail::glsl {
namespace {

using Type = Term::Type;

/// An operation on literals alone stays an expression.
template <class Value, class... Terms>
Value computed(Type type, const std::string& expression, const Terms&... terms) {
    for (Listing* listing : {terms.listing...}) {
        if (listing != nullptr) return Value(listing->declare(type, expression));
    }
    return Value(Term{nullptr, "(" + expression + ")", type});
}

template <class Value>
Value infix(Type type, const Term& a, std::string_view sign, const Term& b, Type operands) {
    return computed<Value>(type, fmt::format("{} {} {}", as(operands, a), sign, as(operands, b)), a,
                           b);
}

Real arithmetic(const Real& a, std::string_view sign, const Real& b) {
    return infix<Real>(Type::number, a, sign, b, Type::number);
}

Bits bitwise(const Bits& a, std::string_view sign, const Bits& b) {
    return infix<Bits>(Type::word, a, sign, b, Type::word);
}

Real built_in(std::string_view function, const Real& a) {
    return computed<Real>(Type::number, fmt::format("{}({})", function, as(Type::number, a)), a);
}

/// Stays inside the statement that uses it, and so is as `precise` as that.
Mask comparison(const Real& a, std::string_view sign, const Real& b) {
    return Mask({a.listing != nullptr ? a.listing : b.listing,
                 fmt::format("({} {} {})", as(Type::number, a), sign, as(Type::number, b)),
                 Type::truth});
}

Real choose_number(const Mask& a, const Real& then, const Real& other) {
    return computed<Real>(
        Type::number,
        fmt::format("mix({}, {}, {})", as(Type::number, other), as(Type::number, then), a.text), a,
        then, other);
}

} // namespace

// `precise` forbids fusing and reordering, which the range reductions would not survive.
Term Listing::declare(Type type, std::string_view expression) {
    Term variable = name(fmt::format("v{}", variables_++), type);
    const std::string_view kind = type == Type::number ? "precise float"
                                  : type == Type::word ? "uint"
                                                       : "precise bool";
    add(fmt::format("{} {} = {};", kind, variable.text, expression));
    return variable;
}

void Listing::assign(std::span<const std::pair<Term, Term>> changes) {
    std::vector<std::string> statements;
    for (const auto& [target, value] : changes) {
        if (target.text == value.text) continue;
        const Term kept = declare(target.type, as(target.type, value));
        statements.push_back(fmt::format("{} = {};", target.text, kept.text));
    }
    for (const std::string& statement : statements) add(statement);
}

void Listing::add(std::string_view statement) {
    text_.append("    ").append(statement).push_back('\n');
}

Real::Real(float number) {
    if (std::isfinite(number)) {
        text = fmt::format("({:.8e})", number);
    } else {
        text = fmt::format("uintBitsToFloat({:#x}u)", std::bit_cast<std::uint32_t>(number));
    }
}

Bits::Bits(std::uint32_t number) : Term{nullptr, fmt::format("{:#x}u", number), Type::word} {}

std::string as(Type type, const Term& term) {
    if (term.type == type) return term.text;
    return fmt::format("{}({})", type == Type::word ? "floatBitsToUint" : "uintBitsToFloat",
                       term.text);
}

Real operator*(const Real& a, const Real& b) {
    return arithmetic(a, "*", b.text == Real(0).text ? Real(Term{nullptr, "zero"}) : b);
}

// clang-format off
Real operator+(const Real& a, const Real& b) { return arithmetic(a, "+", b); }
Real operator-(const Real& a, const Real& b) { return arithmetic(a, "-", b); }
Real operator/(const Real& a, const Real& b) { return arithmetic(a, "/", b); }
Real abs(const Real& a) { return built_in("abs", a); }
Real floor(const Real& a) { return built_in("floor", a); }

Mask equal(const Real& a, const Real& b) { return comparison(a, "==", b); }
Mask operator<(const Real& a, const Real& b) { return comparison(a, "<", b); }
Mask operator<=(const Real& a, const Real& b) { return comparison(a, "<=", b); }
Mask operator>(const Real& a, const Real& b) { return b < a; }
Mask operator>=(const Real& a, const Real& b) { return b <= a; }
Mask operator&&(const Mask& a, const Mask& b) { return infix<Mask>(Type::truth, a, "&&", b, Type::truth); }
Mask operator||(const Mask& a, const Mask& b) { return infix<Mask>(Type::truth, a, "||", b, Type::truth); }
Mask operator!(const Mask& a) { return computed<Mask>(Type::truth, "!" + a.text, a); }

// GLSL's own `min` and `max` leave open what a NaN gives.
Real min(const Real& a, const Real& b) { return choose_number(a < b, a, b); }
Real max(const Real& a, const Real& b) { return choose_number(b < a, a, b); }

Bits operator+(const Bits& a, const Bits& b) { return bitwise(a, "+", b); }
Bits operator*(const Bits& a, const Bits& b) { return bitwise(a, "*", b); }
Bits operator^(const Bits& a, const Bits& b) { return bitwise(a, "^", b); }
Bits operator&(const Bits& a, const Bits& b) { return bitwise(a, "&", b); }
Bits to_bits(const Real& a) { return Bits({a.listing, as(Type::word, a), Type::word}); }
Real from_bits(const Bits& a) { return Real(Term(a)); }
Real to_real(const Bits& a) { return computed<Real>(Type::number, "float(" + a.text + ")", a); }
// clang-format on

// GLSL leaves the root of a negative number open too.
Real sqrt(const Real& a) {
    return if_less(a, 0.0F, std::numeric_limits<float>::quiet_NaN(), built_in("sqrt", a));
}

Real select(const Mask& a, const Real& then, const Real& other) {
    if (then.type == Type::word && other.type == Type::word) {
        const auto kept = computed<Mask>(Type::truth, a.text, a);
        return computed<Real>(Type::word,
                              fmt::format("{} ? {} : {}", kept.text, then.text, other.text), a,
                              then, other);
    }
    return choose_number(a, then, other);
}

Real if_less(const Real& a, const Real& b, const Real& then, const Real& other) {
    return select(a < b, then, other);
}

Real if_less_equal(const Real& a, const Real& b, const Real& then, const Real& other) {
    return select(a <= b, then, other);
}

Real if_equal(const Real& a, const Real& b, const Real& then, const Real& other) {
    return select(equal(a, b), then, other);
}

Bits shifted_by(const Bits& a, int count) {
    return bitwise(a, count < 0 ? ">>" : "<<", static_cast<std::uint32_t>(std::abs(count)));
}

} // namespace motes::detail::glsl
