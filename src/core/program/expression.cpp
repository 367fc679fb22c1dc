#include "core/program/trace_value.hpp"

#include "core/effect/from_chars.hpp"
#include "core/effect/suggest.hpp"
#include "core/program/functions.hpp"
#include "core/program/tokens.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <vector>

namespace motes::detail {
namespace {

Real truth(Real x) {
    return if_equal(x, 0.0F, 0.0F, 1.0F);
}

struct Operator {
    std::string_view symbol;
    int precedence;
    Real (*body)(Real a, Real b);
};

/// Operators below this precedence take numbers, not vectors.
constexpr int arithmetic = 6;

constexpr Operator operators[] = {
    {"||", 1, [](Real a, Real b) { return if_equal(a, 0.0F, truth(b), 1.0F); }},
    {"^^", 2, [](Real a, Real b) { return if_equal(truth(a), truth(b), 0.0F, 1.0F); }},
    {"&&", 3, [](Real a, Real b) { return if_equal(a, 0.0F, 0.0F, truth(b)); }},
    {"==", 4, [](Real a, Real b) { return if_equal(a, b, 1.0F, 0.0F); }},
    {"!=", 4, [](Real a, Real b) { return if_equal(a, b, 0.0F, 1.0F); }},
    {"<", 5, [](Real a, Real b) { return if_less(a, b, 1.0F, 0.0F); }},
    {">", 5, [](Real a, Real b) { return if_less(b, a, 1.0F, 0.0F); }},
    {"<=", 5, [](Real a, Real b) { return if_less_equal(a, b, 1.0F, 0.0F); }},
    {">=", 5, [](Real a, Real b) { return if_less_equal(b, a, 1.0F, 0.0F); }},
    {"+", arithmetic, [](Real a, Real b) { return a + b; }},
    {"-", arithmetic, [](Real a, Real b) { return a - b; }},
    {"*", 7, [](Real a, Real b) { return a * b; }},
    {"/", 7, [](Real a, Real b) { return a / b; }},
    {"%", 7, modulo},
};

/// What to write in place of a symbol from another language.
std::string_view advice(std::string_view symbol) {
    if (symbol == "^" || symbol == "**") return "; for a power, write pow(x, y)";
    if (symbol == "=") return "; to compare, write ==";
    if (symbol == "&" || symbol == "and") return "; write &&";
    if (symbol == "|" || symbol == "or") return "; write ||";
    return "";
}

class Parser {
public:
    Parser(std::string_view text, const Place& place, Scope& scope)
        : text_(text), place_(place), scope_(scope), tracer_(scope.tracer()),
          token_(next_token(text, 0)) {}

    Parts whole() {
        const Parts value = conditional();
        if (token_.type != Token::Type::end) unexpected("an operator");
        return value;
    }

private:
    /// After a fault the text seems to end, which unwinds every loop.
    Token take() {
        const Token taken = token_;
        token_ = tracer_.spend(place_) ? next_token(text_, taken.offset + taken.text.size())
                                       : next_token(text_, text_.size());
        return taken;
    }

    bool accept(std::string_view symbol) {
        if (token_.text != symbol) return false;
        take();
        return true;
    }

    void expect(std::string_view symbol) {
        if (!accept(symbol)) unexpected(quote(symbol));
    }

    Parts fail(const Token& at, std::string message) {
        tracer_.fail(place_, std::move(message), at.offset);
        take();
        return {};
    }

    Parts unexpected(std::string_view wanted) {
        if (token_.type == Token::Type::end) {
            return fail(token_, fmt::format("the expression ends where {} should be", wanted));
        }
        return fail(token_, fmt::format("expected {} in the expression, not {}{}", wanted,
                                        quote(token_.text), advice(token_.text)));
    }

    Parts nested(Parts (Parser::*rule)()) {
        if (depth_ == limits::nesting) {
            return fail(token_, fmt::format("the expression nests deeper than the limit of {}",
                                            limits::nesting));
        }
        if (!tracer_.enter(place_)) return fail(token_, {});
        ++depth_;
        const Parts value = (this->*rule)();
        --depth_;
        tracer_.leave();
        return value;
    }

    template <class Body>
    Parts invoke(const Token& name, std::span<const Parts> arguments, Body body) {
        Call call{arguments, tracer_.flat(), [this] { return scope_.draw(place_, draws_++); }};
        const Parts value = body(call);
        if (call.error.empty()) return value;
        return fail(name, fmt::format("{} {}", quote(name.text), call.error));
    }

    bool require_number(const Token& at, const Parts& value) {
        if (value.size == 1) return true;
        fail(at, fmt::format("{} takes a number, not {}; pick a part such as .y, or use length()",
                             quote(at.text), value.kind()));
        return false;
    }

    Parts conditional() {
        const Parts condition = binary(1);
        if (token_.text != "?") return condition;
        const Token mark = take();
        if (!require_number(mark, condition)) return {};
        const Parts then = nested(&Parser::conditional);
        expect(":");
        return invoke(mark, std::array{then, nested(&Parser::conditional)}, [&](Call& call) {
            return partwise(call, [&](std::span<const Real> a) {
                return if_equal(condition.at[0], 0.0F, a[1], a[0]);
            });
        });
    }

    Parts binary(int min_precedence) {
        Parts left = unary();
        for (;;) {
            const Operator* found = std::ranges::find(operators, token_.text, &Operator::symbol);
            if (found == std::end(operators) || found->precedence < min_precedence) return left;
            const Token symbol = take();
            const Parts right = binary(found->precedence + 1);
            if (found->precedence < arithmetic &&
                !(require_number(symbol, left) && require_number(symbol, right))) {
                return {};
            }
            left = invoke(symbol, std::array{left, right}, [&](Call& call) {
                return partwise(call,
                                [&](std::span<const Real> a) { return found->body(a[0], a[1]); });
            });
        }
    }

    Parts unary() {
        if (token_.text != "-" && token_.text != "+" && token_.text != "!") return postfix();
        const Token symbol = take();
        Parts value = nested(&Parser::unary);
        if (symbol.text == "-") {
            for (Real& part : value.at) part = -part;
        } else if (symbol.text == "!" && require_number(symbol, value)) {
            value = if_equal(value.at[0], 0.0F, 1.0F, 0.0F);
        }
        return value;
    }

    Parts postfix() {
        Parts value = primary();
        for (;;) {
            if (accept(".")) {
                value = swizzle(value);
            } else if (accept("[")) {
                value = subscript(value);
            } else {
                return value;
            }
        }
    }

    Parts swizzle(const Parts& value) {
        if (token_.type != Token::Type::name) return unexpected("a part such as x");
        const Token letters = take();
        Parts picked;
        picked.size = 0;
        for (const char letter : letters.text) {
            const std::size_t part = part_index(letter);
            if (part >= value.size || picked.size == picked.at.size()) {
                return fail(letters, fmt::format("{} has no part {}; parts are x, y, z, w or r, g, "
                                                 "b, a",
                                                 value.kind(), quote(letters.text)));
            }
            picked.at[picked.size++] = value.at[part];
        }
        return picked;
    }

    Parts subscript(const Parts& value) {
        const Token start = token_;
        const Parts index = nested(&Parser::conditional);
        expect("]");
        const Real at = index.at[0];
        Real picked = value.at[0];
        bool is_valid = !at.is_constant() || at.is(0);
        for (std::size_t part = 1; part < value.size; ++part) {
            picked = if_less(at, static_cast<float>(part), picked, value.at[part]);
            is_valid = is_valid || at.is(static_cast<float>(part));
        }
        if (is_valid && index.size == 1) return picked;
        return fail(start, fmt::format("an index into {} is a whole number from 0 to {}",
                                       value.kind(), value.size - 1));
    }

    Parts primary() {
        if (token_.type == Token::Type::number) return number(take());
        if (token_.type == Token::Type::color) return color(take());
        if (token_.type == Token::Type::name) {
            const Token name = take();
            return accept("(") ? call(name) : variable(name);
        }
        if (!accept("(")) return unexpected("a value");
        const Parts value = nested(&Parser::conditional);
        expect(")");
        return value;
    }

    Parts number(const Token& token) {
        std::string_view digits = token.text;
        if (digits.ends_with('f') || digits.ends_with('F')) digits.remove_suffix(1);
        const char* first = std::to_address(digits.begin());
        const char* last = first + digits.size();
        float value = 0;
        const auto [end, error] = detail::from_chars(first, last, value);
        if (end != last) return fail(token, fmt::format("{} is not a number", quote(token.text)));
        if (error != std::errc{}) {
            return fail(token, fmt::format("{} is out of the range of a float", quote(token.text)));
        }
        return Real(value);
    }

    Parts color(const Token& token) {
        const std::optional<Color> parsed = parse_color(token.text);
        if (!parsed) {
            return fail(token, fmt::format("{} is not a colour; write 3, 4, 6 or 8 hex digits",
                                           quote(token.text)));
        }
        Parts value;
        value.at = {parsed->r, parsed->g, parsed->b, parsed->a};
        value.size = 4;
        return value;
    }

    Parts variable(const Token& name) {
        if (const std::optional<Parts> value = scope_.variable(name.text)) return *value;
        if (name.text == "true" || name.text == "false") return Real(name.text == "true" ? 1 : 0);
        const auto function = std::ranges::find(functions(), name.text, &Function::name);
        if (function == functions().end()) {
            return fail(name, scope_.why_unknown(name.text).value_or(
                                  unknown_name("name", name.text, scope_.known_names())));
        }
        return fail(name, fmt::format("{} is a function; write {}", quote(name.text),
                                      function->term.usage));
    }

    /// Its first argument is a texture's name, and no value.
    Parts sample(const Token& function) {
        const std::optional<std::vector<std::string_view>> known = scope_.texture_names();
        if (!known)
            return fail(function, "'sample' reads a texture, and is known only in a 'material'");
        if (token_.type != Token::Type::name) return unexpected("a texture's name");
        const Token name = take();
        if (std::ranges::count(*known, name.text) == 0)
            return fail(name, unknown_name("texture", name.text, *known));
        expect(",");
        const Token start = token_;
        const Parts at = nested(&Parser::conditional);
        expect(")");
        if (at.size == 2) return scope_.sample(name.text, at.at[0], at.at[1]);
        return fail(start, fmt::format("'sample' takes a vector of 2 here, not {}", at.kind()));
    }

    Parts call(const Token& name) {
        if (name.text == "sample") return sample(name);
        const auto function = std::ranges::find(functions(), name.text, &Function::name);
        if (function == functions().end()) {
            std::vector<std::string_view> known;
            for (const Function& each : functions()) known.push_back(each.name());
            return fail(name, unknown_name("function", name.text, known));
        }
        std::vector<Parts> arguments;
        if (!accept(")")) {
            do arguments.push_back(nested(&Parser::conditional));
            while (accept(","));
            expect(")");
        }
        if (arguments.size() < function->min_arguments ||
            arguments.size() > function->max_arguments) {
            return fail(name, fmt::format("{} cannot take {} argument{}; write {}",
                                          quote(name.text), arguments.size(),
                                          arguments.size() == 1 ? "" : "s", function->term.usage));
        }
        return invoke(name, arguments, function->body);
    }

    std::string_view text_;
    const Place& place_;
    Scope& scope_;
    Tracer& tracer_;
    Token token_;
    std::size_t depth_ = 0;
    std::size_t draws_ = 0;
};

} // namespace

Parts trace_expression(std::string_view text, const Place& place, Scope& scope) {
    // Long names and blanks take time to read too.
    constexpr std::size_t bytes_per_term = 16;
    if (!scope.tracer().spend(place, text.size() / bytes_per_term)) return {};
    return Parser(text, place, scope).whole();
}

} // namespace motes::detail
