#include "core/effect/suggest.hpp"

#include <motes/effect_file.hpp>
#include <motes/presets.hpp>

#include <array>
#include <string>
#include <vector>

namespace motes {
namespace {

// Defines `embedded`, from the files of effects/.
#include "embedded_presets.inc"

} // namespace

std::span<const Preset> presets() {
    return embedded;
}

Result<CompiledEffect> load_preset(std::string_view name) {
    std::vector<std::string_view> names;
    for (const Preset& preset : presets()) {
        if (preset.name == name) return read_effect(preset.text, {.file = std::string(name)});
        names.push_back(preset.name);
    }
    return Error{detail::unknown_name("preset", name, names)};
}

} // namespace motes
