#include "core/effect/asset.hpp"
#include "core/effect/utf8.hpp"
#include "files/mesh/mesh_files.hpp"

#include <motes/input_files.hpp>
#include <motes/mesh_file.hpp>

#include <set>

namespace motes {
namespace {

using FilePaths = std::set<std::filesystem::path>;

void add_files_of_mesh(const std::filesystem::path& file, FilePaths& files) {
    // A reader's paths are normalised as text, which is right only from a folder with no links.
    const std::string source =
        detail::to_utf8(detail::resolved_folder(file.parent_path()) / file.filename());
    const FileReader recorder = [&](std::string_view path) {
        files.insert(detail::path_from_utf8(path));
        return detail::read_ordinary_file(path);
    };
    (void)load_mesh_from(recorder, source);
    const Result<ModelData> model = load_model(source);
    if (!model) return;
    for (const ModelData::Part& part : model->parts) {
        if (!part.texture.empty()) files.insert(detail::path_from_utf8(part.texture));
    }
}

} // namespace

std::vector<std::filesystem::path> input_files(const Effect& effect) {
    FilePaths files(effect.origin.imported.begin(), effect.origin.imported.end());
    if (!effect.origin.file.empty()) files.insert(effect.origin.file);
    FilePaths meshes;
    detail::for_each_asset_file(effect, [&](const std::string& name, bool is_mesh) {
        const auto file = detail::path_from_utf8(asset_source(name, effect.folder));
        files.insert(file);
        if (is_mesh) meshes.insert(file);
    });
    for (const std::filesystem::path& mesh : meshes) add_files_of_mesh(mesh, files);
    return {files.begin(), files.end()};
}

} // namespace motes
