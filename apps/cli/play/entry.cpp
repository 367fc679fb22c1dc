#include "play/entry.hpp"

#include "argument_path.hpp"
#include "console.hpp"
#include "effect_argument.hpp"

#include <motes/input_files.hpp>
#include <motes/presets.hpp>

#include <algorithm>

namespace motes::cli {
namespace {

constexpr unsigned polls_between_retries = 10;

/// Unset if there is none of that name.
Value value_named(const std::vector<NamedValue>& values, const std::string& name) {
    const auto found = std::ranges::find(values, name, &NamedValue::name);
    return found != values.end() ? found->value : Value{};
}

void watch_inputs(const Effect& effect, FileWatch& watch) {
    for (const std::filesystem::path& file : input_files(effect)) watch.add(file);
}

} // namespace

Result<Entry> Entry::open(const std::string& argument, const ImageFolders& images) {
    // The watch starts first, so that a save during the load is not missed.
    FileWatch watch;
    if (names_file(argument)) watch.add(argument_path(argument));
    auto effect = open_effect(argument, images);
    if (!effect) return effect.error();
    watch_inputs(effect->expanded(), watch);
    Entry entry(argument, std::move(*effect), std::move(watch));
    entry.images_ = images;
    return entry;
}

Result<Entry> Entry::open_preset(const std::string& name) {
    auto effect = load_preset(name);
    if (!effect) return effect.error();
    return Entry(name, std::move(*effect), {});
}

Entry::Entry(std::string argument, CompiledEffect effect, FileWatch watch)
    : argument_(std::move(argument)),
      name_(printable(argument_path(argument_).filename().string())), effect_(std::move(effect)),
      watch_(std::move(watch)) {}

bool Entry::refresh() {
    // A failed load may wait for a texture that is not watched yet, so it is tried again.
    const bool retry = !error_.empty() && ++polls_ % polls_between_retries == 0;
    if (!watch_.settled_after_change() && !retry) return false;

    watch_ = {};
    watch_.add(argument_path(argument_));
    auto effect = open_effect(argument_, images_);
    if (effect) {
        adopt(std::move(*effect));
    } else if (std::string error = printable(effect.error().text()); error != error_) {
        fail(effect.error());
        error_ = std::move(error);
    }
    watch_inputs(effect_.expanded(), watch_);
    return error_.empty();
}

void Entry::adopt(CompiledEffect effect) {
    // An edit of a parameter in the file is later than its slider's value, and so wins.
    std::erase_if(overrides_, [&](const NamedValue& set) {
        return value_named(effect.source().parameters, set.name) !=
               value_named(effect_.source().parameters, set.name);
    });
    effect_ = std::move(effect);
    error_.clear();
}

bool Entry::set_parameter(const NamedValue& parameter) {
    if (!effect_.check_parameter(parameter.name, parameter.value)) return false;
    std::erase_if(overrides_, [&](const NamedValue& set) { return set.name == parameter.name; });
    overrides_.push_back(parameter);
    return true;
}

std::vector<NamedValue> Entry::parameters() const {
    std::vector<NamedValue> parameters = effect_.source().parameters;
    for (NamedValue& parameter : parameters) {
        if (Value set = value_named(overrides_, parameter.name); set.is_set()) {
            parameter.value = std::move(set);
        }
    }
    return parameters;
}

std::vector<std::filesystem::path> inputs_of(std::span<const Entry> entries) {
    std::vector<std::filesystem::path> files;
    for (const Entry& entry : entries)
        std::ranges::copy(input_files(entry.effect().expanded()), std::back_inserter(files));
    return files;
}

} // namespace motes::cli
