// The presets' texts are in JavaScript, so that a game with effects of its own need not fetch them.
#include "core.h"

#include "core/c/boundary.hpp"
#include "core/compile/expand.hpp"
#include "core/effect/suggest.hpp"
#include "core/snapshot/released_presets.hpp"

#include <motes/effect_file.hpp>
#include <motes/presets.hpp>

#include <algorithm>
#include <vector>

namespace motes {
namespace {

std::vector<Preset> added;
std::vector<detail::ReleasedPreset> added_released;

} // namespace

std::span<const Preset> presets() {
    return added;
}

Result<CompiledEffect> load_preset(std::string_view name) {
    if (const Preset* preset = detail::find_preset(name))
        return read_effect(preset->text, {.file = std::string(name)});
    if (added.empty()) return Error{"there are no presets, as the option 'presets' is false"};
    std::vector<std::string_view> names;
    for (const Preset& preset : added) names.push_back(preset.name);
    return Error{detail::unknown_name("preset", name, names)};
}

const detail::ReleasedPreset* detail::find_released_preset(std::uint64_t fingerprint) {
    const auto found = std::ranges::find(added_released, fingerprint, &ReleasedPreset::fingerprint);
    return found != added_released.end() ? &*found : nullptr;
}

extern "C" {

motes_status motes_web_add_preset(const char* name, const char* text) {
    return detail::c::guard([&] { added.push_back({name, text}); });
}

motes_status motes_web_add_released_preset(const char* name, const char* text,
                                           uint64_t fingerprint) {
    return detail::c::guard([&] { added_released.push_back({fingerprint, name, text}); });
}

} // extern "C"

} // namespace motes
