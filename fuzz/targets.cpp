#include "targets.hpp"

#include <motes/file.hpp>

#include <set>
#include <sstream>
#include <stdexcept>

namespace motes::fuzz {
namespace {

using Seeds = std::vector<std::string>;

/// The repository's own effects, samples and seeds whose names start and end so.
Seeds files_like(std::string_view start, std::string_view end) {
    std::set<std::filesystem::path> files;
    for (const char* folder :
         {"effects", "fuzz/seeds", "tests/compat/samples/effects", "tests/compat/samples/foreign",
          "tests/compat/samples/meshes", "tests/import/files"}) {
        for (const auto& entry : std::filesystem::directory_iterator(
                 std::filesystem::path(MOTES_SOURCE_DIR) / folder)) {
            const std::string name = entry.path().filename().string();
            if (name.starts_with(start) && name.ends_with(end)) files.insert(entry.path());
        }
    }
    Seeds seeds;
    seeds.reserve(files.size());
    for (const auto& file : files) seeds.push_back(source_file(file));
    return seeds;
}

Seeds effect_seeds() {
    Seeds seeds = files_like("", ".json");
    std::erase_if(seeds, [](const std::string& text) {
        return text.find(R"("motes")") == std::string::npos;
    });
    return seeds;
}

Seeds expression_seeds() {
    std::istringstream lines(source_file("fuzz/seeds/expressions.txt"));
    Seeds seeds;
    for (std::string line; std::getline(lines, line);) seeds.push_back(line);
    return seeds;
}

Seeds gltf_seeds() {
    Seeds seeds = files_like("", ".gltf");
    for (std::string& binary : files_like("", ".glb")) seeds.push_back(std::move(binary));
    return seeds;
}

} // namespace

std::span<const Target> targets() {
    const auto run_obj = [](std::string_view input) { return run_mesh(input, "a.obj"); };
    const auto run_gltf = [](std::string_view input) { return run_mesh(input, "a.gltf"); };
    const auto run_fbx = [](std::string_view input) { return run_mesh(input, "a.fbx"); };
    // clang-format off
    static const std::vector<Target> all{
        {"effect", run_effect, effect_seeds, 64, {".json"}},
        {"expression", run_expression, expression_seeds, 8},
        {"cocos", run_import, [] { return files_like("", ".plist"); }, 128, {".plist"}},
        {"starling", run_import, [] { return files_like("", ".pex"); }, 128, {".pex"}},
        {"libgdx", run_import, [] { return files_like("", ".p"); }, 64, {".p", ".pe", ".party"}},
        {"pixi", run_import, [] { return files_like("pixi", ".json"); }, 64, {".json"}},
        {"godot", run_project, [] { return files_like("godot_", ".txt"); }, 1024,
         {".tscn", ".tres"}, project_input_of},
        {"unity", run_project, [] { return files_like("unity_", ".txt"); }, 2048,
         {".prefab"}, project_input_of},
        {"unitypackage", run_tar, [] { return files_like("unitypackage_", ".txt"); }, 256,
         {".prefab"}, tar_input_of},
        {"psd", run_image, [] { return files_like("", ".psd"); }, 1024, {".psd"}},
        {"tga", run_image, [] { return files_like("", ".tga"); }, 512, {".tga"}},
        {"bmp", run_image, [] { return files_like("", ".bmp"); }, 512, {".bmp"}},
        {"webp", run_image, [] { return files_like("", ".webp"); }, 128, {".webp"}},
        {"obj", run_obj, [] { return files_like("", ".obj"); }, 256, {".obj"}},
        {"gltf", run_gltf, gltf_seeds, 256, {".gltf", ".glb"}},
        {"fbx", run_fbx, [] { return files_like("", ".fbx"); }, 256, {".fbx"}},
        {"fga", run_vector_field, [] { return files_like("", ".fga"); }, 1024, {".fga"}},
        {"snapshot", run_snapshot, snapshot_seeds, 256},
    };
    // clang-format on
    return all;
}

void require(bool holds, std::string_view promise) {
    if (!holds) throw std::logic_error("a broken promise: " + std::string(promise));
}

std::string bytes_of(const std::filesystem::path& file) {
    const Result<std::string> bytes = read_file(file);
    if (!bytes) throw std::runtime_error(bytes.error().text());
    return *bytes;
}

std::string source_file(const std::filesystem::path& file) {
    return bytes_of(MOTES_SOURCE_DIR / file);
}

} // namespace motes::fuzz
