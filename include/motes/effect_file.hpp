#pragma once

#include <motes/compiled_effect.hpp>
#include <motes/effect.hpp>
#include <motes/file.hpp>
#include <motes/result.hpp>

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace motes {

/// The latest version of the effect file: the one that is written. All earlier ones are read.
inline constexpr int format_version = 1;

/// Where an effect's text came from, and how the files that it names are found.
struct ReadOptions {
    /// The file that the text came from. Errors name it, and relative paths start from its folder.
    std::filesystem::path file{};
    /// Asked once about each texture that is not built in, with its `Texture::source`. An error
    /// refuses the effect, at the place that names the texture. If empty, none is checked.
    std::function<Status(const std::string& source)> check_texture{};
    /// Asked once about each mesh that is drawn and is not built in, with its `MeshName::source`.
    /// An error refuses the effect, at the place that names the mesh. If empty, none is checked.
    std::function<Status(const std::string& source)> check_mesh{};
    Loaders loaders{};
};

/// Reads, validates and compiles the text of an effect file. `source()` of the result is the
/// effect as plain data. An error gives the line and the column.
Result<CompiledEffect> read_effect(std::string_view text, const ReadOptions& options = {});

/// Reads, validates and compiles an effect file. An error gives the line and the column. A texture
/// or a mesh file that does not exist is an error.
Result<CompiledEffect> load_effect(const std::filesystem::path& file, const Loaders& loaders = {});

/// Reads, validates and compiles an effect file that the game's reader gives. Textures and meshes
/// that are only drawn are not looked for.
Result<CompiledEffect> load_effect_from(const FileReader& reader, std::string_view path,
                                        const Loaders& loaders = {});

/// The text of an effect file, with defaults left out. Reading it gives an equal effect.
/// Fails if the effect is not valid.
Result<std::string> write_effect(const Effect& effect);

/// Writes the effect to a file, with paths that lead from there to the same images and meshes. On
/// failure an existing file is left as it was. The call refuses to replace one of those images or
/// meshes, or a file that the effect was imported from.
Status save_effect(const Effect& effect, const std::filesystem::path& file);

/// The JSON Schema of the effect file.
[[nodiscard]] std::string effect_schema();

/// The reference of the effect file, as Markdown.
[[nodiscard]] std::string effect_reference();

} // namespace motes
