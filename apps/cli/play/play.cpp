#include "argument_path.hpp"
#include "backend.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "effect_argument.hpp"
#include "play/main_loop.hpp"

#include <motes/file.hpp>
#include <motes/presets.hpp>

namespace motes::cli {
namespace {

constexpr std::string_view first_of_gallery = "fire";

std::vector<std::string> gallery() {
    std::vector<std::string> names;
    names.reserve(presets().size());
    for (const Preset& preset : presets()) names.emplace_back(preset.name);
    return names;
}

Result<std::vector<Entry>> open_entries(const std::vector<std::string>& arguments,
                                        const ImageFolders& images) {
    std::vector<Entry> entries;
    for (const std::string& argument : arguments.empty() ? gallery() : arguments) {
        auto entry =
            arguments.empty() ? Entry::open_preset(argument) : Entry::open(argument, images);
        if (!entry) return entry.error();
        entries.push_back(std::move(*entry));
    }
    if (entries.empty()) return Error{"this build has no presets; name an effect file"};
    return entries;
}

/// Each value goes to the effects that can take it, and at least one must.
Status set_parameters(std::vector<Entry>& entries, const std::vector<NamedValue>& parameters) {
    for (const NamedValue& parameter : parameters) {
        bool taken = false;
        for (Entry& entry : entries) taken = entry.set_parameter(parameter) || taken;
        if (!taken) return check_parameters(entries.front().effect(), {&parameter, 1});
    }
    return {};
}

} // namespace

int run_play(const PlayCommand& command) {
    auto entries = open_entries(command.effects, command.images);
    if (!entries) return fail(entries.error());
    if (const Status set = set_parameters(*entries, command.parameters); !set) {
        return fail(set.error(), exit_wrong_call);
    }
    if (const Status free = FileSet(inputs_of(*entries)).check(argument_path(command.screenshot));
        !free)
        return fail(free.error());
    const auto window = Window::open(command.size);
    if (!window) return fail(window.error());

    Player player(std::move(*entries), command.seed, (*window)->size(),
                  open_backend(command.backend));
    for (std::ptrdiff_t i = 0; command.effects.empty() && i < std::ssize(player.entries()); ++i) {
        if (player.entries()[i].name() == first_of_gallery) player.select(i);
    }
    const Status shown = run_main_loop(command, player, **window);
    return shown ? exit_success : fail(shown.error());
}

} // namespace motes::cli
