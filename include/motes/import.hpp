#pragma once

#include <motes/compiled_effect.hpp>
#include <motes/result.hpp>

#include <filesystem>
#include <string>
#include <vector>

// The library motes::import.
namespace motes {

struct Imported {
    /// An ordinary effect. `source()` gives it as data, to change or to save.
    CompiledEffect effect;
    std::string format{};          ///< "motes", "cocos", "starling", "libgdx" or "pixi".
    std::vector<Error> warnings{}; ///< What was changed, or found elsewhere, each with its place.
};

/// How another tool's effect is converted. None of it applies to motes' own files.
struct ImportOptions {
    /// World units for each pixel, from 0.0001 to 10,000. It multiplies every length, speed and
    /// acceleration.
    double scale = 1;
    /// Image files, or "builtin:NAME", that stand in where an effect has no image that can be
    /// used. A PixiJS config that names none takes them all; any other gap takes the first. One
    /// that does not decode is an error.
    std::vector<std::string> textures{};
    /// Plays a .pex that has `yCoordFlipped` = 1 with +y up, as its editor does. Starling plays
    /// such a file upside down.
    bool flip_y = false;
    /// Where to look for the effect's images, before its own folder and those near it. One that is
    /// not a folder is an error.
    std::vector<std::filesystem::path> image_folders{};
};

/// Loads an effect file of any format that motes reads, told by its content, and checks that its
/// textures decode. A 2D effect from another tool keeps pixels as its units, with +y up and its
/// emitter at the origin.
Result<Imported> import_effect(const std::filesystem::path& file,
                               const ImportOptions& options = {});

/// True if the file's content is that of another tool's effect, even a damaged one. False for
/// motes' own files, for images and sprite sheets, and for a file that cannot be read.
[[nodiscard]] bool is_foreign_effect(const std::filesystem::path& file);

/// Like `save_effect`, but puts each texture that is drawn, embedded or not, in a file in the same
/// folder. No image is replaced: one that is there already is used if it has the same bytes, and
/// otherwise the new one takes another name. Of the effect's `input_files`, `file` may be only its
/// own effect file. On failure, nothing new is left.
Status save_with_textures(const Effect& effect, const std::filesystem::path& file);

} // namespace motes
