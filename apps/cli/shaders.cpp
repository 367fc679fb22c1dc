#include "argument_path.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "effect_argument.hpp"

#include <motes/file.hpp>
#include <motes/input_files.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <system_error>

namespace motes::cli {
namespace {

/// All of them or none.
Status write_shader_files(std::span<const ShaderFile> files, const std::string& folder,
                          std::vector<std::filesystem::path> inputs) {
    std::error_code error;
    std::filesystem::create_directories(argument_path(folder), error);
    if (error) return Error{"cannot make this folder: " + error.message(), folder};
    FileSet set(std::move(inputs));
    for (const auto& [name, bytes] : files) {
        Status added = set.add(argument_path(folder) / argument_path(name), bytes);
        if (!added) return added;
    }
    return set.commit();
}

} // namespace

int run_shaders(const ShadersCommand& command) {
    if (command.output.empty()) return fail({"--output: name a folder"}, exit_wrong_call);
    std::vector<CompiledEffect> effects;
    std::vector<std::filesystem::path> inputs;
    for (const std::string& argument : command.effects) {
        const Result<CompiledEffect> effect = open_effect(argument, command.images);
        if (!effect) return fail(effect.error());
        effects.push_back(*effect);
        std::ranges::move(input_files(effect->expanded()), std::back_inserter(inputs));
    }
    const auto files = export_shaders(effects, command.language, command.filter);
    if (!files) return fail(files.error());
    const Status written = write_shader_files(*files, command.output, std::move(inputs));
    if (!written) return fail(written.error());

    for (const ShaderFile& file : *files) {
        if (file.name.ends_with(".json"))
            print(printable(fmt::format("{}/{}", command.output, file.name)) + '\n');
    }
    return exit_success;
}

} // namespace motes::cli
