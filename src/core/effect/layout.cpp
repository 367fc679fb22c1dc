#include "core/effect/layout.hpp"

#include "core/effect/utf8.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail {
namespace {

constexpr std::size_t line_width = 100;
constexpr std::size_t indent_step = 2;

std::string quoted_string(std::string_view text) {
    std::string out = "\"";
    while (!text.empty()) {
        const Character character = first_character(text).value_or(Character{0xfffd, 1});
        if (character.code == '"' || character.code == '\\') out += '\\';
        if (character.code == '\n') {
            out += "\\n";
        } else if (character.is_control()) {
            out += fmt::format("\\u{:04x}", static_cast<unsigned>(character.code));
        } else {
            out += text.substr(0, character.bytes);
        }
        text.remove_prefix(character.bytes);
    }
    return out + '"';
}

void put_key(const Json& parent, const Json& child, std::string& out) {
    if (parent.type == Json::Type::object) out += quoted_string(child.key) + ": ";
}

/// Gives up, and returns false, as soon as `out` is longer than `limit`.
bool put_line(const Json& json, std::size_t limit, std::string& out) {
    if (json.type == Json::Type::scalar) {
        if (out.size() + json.text.size() > limit) return false;
        out += json.text;
        return true;
    }
    const bool object = json.type == Json::Type::object;
    const std::string_view padding = object && !json.children.empty() ? " " : "";
    out += object ? '{' : '[';
    for (const Json& child : json.children) {
        out += &child == json.children.data() ? padding : ", ";
        put_key(json, child, out);
        if (!put_line(child, limit, out)) return false;
    }
    out += padding;
    out += object ? '}' : ']';
    return out.size() <= limit;
}

bool must_spread(const Json& json) {
    return !json.children.empty() &&
           (json.spread || std::ranges::any_of(json.children, must_spread));
}

void put(const Json& json, std::size_t indent, std::size_t line_start, std::string& out) {
    const std::size_t start = out.size();
    // One column is kept for the comma.
    const std::size_t limit =
        json.children.empty() ? std::string::npos : line_start + line_width - 1;
    if (put_line(json, limit, out) && !must_spread(json)) return;
    out.resize(start);

    const bool object = json.type == Json::Type::object;
    out += object ? '{' : '[';
    for (const Json& child : json.children) {
        out += &child == json.children.data() ? "\n" : ",\n";
        const std::size_t child_line = out.size();
        out.append(indent + indent_step, ' ');
        put_key(json, child, out);
        put(child, indent + indent_step, child_line, out);
    }
    out += '\n';
    out.append(indent, ' ');
    out += object ? '}' : ']';
}

} // namespace

Json Json::string(std::string_view text) {
    return {.text = quoted_string(text)};
}

Json Json::number(float number) {
    return {.text = fmt::format("{}", number)};
}

Json Json::integer(std::uint64_t number) {
    return {.text = std::to_string(number)};
}

Json Json::boolean(bool flag) {
    return {.text = flag ? "true" : "false"};
}

Json Json::list(std::vector<Json> elements) {
    return {.type = Type::list, .children = std::move(elements)};
}

Json Json::object() {
    return {.type = Type::object};
}

Json& Json::add(std::string_view name, Json value) {
    value.key = name;
    children.push_back(std::move(value));
    return *this;
}

std::string one_line(const Json& json) {
    std::string out;
    put_line(json, std::string::npos, out);
    return out;
}

std::string lay_out(const Json& json) {
    std::string out;
    put(json, 0, 0, out);
    return out + '\n';
}

} // namespace motes::detail
