#include "core/effect/field_path.hpp"
#include "core/effect/from_chars.hpp"

#include <motes/effect_text.hpp>

#include <fmt/format.h>

namespace motes {

JsonValue JsonValue::boolean(bool flag) {
    return {.type = Type::boolean, .text = flag ? "true" : "false"};
}

JsonValue JsonValue::number(double number) {
    return {.type = Type::number, .text = fmt::format("{}", number == 0 ? 0 : number)};
}

JsonValue JsonValue::string(std::string_view text) {
    return {.type = Type::string, .text = std::string(text)};
}

JsonValue JsonValue::list(std::vector<JsonValue> elements) {
    return {.type = Type::list, .children = std::move(elements)};
}

JsonValue JsonValue::object() {
    return {.type = Type::object};
}

JsonValue& JsonValue::put(std::string_view name, JsonValue value) {
    value.key = name;
    JsonValue* old = detail::child_at(*this, name);
    (old != nullptr ? *old : children.emplace_back()) = std::move(value);
    return *this;
}

const JsonValue* JsonValue::find(std::string_view path) const {
    return detail::find_path(*this, path);
}

JsonValue* JsonValue::find(std::string_view path) {
    return detail::find_path(*this, path);
}

double JsonValue::as_number() const {
    double number = 0;
    if (type == Type::number) detail::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

bool JsonValue::operator==(const JsonValue& other) const {
    if (type != other.type || children.size() != other.children.size()) return false;
    if (type == Type::number) return text == other.text || as_number() == other.as_number();
    if (type != Type::object) return text == other.text && children == other.children;
    return std::ranges::all_of(children, [&](const JsonValue& member) {
        const JsonValue* match = detail::child_at(other, member.key);
        return match != nullptr && *match == member;
    });
}

} // namespace motes
