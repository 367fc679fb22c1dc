#include "targets.hpp"

#include <motes/file.hpp>

#include <array>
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

constexpr auto all_targets = std::to_array<Target>({
    {"effect", run_effect, effect_seeds},
    {"expression", run_expression, expression_seeds},
    {"cocos", run_import, [] { return files_like("", ".plist"); }},
    {"starling", run_import, [] { return files_like("", ".pex"); }},
    {"libgdx", run_import, [] { return files_like("", ".p"); }},
    {"pixi", run_import, [] { return files_like("pixi", ".json"); }},
    {"godot", run_project, [] { return files_like("godot_", ".txt"); }},
    {"unity", run_project, [] { return files_like("unity_", ".txt"); }},
    {"unitypackage", run_tar, [] { return files_like("unitypackage_", ".txt"); }},
    {"psd", run_image, [] { return files_like("", ".psd"); }},
    {"tga", run_image, [] { return files_like("", ".tga"); }},
    {"bmp", run_image, [] { return files_like("", ".bmp"); }},
    {"webp", run_image, [] { return files_like("", ".webp"); }},
    {"obj", [](std::string_view input) { return run_mesh(input, "a.obj"); },
     [] { return files_like("", ".obj"); }},
    {"gltf", [](std::string_view input) { return run_mesh(input, "a.gltf"); }, gltf_seeds},
    {"fbx", [](std::string_view input) { return run_mesh(input, "a.fbx"); },
     [] { return files_like("", ".fbx"); }},
    {"fga", run_vector_field, [] { return files_like("", ".fga"); }},
    {"snapshot", run_snapshot, snapshot_seeds},
});

} // namespace

std::span<const Target> targets() {
    return all_targets;
}

void require(bool holds, std::string_view promise) {
    if (!holds) throw std::logic_error("a broken promise: " + std::string(promise));
}

std::string source_file(const std::filesystem::path& file) {
    const Result<std::string> bytes = read_file(MOTES_SOURCE_DIR / file);
    if (!bytes) throw std::runtime_error(bytes.error().text());
    return *bytes;
}

} // namespace motes::fuzz
