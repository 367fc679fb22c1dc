#include "argument_path.hpp"
#include "commands.hpp"
#include "console.hpp"

#include <motes/file.hpp>
#include <motes/presets.hpp>

#include <algorithm>
#include <filesystem>
#include <system_error>

namespace motes::cli {

int run_new(const NewCommand& command) {
    const auto preset = std::ranges::find(presets(), command.preset, &Preset::name);
    if (preset == presets().end()) return fail(load_preset(command.preset).error());

    std::error_code ignored;
    const bool exists = std::filesystem::exists(
        std::filesystem::symlink_status(argument_path(command.output), ignored));
    if (exists && !command.force)
        return fail({"exists already; choose another name, or pass --force", command.output});

    const Status written = write_file(argument_path(command.output), preset->text);
    return written ? exit_success : fail(written.error());
}

} // namespace motes::cli
