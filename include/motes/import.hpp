#pragma once

#include <motes/compiled_effect.hpp>
#include <motes/file.hpp>
#include <motes/result.hpp>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

// The library motes::import.
namespace motes {

/// An effect that was loaded from any format, and what was lost on the way.
struct Imported {
    /// An ordinary effect. `source()` gives it as data, to change or to save.
    CompiledEffect effect;
    /// "motes", "cocos", "starling", "libgdx", "pixi", "godot" or "unity".
    std::string format{};
    std::vector<Error> warnings{}; ///< What was changed, or found elsewhere, each with its place.
};

/// How another tool's effect is converted. Only `reader` applies to motes' own files.
struct ImportOptions {
    /// World units for each of the file's units, which are pixels in 2D. The scale is from 0.0001
    /// to 10,000, and multiplies every length, speed and acceleration.
    double scale = 1;
    /// Image files, or "builtin:NAME", that stand in where an effect has no image that can be used.
    /// A PixiJS config that names none takes them all; any other gap takes the first. A file that
    /// does not decode is an error.
    std::vector<std::string> textures{};
    /// Plays a .pex that has `yCoordFlipped` = 1 with +y up, as its editor does. Starling plays
    /// such a file upside down.
    bool flip_y = false;
    /// Where to look for the effect's images, before its own folder and those near it. A path that
    /// is not a folder is an error.
    std::vector<std::filesystem::path> image_folders{};
    /// If set, every file comes from this reader, and none from the disk. The effect's textures are
    /// then paths for the reader too.
    FileReader reader{};
    /// The paths that `reader` has. Without this list nothing is searched for, and so a Unity
    /// prefab finds none of its materials.
    std::vector<std::string> files{};
};

/// Loads an effect file of any format that motes reads, told by its content, and checks that its
/// textures decode. A 2D effect from another tool keeps pixels as its units, with +y up and its
/// emitter at the origin. An archive, which is a .unitypackage, gives its first effect; a path that
/// goes on into it, as into a folder, names any other.
Result<Imported> import_effect(const std::filesystem::path& file,
                               const ImportOptions& options = {});

/// True if the file's content is that of another tool's effect, even a damaged one. False for
/// motes' own files, for images and sprite sheets, and for a file that cannot be read.
[[nodiscard]] bool is_foreign_effect(const std::filesystem::path& file);

/// Imports many effects, in a time that is in proportion to their size. It lists a folder, indexes
/// a project and unpacks an archive only once, and so does not see later changes to them. One
/// thread may use it at a time.
class Importer {
public:
    explicit Importer(ImportOptions options = {});
    Importer(Importer&& other) noexcept;
    Importer& operator=(Importer&& other) noexcept;
    ~Importer();

    /// Loads an effect file of any format that motes reads, with this importer's options. A
    /// .unitypackage gives its first effect; a path that goes on into it names any other.
    Result<Imported> import_effect(const std::filesystem::path& file);

    /// True if the file's content is that of another tool's effect, even a damaged one.
    [[nodiscard]] bool is_foreign_effect(const std::filesystem::path& file);

    /// True if the file is an archive of a project's files.
    [[nodiscard]] bool is_archive(const std::filesystem::path& file) const;

    /// A path for `import_effect` to each effect in an archive, in order of name.
    Result<std::vector<std::filesystem::path>>
    effects_in_archive(const std::filesystem::path& archive);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Writes the effect to a file, and puts each texture that is drawn, embedded or not, and each
/// embedded OBJ mesh, in a file in the same folder. No image is replaced: one that is there already
/// is used if it has the same bytes, and otherwise the new one takes another name. `file` may be
/// the effect's own file, but no other of its `input_files`. On failure, nothing new is left.
Status save_with_textures(const Effect& effect, const std::filesystem::path& file);

} // namespace motes
