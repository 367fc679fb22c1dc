#include "model/field_view.hpp"

#include "model/values.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::editor {
namespace {

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

/// A default such as "vec2(1, 1)" as the constant that it is.
JsonValue as_constant(const JsonValue& value) {
    if (!value.text.starts_with("vec") || !value.text.ends_with(')')) return value;
    const auto parts = EffectText::parse("[" + value.text.substr(5, value.text.size() - 6) + "]");
    return parts && is_plain(parts->root()) ? parts->root() : value;
}

} // namespace

std::string caption_of(std::string_view name) {
    std::string caption(name);
    std::ranges::replace(caption, '_', ' ');
    if (!caption.empty() && caption[0] >= 'a' && caption[0] <= 'z') caption[0] -= 'a' - 'A';
    return caption;
}

std::string title_of(std::string_view name) {
    return caption_of(name == "update" ? "modules" : name == "on" ? "children" : name);
}

std::string describe_path(const EffectText& text, std::string_view path) {
    std::string words;
    for (std::string at(path); at.size() > emitter_of(path).size(); at = parent_of(at)) {
        std::string step = title_of(at.substr(at.find_last_of('.') + 1));
        if (const FieldInfo* field = field_at(text, at); at.ends_with(']')) {
            const std::size_t index = std::stoul(at.substr(at.rfind('[') + 1));
            step = field == nullptr || field->kind == FieldInfo::Kind::value
                       ? std::string(1, "xyzw"[index % 4])
                   : field->kind == FieldInfo::Kind::typed
                       ? caption_of(type_of(text.root().find(at), *field))
                       : std::to_string(index + 1);
        } else if (field != nullptr && field->kind == FieldInfo::Kind::list && !words.empty() &&
                   field->fields[0].kind == FieldInfo::Kind::typed) {
            continue;
        }
        words = words.empty() ? step : fmt::format("{} / {}", step, words);
    }
    return words;
}

bool matches(std::string_view text, std::string_view query) {
    const std::string whole = lower_case(text);
    for (std::size_t at = 0; at < query.size();) {
        const std::size_t end = std::min(query.find(' ', at), query.size());
        if (whole.find(lower_case(query.substr(at, end - at))) == std::string::npos) return false;
        at = end + 1;
    }
    return true;
}

FieldView::FieldView(const Document& document, std::optional<std::size_t> emitter,
                     std::string search)
    : text_(document.text()), search_(std::move(search)) {
    if (!emitter) return;
    for (FieldState& state : field_states(document.effect(), *emitter))
        states_.emplace(std::string(state.path), std::move(state));
}

std::optional<JsonValue> FieldView::initial(const std::string& path, const FieldInfo& field) const {
    const auto state = states_.find(path);
    if (state != states_.end() && state->second.initial) return state->second.initial;
    return field.initial ? std::optional(as_constant(*field.initial)) : std::nullopt;
}

std::string_view FieldView::needs(const std::string& path) const {
    const auto state = states_.find(path);
    return state != states_.end() ? state->second.needs : std::string_view();
}

bool FieldView::shows(const std::string& path, const FieldInfo& field) const {
    using Kind = FieldInfo::Kind;
    if (search_.empty()) return needs(path).empty() || given(path) != nullptr;
    const std::string_view local = std::string_view(path).substr(emitter_of(path).size());
    if (matches(fmt::format("{} {} {}", local, describe_path(text_, path), field.group), search_))
        return true;
    const FieldInfo* section =
        field.kind == Kind::typed ? field.find(type_of(given(path), field)) : &field;
    if (section == nullptr) return false;
    for (std::size_t i = 0; i < elements_of(text_, path).size(); ++i) {
        const bool is_named = field.kind == Kind::map;
        if ((is_named || field.kind == Kind::list) &&
            shows(is_named ? member_path(path, elements_of(text_, path)[i].key)
                           : element_path(path, i),
                  field.fields[0]))
            return true;
    }
    return section->kind == Kind::section &&
           std::ranges::any_of(section->fields, [&](const FieldInfo& member) {
               return shows(member_path(path, member.name), member);
           });
}

std::vector<FieldView::Group> FieldView::groups(const std::string& path,
                                                const FieldInfo& section) const {
    std::vector<Group> found(1);
    for (const FieldInfo& field : section.fields) {
        const std::string member = member_path(path, field.name);
        if (!shows(member, field)) continue;
        auto group = std::ranges::find(found, field.group, &Group::name);
        if (group == found.end()) group = found.insert(group, {field.group});
        group->fields.push_back(&field);
        group->given += given(member) != nullptr ? 1 : 0;
    }
    return found;
}

} // namespace motes::editor
