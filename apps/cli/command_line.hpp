#pragma once

#include "argument_path.hpp"
#include "flag_values.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <cmath>
#include <functional>

// How a command and its flags are declared. CLI11 is slow to compile, so of the sources only
// main.cpp includes this.
namespace motes::cli {

/// Runs the command that the call named, once all of the call has been read.
using Action = std::function<int()>;

inline constexpr const char* effect_help = "An effect file of any format, or a preset's name";

/// Adds a command that runs `run` on the options that are returned.
template <class Command>
std::pair<CLI::App&, Command&> add_command(CLI::App& app, Action& action, const char* name,
                                           const char* help, int (*run)(const Command&)) {
    CLI::App* sub = app.add_subcommand(name, help);
    const auto command = std::make_shared<Command>();
    sub->callback([&action, command, run] { action = [command, run] { return run(*command); }; });
    return {*sub, *command};
}

template <class T>
T value_or_throw(const char* flag, Result<T> result) {
    if (!result) throw CLI::ValidationError(flag, result.error().message);
    return *std::move(result);
}

/// Adds a flag whose text `read` turns into the value of `target`.
template <class T, class Read>
void add_flag(CLI::App& app, const char* flag, const char* placeholder, T& target, const Read& read,
              const char* help) {
    const auto store = [flag, &target,
                        read = std::decay_t<Read>(read)](const CLI::results_t& texts) {
        target = value_or_throw(flag, read(texts.back()));
        return true;
    };
    app.add_option(flag, CLI::callback_t(store), help)->option_text(placeholder);
}

inline auto number(double min, double max) {
    return [=](std::string_view text) { return read_number(text, min, max); };
}

/// A `number` for a target of another type.
template <class Number>
auto number_as(double min, double max) {
    return [=](std::string_view text) -> Result<Number> {
        if constexpr (std::is_integral_v<Number>) {
            const auto read = read_whole_number(text, std::llround(min), std::llround(max));
            return read ? Result<Number>(static_cast<Number>(*read)) : read.error();
        } else {
            const auto read = read_number(text, min, max);
            return read ? Result<Number>(static_cast<Number>(*read)) : read.error();
        }
    };
}

inline auto whole_number(std::uint64_t min, std::uint64_t max) {
    return [=](std::string_view text) { return read_whole_number(text, min, max); };
}

inline auto word(std::vector<std::string_view> words) {
    return [words = std::move(words)](std::string_view text) { return read_word(text, words); };
}

/// A `word` that stands for the value whose number is its index.
template <class Choice>
auto one_of(std::vector<std::string_view> words) {
    return [words = std::move(words)](std::string_view text) -> Result<Choice> {
        const auto chosen = read_word(text, words);
        if (!chosen) return chosen.error();
        return static_cast<Choice>(std::ranges::find(words, *chosen) - words.begin());
    };
}

inline void add_images_flag(CLI::App& app, std::vector<std::filesystem::path>& folders) {
    const auto store = [&folders](const CLI::results_t& texts) {
        folders.clear();
        for (const std::string& text : texts) folders.push_back(argument_path(text));
        return true;
    };
    app.add_option("--images", CLI::callback_t(store),
                   "Where to look first for the images of another tool's effect. May be repeated")
        ->check(CLI::ExistingDirectory)
        ->option_text("FOLDER")
        ->take_all();
}

inline void add_instance_flags(CLI::App& app, std::uint64_t& seed,
                               std::vector<NamedValue>& parameters) {
    add_flag(app, "--seed", "N", seed, read_seed, "The random seed (default 1)");
    const auto store = [&parameters](const CLI::results_t& texts) {
        for (const std::string& text : texts) {
            NamedValue given = value_or_throw("--set", read_parameter(text));
            std::erase_if(parameters, [&](const auto& old) { return old.name == given.name; });
            parameters.push_back(std::move(given));
        }
        return true;
    };
    app.add_option("--set", CLI::callback_t(store),
                   "Sets a parameter: heat=2, wind=1,0,0 or tint=#ff8800. May be repeated")
        ->option_text("NAME=VALUE")
        ->take_all();
}

} // namespace motes::cli
