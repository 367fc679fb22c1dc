#include "model/emitter_colors.hpp"

#include <motes/value.hpp>

#include <algorithm>
#include <array>
#include <set>

namespace motes::editor {
namespace {

constexpr std::array shade_names{"#ffb054", "#60b4ff", "#84d678", "#f07696", "#b894ff",
                                 "#54d6cc", "#e8dc68", "#ff8060", "#c8ccd6", "#8098ff"};

} // namespace

void EmitterColors::follow(const std::vector<std::string>& names) {
    if (names == names_) return;
    for (std::size_t i = 0; names.size() == names_.size() && i < names.size(); ++i) {
        const bool is_renamed =
            std::ranges::count(names, names_[i]) == 0 && std::ranges::count(names_, names[i]) == 0;
        if (is_renamed) shades_[names[i]] = shades_[names_[i]];
    }
    names_ = names;
    std::array<int, shade_names.size()> uses{};
    for (const std::string& name : names) {
        if (const auto known = shades_.find(name); known != shades_.end()) ++uses[known->second];
    }
    // By name, so that a file has the same colours in whatever order it is saved.
    for (const std::string& name : std::set(names.begin(), names.end())) {
        auto* const rarest = &*std::ranges::min_element(uses);
        if (shades_.emplace(name, rarest - uses.data()).second) ++*rarest;
    }
}

Color EmitterColors::of(const std::string& name) const {
    const auto found = shades_.find(name);
    return *parse_color(shade_names[found != shades_.end() ? found->second : 0]);
}

} // namespace motes::editor
