#include "model/completion.hpp"

#include <algorithm>

namespace motes::editor {
namespace {

/// A no-break space stands for the space at which a line is wrapped.
constexpr std::string_view soft_space = "\xC2\xA0";

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_name_character(char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

bool starts_name(std::string_view text, std::size_t at) {
    return !is_digit(text[at]) && (at == 0 || (text[at - 1] != '.' && text[at - 1] != '#'));
}

void add_keys(const JsonValue* map, std::string_view help, std::vector<Completion>& terms) {
    if (map == nullptr) return;
    for (const JsonValue& entry : map->children) terms.push_back({entry.key, help});
}

} // namespace

std::vector<NameInText> names_in(std::string_view expression) {
    std::vector<NameInText> names;
    bool after_sample = false;
    for (std::size_t at = 0; at < expression.size(); ++at) {
        std::size_t end = at;
        while (end < expression.size() && is_name_character(expression[end])) ++end;
        if (end == at) continue;
        const std::string_view name = expression.substr(at, end - at);
        const std::size_t next = expression.find_first_not_of(" \t\r\n", end);
        const bool is_call = next != std::string_view::npos && expression[next] == '(';
        if (starts_name(expression, at) && !is_call) names.push_back({at, name, after_sample});
        after_sample = is_call && name == "sample";
        at = end;
    }
    return names;
}

std::string Completion::text() const {
    const std::size_t open = usage.find('(');
    if (open == std::string::npos) return usage;
    return usage.substr(0, open + (usage[open + 1] == ')' ? 2 : 1));
}

std::vector<Completion> terms_at(const EffectText& text, std::string_view path) {
    std::vector<Completion> terms;
    add_keys(text.root().find("parameters"), "A parameter of the effect", terms);
    add_keys(text.root().find(emitter_of(path) + ".start.attributes"),
             "An attribute of this emitter", terms);
    std::vector<ExpressionTerm> built_in = expression_terms();
    if (const std::size_t at = path.find(".material."); at != std::string_view::npos) {
        const std::string material = std::string(path.substr(0, at)) + ".material";
        add_keys(text.root().find(material + ".variables"), "A variable of this material", terms);
        add_keys(text.root().find(material + ".textures"), "A texture, for sample", terms);
        const std::vector<ExpressionTerm> of_pixels = pixel_terms();
        built_in.insert(built_in.begin(), of_pixels.begin(), of_pixels.end());
    }
    const bool in_start = lies_within(path, emitter_of(path) + ".start");
    for (const auto& [usage, help] : built_in) {
        if (in_start || !help.starts_with("In `start`:"))
            terms.push_back({std::string(usage), help});
    }
    return terms;
}

std::string_view name_before(std::string_view expression, std::size_t cursor) {
    cursor = std::min(cursor, expression.size());
    std::size_t begin = cursor;
    while (begin > 0 && is_name_character(expression[begin - 1])) --begin;
    const bool is_inside = cursor < expression.size() && is_name_character(expression[cursor]);
    if (begin == cursor || is_inside || !starts_name(expression, begin)) return {};
    return expression.substr(begin, cursor - begin);
}

std::vector<Completion> completions_of(std::vector<Completion> terms, std::string_view start) {
    if (start.empty() || std::ranges::count(terms, start, &Completion::usage) > 0) return {};
    std::erase_if(terms, [&](const Completion& term) { return !term.usage.starts_with(start); });
    return terms;
}

std::string wrapped(std::string_view expression, std::size_t columns) {
    std::string shown;
    std::size_t column = 0;
    for (std::size_t at = 0; at < expression.size(); ++at) {
        const std::size_t word =
            std::min(expression.find_first_of(" \n", at + 1), expression.size()) - at;
        const bool breaks = expression[at] == ' ' && column > 0 && column + word > columns;
        shown += breaks ? std::string(soft_space) + '\n' : std::string(1, expression[at]);
        column = shown.back() == '\n' ? 0 : column + 1;
    }
    return shown;
}

std::string unwrapped(std::string_view shown) {
    std::string expression(shown);
    for (std::size_t at = 0; (at = expression.find(soft_space, at)) != std::string::npos;) {
        const bool has_break = expression[at + soft_space.size()] == '\n';
        expression.replace(at, soft_space.size() + (has_break ? 1 : 0), " ");
    }
    return expression;
}

} // namespace motes::editor
