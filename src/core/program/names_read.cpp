#include "core/program/names_read.hpp"

#include "core/program/tokens.hpp"

#include <algorithm>
#include <utility>

namespace motes::detail {
namespace {

void add_names_read(const Value& value, std::vector<std::string_view>& names) {
    if (value.form == Value::Form::range || value.form == Value::Form::choice)
        names.push_back(random_draw_name);
    if (value.form == Value::Form::curve && value.text.empty()) names.emplace_back("age");
    for (const Value& part : value.parts) add_names_read(part, names);

    Token before;
    for (Token token = next_token(value.text, 0); token.type != Token::Type::end;) {
        const Token next = next_token(value.text, token.offset + token.text.size());
        if (next.text == "(") {
            if (token.text == "random" || token.text == "random_at")
                names.push_back(random_draw_name);
        } else if (token.type == Token::Type::name && before.text != ".") {
            names.push_back(token.text);
        }
        before = std::exchange(token, next);
    }
}

} // namespace

std::vector<std::string_view> names_read(const Value& value) {
    std::vector<std::string_view> names;
    add_names_read(value, names);
    return names;
}

bool reads_name(const Value& value, std::string_view name) {
    return std::ranges::count(names_read(value), name) != 0;
}

bool is_steady(const Value& value) {
    return std::ranges::all_of(names_read(value), [](std::string_view name) {
        return name == "id" || name == "pi" || name == random_draw_name;
    });
}

} // namespace motes::detail
