#include "commands.hpp"
#include "console.hpp"

#include <motes/presets.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace motes::cli {

int run_list() {
    std::size_t width = 0;
    for (const Preset& preset : presets()) width = std::max(width, preset.name.size());
    for (const Preset& preset : presets()) {
        const auto effect = load_preset(preset.name);
        if (!effect) return fail(effect.error());
        print(fmt::format("{:{}}  {}\n", preset.name, width, effect->source().description));
    }
    return exit_success;
}

} // namespace motes::cli
