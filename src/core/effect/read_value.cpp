#include "core/effect/read_value.hpp"

#include "core/effect/fields.hpp"
#include "core/effect/from_chars.hpp"
#include "core/effect/suggest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace motes::detail {
namespace {

using Type = Node::Type;

template <class Number>
std::optional<Number> parse_number(std::string_view text) {
    Number number = 0;
    const auto result = detail::from_chars(text.data(), text.data() + text.size(), number);
    return result.ec == std::errc{} ? std::optional(number) : std::nullopt;
}

std::string_view wanted_value(FieldType type) {
    switch (type) {
    case FieldType::number: return "a number or an expression";
    case FieldType::pair: return "two parts, such as [0, 0.5], or an expression";
    case FieldType::vector: return "a vector, such as [0, 1, 0], or an expression";
    case FieldType::color:
    case FieldType::tint: return R"(a colour, such as "#ff8800", or an expression)";
    default: return "a number, a vector or a colour";
    }
}

Finding read_form(const Node& node, const Field& field, Value& out);

Finding read_parts(const Node& list, const Field& field, Value& out) {
    out.parts.resize(list.children.size());
    for (std::size_t i = 0; i < out.parts.size(); ++i) {
        if (auto found = within(i, read_form(list.children[i], field, out.parts[i]))) return found;
    }
    return {};
}

Finding read_range(const Node& node, const Field& field, Value& out) {
    const Node* min = node.find("min");
    const Node* max = node.find("max");
    if (min == nullptr || max == nullptr) return refuse("a range needs both 'min' and 'max'");
    out = Value::range({}, {});
    if (auto found = within("min", read_form(*min, field, out.parts[0]))) return found;
    return within("max", read_form(*max, field, out.parts[1]));
}

Finding read_choice(const Node& list, const Field& field, Value& out) {
    if (list.type != Type::list) return mistyped(list, "'choose'", "a list of values");
    out.form = Value::Form::choice;
    return read_parts(list, field, out);
}

Finding read_slope(const Node& node, std::vector<float>& out) {
    if (node.type == Type::number) return read(node, {.name = node.key}, out.emplace_back());
    if (node.type != Type::list || node.children.size() < 2)
        return mistyped(node, quote(node.key),
                        "a slope: a plain number, or a list of one for each part");
    for (std::size_t i = 0; i < node.children.size(); ++i) {
        if (auto found = within(i, read(node.children[i], {.name = node.key}, out.emplace_back())))
            return found;
    }
    return {};
}

Finding read_key_shape(const Node& node, KeyShape& out) {
    if (node.type == Type::string) return read(node, fields::curve_ease, out.ease.emplace());
    if (node.type != Type::object) {
        return mistyped(node, "a key's third item",
                        R"(an ease, such as "smooth", or tangents, such as {"in": 0, "out": 2})");
    }
    constexpr std::array<std::string_view, 2> sides{"in", "out"};
    if (const Node* unknown = find_unknown(node, sides))
        return refuse_name(unknown->key, unknown_name("tangent", unknown->key, sides));
    for (const Node& slope : node.children) {
        if (auto found = within(slope.key, read_slope(slope, slope.key == "in" ? out.in : out.out)))
            return found;
    }
    return {};
}

Finding read_keys(const Node& list, const Field& field, Value& out) {
    if (list.type != Type::list) return mistyped(list, "'curve'", "a list of [time, value] keys");
    for (std::size_t i = 0; i < list.children.size(); ++i) {
        const Node& key = list.children[i];
        if (key.type != Type::list || key.children.size() < 2 || key.children.size() > 3) {
            return within(i,
                          mistyped(key, "a curve's key",
                                   "a pair [time, value], which an ease or tangents may follow"));
        }
        Finding found =
            within(0, read(key.children[0], {.name = "time"}, out.times.emplace_back()));
        if (!found) found = within(1, read_form(key.children[1], field, out.parts.emplace_back()));
        if (!found && key.children.size() == 3) {
            out.key_shapes.resize(i + 1);
            found = within(2, read_key_shape(key.children[2], out.key_shapes[i]));
        }
        if (found) return within(i, std::move(found));
    }
    return {};
}

Finding read_curve(const Node& node, const Field& field, Value& out) {
    const Node* keys = node.find("curve");
    if (keys == nullptr) return refuse("a curve needs its keys, in 'curve'");
    out.form = Value::Form::curve;
    if (auto found = within("curve", read_keys(*keys, field, out))) return found;
    if (const Node* ease = node.find("ease")) {
        if (auto found = within("ease", read(*ease, fields::curve_ease, out.ease))) return found;
    }
    if (const Node* over = node.find("over")) {
        if (over->type != Type::string || over->text.empty()) {
            return within("over", mistyped(*over, "'over'", R"(an expression, such as "speed")"));
        }
        out.text = over->text;
    }
    return {};
}

/// The first key of an object tells which form it is.
Finding read_object(const Node& node, const Field& field, Value& out) {
    constexpr std::array<std::string_view, 6> keys{"min", "max", "choose", "curve", "ease", "over"};
    const auto form_of = [](std::string_view key) {
        if (key == "min" || key == "max") return Value::Form::range;
        return key == "choose" ? Value::Form::choice : Value::Form::curve;
    };
    if (const Node* unknown = find_unknown(node, keys)) {
        if (unknown->key == "x" || unknown->key == "r") {
            return refuse("write a vector or a colour as a list, such as [0, 1, 0]");
        }
        return refuse_name(unknown->key, unknown_name("field", unknown->key, keys));
    }
    if (node.children.empty()) {
        return refuse(fmt::format("{} is empty; give it 'min' and 'max', 'choose' or 'curve'",
                                  quote(field.name)));
    }
    const Node& first = node.children.front();
    const Value::Form form = form_of(first.key);
    for (const Node& member : node.children) {
        if (form_of(member.key) == form) continue;
        return refuse_name(member.key,
                           fmt::format("{} cannot stand beside {}: a value is one range, choice or "
                                       "curve, though each may hold the others",
                                       quote(member.key), quote(first.key)));
    }
    if (form == Value::Form::range) return read_range(node, field, out);
    if (form == Value::Form::curve) return read_curve(node, field, out);
    return within("choose", read_choice(first, field, out));
}

Finding read_form(const Node& node, const Field& field, Value& out) {
    out = {};
    switch (node.type) {
    case Type::number: out.form = Value::Form::number; return read(node, field, out.number);
    case Type::string: out = node.text; return {};
    case Type::list: out.form = Value::Form::vector; return read_parts(node, field, out);
    case Type::object: return read_object(node, field, out);
    default: return mistyped(node, quote(field.name), wanted_value(field.type));
    }
}

template <class Whole>
Finding read_whole(const Node& node, const Field& field, Whole& out) {
    constexpr double least = std::numeric_limits<Whole>::min();
    const double number =
        node.type == Type::number ? parse_number<double>(node.text).value_or(least - 1) : least - 1;
    const double most = std::min<double>(field.max, std::numeric_limits<Whole>::max());
    if (number < least || number > most || number != std::floor(number)) {
        return mistyped(node, quote(field.name),
                        field.max == unbounded && number <= most
                            ? fmt::format("a whole number, at least {}", field.min)
                            : fmt::format("a whole number from {} to {}", field.min, most));
    }
    out = static_cast<Whole>(number);
    return {};
}

} // namespace

Finding read(const Node& node, const Field& field, float& out) {
    if (node.type != Type::number) return mistyped(node, quote(field.name), "a plain number");
    if (const auto number = parse_number<float>(node.text)) {
        out = *number;
    } else if (std::abs(parse_number<double>(node.text).value_or(1)) < 1) {
        out = 0;
    } else {
        return refuse(fmt::format("the number {} does not fit a 32-bit float", quote(node.text)));
    }
    return {};
}

Finding read(const Node& node, const Field& field, std::int32_t& out) {
    return read_whole(node, field, out);
}

Finding read(const Node& node, const Field& field, std::uint32_t& out) {
    return read_whole(node, field, out);
}

Finding read(const Node& node, const Field& field, std::uint64_t& out) {
    // A double would round it, so only digits will do, and zeros after a point.
    const std::string whole = node.text.substr(0, node.text.find('.'));
    const bool digits = node.type == Type::number &&
                        whole.find_first_not_of("0123456789") == std::string::npos &&
                        node.text.find_first_not_of(".0", whole.size()) == std::string::npos;
    const auto number = digits ? parse_number<std::uint64_t>(whole) : std::nullopt;
    if (!number) {
        return mistyped(node, quote(field.name),
                        fmt::format("a whole number from 0 to {}, in plain digits",
                                    std::numeric_limits<std::uint64_t>::max()));
    }
    out = *number;
    return {};
}

Finding read(const Node& node, const Field& field, bool& out) {
    if (node.type != Type::boolean) return mistyped(node, quote(field.name), "true or false");
    out = node.text == "true";
    return {};
}

Finding read(const Node& node, const Field& field, std::string& out) {
    if (node.type != Type::string) return mistyped(node, quote(field.name), "a string");
    out = node.text;
    return {};
}

Finding read(const Node& node, const Field& field, Value& out) {
    if (field.type == FieldType::flag) {
        bool flag = false;
        Finding found = read(node, field, flag);
        out = flag;
        return found;
    }
    if (field.type == FieldType::word || field.type == FieldType::name) {
        out = {};
        out.form = Value::Form::text;
        return read(node, field, out.text);
    }
    return read_form(node, field, out);
}

Finding read_word(const Node& node, const Field& field, std::size_t& out) {
    if (node.type != Type::string) {
        return mistyped(node, quote(field.name),
                        fmt::format("a word, such as \"{}\"", field.words.front()));
    }
    const auto word = std::ranges::find(field.words, node.text);
    if (word == field.words.end()) return refuse(unknown_name(field.name, node.text, field.words));
    out = static_cast<std::size_t>(word - field.words.begin());
    return {};
}

Finding mistyped(const Node& node, std::string_view subject, std::string_view wanted) {
    constexpr std::size_t longest_number = 40;
    std::string found = node.text.size() <= longest_number ? node.text : quote(node.text);
    if (node.type == Type::string) found = "the string " + quote(node.text);
    if (node.type == Type::list) found = fmt::format("a list of {}", node.children.size());
    if (node.type == Type::object) found = "an object";
    return refuse(fmt::format("{} must be {}, not {}", subject, wanted, found));
}

const Node* find_unknown(const Node& object, std::span<const std::string_view> known) {
    for (const Node& member : object.children) {
        if (std::ranges::find(known, member.key) == known.end()) return &member;
    }
    return nullptr;
}

} // namespace motes::detail
