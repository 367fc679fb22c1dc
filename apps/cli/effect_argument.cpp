#include "effect_argument.hpp"

#include "argument_path.hpp"
#include "console.hpp"

#include <motes/import.hpp>
#include <motes/presets.hpp>

#include <filesystem>
#include <system_error>
#include <utility>

namespace motes::cli {

bool names_file(const std::string& argument) {
    if (argument.find_first_of("./\\") != std::string::npos) return true;
    // A folder that happens to be called "fire" does not hide the preset.
    std::error_code ignored;
    const auto status = std::filesystem::status(argument_path(argument), ignored);
    return std::filesystem::exists(status) && !std::filesystem::is_directory(status);
}

Result<CompiledEffect> open_effect(const std::string& argument, const ImageFolders& images) {
    if (!names_file(argument)) return load_preset(argument);
    auto imported = import_effect(argument_path(argument), {.image_folders = images});
    if (!imported) return imported.error();
    for (const Error& warning : imported->warnings) warn(warning);
    for (Error warning : imported->effect.warnings()) {
        warning.file = argument;
        warn(std::move(warning));
    }
    return std::move(imported->effect);
}

Status check_parameters(const CompiledEffect& effect, std::span<const NamedValue> parameters) {
    for (const NamedValue& parameter : parameters) {
        const Status status = effect.check_parameter(parameter.name, parameter.value);
        if (!status) return Error{"--set: " + status.error().message};
    }
    return {};
}

Result<bake::Take> take_for(const CompiledEffect& effect, const TakeFlags& flags) {
    if (const Status known = check_parameters(effect, flags.parameters); !known)
        return known.error();
    bake::Take take{effect,
                    {.seed = flags.seed, .parameters = flags.parameters, .backend = flags.backend}};
    if (flags.velocity) {
        take.motion.velocity = *flags.velocity;
    } else if (bake::needs_motion(effect.expanded())) {
        take.motion = bake::looping_motion(take);
    }
    return take;
}

Error in_effect(Error error, const std::string& argument) {
    if (error.file.empty() && !error.field.empty()) error.file = argument;
    return error;
}

} // namespace motes::cli
