#pragma once

#include "commands.hpp"
#include "play/file_watch.hpp"

#include <motes/compiled_effect.hpp>
#include <motes/result.hpp>

#include <span>
#include <string>
#include <vector>

namespace motes::cli {

/// One of the effects that the window can show. If it is a file, it follows the file's changes.
class Entry {
public:
    /// Opens an EFFECT argument.
    static Result<Entry> open(const std::string& argument, const ImageFolders& images);

    /// Opens a preset, even if a file has its name.
    static Result<Entry> open_preset(const std::string& name);

    /// Call a few times a second. Loads the file again if it or a texture has been saved, and
    /// returns true if that gave a new version.
    bool refresh();

    /// Returns false, and does nothing, if the effect has no parameter that can take the value.
    bool set_parameter(const NamedValue& parameter);

    /// Each of the effect's parameters, with the value that was set or else its own.
    [[nodiscard]] std::vector<NamedValue> parameters() const;

    /// The preset's name, or the file's without its folder.
    [[nodiscard]] const std::string& name() const { return name_; }

    /// The last version that loaded.
    [[nodiscard]] const CompiledEffect& effect() const { return effect_; }

    /// Why the file as it is now does not load. Empty if it does.
    [[nodiscard]] const std::string& error() const { return error_; }

private:
    Entry(std::string argument, CompiledEffect effect, FileWatch watch);

    void adopt(CompiledEffect effect);

    std::string argument_;
    ImageFolders images_;
    std::string name_;
    CompiledEffect effect_;
    FileWatch watch_;
    std::vector<NamedValue> overrides_;
    std::string error_;
    unsigned polls_ = 0;
};

/// All the files that these effects read.
[[nodiscard]] std::vector<std::filesystem::path> inputs_of(std::span<const Entry> entries);

} // namespace motes::cli
