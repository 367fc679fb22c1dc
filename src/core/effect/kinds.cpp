#include "core/effect/kinds.hpp"

#include "core/effect/suggest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace motes::detail {
namespace {

template <class Named>
const Named* find_named(std::span<const Named* const> list, std::string_view name) {
    const auto found = std::ranges::find(list, name, &Named::name);
    return found == list.end() ? nullptr : *found;
}

template <class Named>
std::vector<std::string_view> names_of(std::span<const Named* const> list) {
    std::vector<std::string_view> names;
    for (const Named* each : list) names.push_back(each->name);
    return names;
}

} // namespace

const Kind* Family::find(std::string_view type) const {
    return find_named(kinds, type);
}

Fault Family::unknown(std::string_view type) const {
    return {.field = "type", .message = unknown_name(noun, type, names_of(kinds))};
}

const Field* find_setting(const Kind& kind, std::string_view name) {
    return find_named(kind.fields, name);
}

Fault Family::unknown_setting(const Kind& kind, std::string_view name) const {
    std::vector<std::string_view> known = names_of(kind.fields);
    if (common != nullptr) known.push_back(common->name);
    return {.field = std::string(name),
            .message = unknown_name(fmt::format("{} field", kind.name), name, known),
            .in_name = true};
}

} // namespace motes::detail
