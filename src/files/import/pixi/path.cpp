#include "files/import/pixi/path.hpp"

#include "core/effect/suggest.hpp"
#include "files/import/text.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace motes::detail::pixi {
namespace {

/// A member of JavaScript's Math.
struct MathName {
    std::string_view name;
    std::size_t arguments;
    std::string_view as{}; ///< Our expression, if it is not a call of the same name.
};

constexpr auto math_names = std::to_array<MathName>({
    {"E", 0, "2.7182818"},
    {"LN2", 0, "0.6931472"},
    {"LN10", 0, "2.3025851"},
    {"LOG2E", 0, "1.442695"},
    {"LOG10E", 0, "0.4342945"},
    {"PI", 0, "pi"},
    {"SQRT1_2", 0, "0.7071068"},
    {"SQRT2", 0, "1.4142136"},
    {"abs", 1},
    {"acos", 1},
    {"acosh", 1, "log({0} + sqrt(pow({0}, 2) - 1))"},
    {"asin", 1},
    {"asinh", 1, "log({0} + sqrt(pow({0}, 2) + 1))"},
    {"atan", 1},
    {"atanh", 1, "(log(2 / (1 - ({0})) - 1) / 2)"},
    {"atan2", 2, "atan({0}, {1})"},
    {"cbrt", 1, "(sign({0}) * pow(abs({0}), 1 / 3))"},
    {"ceil", 1},
    {"cos", 1},
    {"cosh", 1, "((exp({0}) + exp(-({0}))) / 2)"},
    {"exp", 1},
    {"expm1", 1, "(exp({0}) - 1)"},
    {"floor", 1},
    {"fround", 1, "({0})"},
    {"hypot", 2, "length(vec2({0}, {1}))"},
    {"log", 1},
    {"log1p", 1, "log(1 + {0})"},
    {"log10", 1, "(log({0}) * 0.4342945)"},
    {"log2", 1},
    {"max", 2},
    {"min", 2},
    {"pow", 2},
    {"random", 0, "random()"},
    {"round", 1},
    {"sign", 1},
    {"sin", 1},
    {"sinh", 1, "((exp({0}) - exp(-({0}))) / 2)"},
    {"sqrt", 1},
    {"tan", 1},
    {"tanh", 1},
});

constexpr std::string_view digits = "0123456789.";
constexpr std::string_view symbols = "+-*/(),x ";

/// The longest that the text starts with.
const MathName* name_at(std::string_view text) {
    const MathName* best = nullptr;
    for (const MathName& each : math_names) {
        if (!text.starts_with(each.name)) continue;
        if (best == nullptr || each.name.size() > best->name.size()) best = &each;
    }
    return best;
}

/// PixiJS drops each character that is not part of a number, an operator or a name of Math.
std::string known_parts(const Json& json) {
    std::string kept;
    std::string dropped;
    for (std::string_view rest = json.text(); !rest.empty();) {
        const MathName* name = name_at(rest);
        const std::size_t size = name != nullptr ? name->name.size() : 1;
        const bool known = name != nullptr || digits.find(rest[0]) != std::string_view::npos ||
                           symbols.find(rest[0]) != std::string_view::npos;
        (known ? kept : dropped) += rest.substr(0, size);
        rest.remove_prefix(size);
    }
    if (!dropped.empty()) {
        json.warn(fmt::format("{} in the path is ignored, as in PixiJS", quote(dropped)));
    }
    return kept;
}

/// After an error, the text is empty and so the parse unwinds.
class Translator {
public:
    Translator(std::string_view text, const Json& json) : rest_(text), json_(json) {}

    std::string translate() {
        std::string whole = chain("+-");
        if (!trimmed(rest_).empty()) expected("an operator");
        return whole;
    }

private:
    void fail(std::string message) {
        json_.fail(std::move(message));
        rest_ = {};
    }

    void expected(std::string_view what) {
        fail(fmt::format("the path is malformed: expected {} {}", what,
                         rest_.empty() ? "at its end" : "before " + quote(rest_)));
    }

    bool take(std::string_view token) {
        rest_ = trimmed(rest_);
        if (!rest_.starts_with(token)) return false;
        rest_.remove_prefix(token.size());
        return true;
    }

    std::string bounded(std::string text) {
        if (text.size() <= limits::expression_bytes) return text;
        fail(fmt::format("the path comes to more than the limit of {} bytes",
                         limits::expression_bytes));
        return {};
    }

    /// Terms joined by "+-", or factors joined by "*/".
    std::string chain(std::string_view operators) {
        const auto operand = [&] { return operators == "+-" ? chain("*/") : factor(); };
        std::string text = operand();
        while (true) {
            const bool first = take(operators.substr(0, 1));
            if (!first && !take(operators.substr(1))) return text;
            text += fmt::format(" {} {}", operators[first ? 0 : 1], operand());
            text = bounded(std::move(text));
        }
    }

    std::string factor() {
        constexpr std::size_t deepest = limits::nesting / 4;
        if (++depth_ > deepest)
            fail(fmt::format("the path nests deeper than the limit of {}", deepest));
        std::string text;
        if (take("-")) {
            text = factor();
            text = text.starts_with('-') ? text.substr(1) : "-" + text;
        } else {
            text = take("+") ? factor() : atom();
            if (take("**")) text = fmt::format("pow({}, {})", text, factor());
        }
        --depth_;
        return bounded(std::move(text));
    }

    std::string atom() {
        if (take("x")) return {path_variable};
        if (take("(")) {
            const std::string inner = chain("+-");
            if (!take(")")) expected("')'");
            return fmt::format("({})", inner);
        }
        if (const MathName* name = name_at(rest_); name != nullptr && take(name->name))
            return use(*name);
        const std::string_view number = rest_.substr(0, rest_.find_first_not_of(digits));
        const std::optional<double> value = parse_number(number);
        if (value) {
            take(number);
        } else {
            expected("a number, 'x' or a function such as 'sin'");
        }
        return fmt::format("{}", value.value_or(0));
    }

    std::string use(const MathName& name) {
        if (name.name == "random") {
            if (!take("(") || !take(")")) expected("'()'");
            json_.warn("random() in the path is drawn once for a particle, and not in each frame");
        }
        if (name.arguments == 0) return std::string(name.as);

        if (!take("(")) expected("'('");
        const std::string form =
            name.as.empty()
                ? fmt::format("{}({})", name.name, name.arguments == 1 ? "{}" : "{}, {}")
                : std::string(name.as);
        std::string text = chain("+-");
        if (name.arguments == 1) {
            text = fmt::format(fmt::runtime(form), text);
        } else {
            if (!take(",")) expected("','");
            const bool takes_more = name.name != "pow" && name.name != "atan2";
            do {
                text = bounded(fmt::format(fmt::runtime(form), text, chain("+-")));
            } while (takes_more && take(","));
        }
        if (!take(")")) expected("')'");
        return text;
    }

    std::string_view rest_;
    const Json& json_;
    std::size_t depth_ = 0;
};

} // namespace

std::string read_path(const Json& json) {
    if (json.text().empty()) return {path_variable};
    if (json.text().size() > limits::expression_bytes) {
        json.fail(
            fmt::format("the path is longer than the limit of {} bytes", limits::expression_bytes));
        return {};
    }
    return Translator(known_parts(json), json).translate();
}

} // namespace motes::detail::pixi
