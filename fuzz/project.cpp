#include "exercise.hpp"
#include "support/tar.hpp"
#include "targets.hpp"

#include <motes/image.hpp>
#include <motes/import.hpp>
#include <motes/mesh_file.hpp>

#include <algorithm>
#include <cstdlib>

namespace motes::fuzz {
namespace {

using NamedFiles = std::vector<std::pair<std::string, std::string>>;

constexpr std::string_view file_mark = "=== ";

const std::string& grey_image() {
    static const std::string image = *encode_png({2, 2, std::vector<std::uint8_t>(16, 128)});
    return image;
}

NamedFiles split_into_files(std::string_view input) {
    NamedFiles files;
    for (std::size_t at = input.find(file_mark); at < input.size();) {
        const std::string_view rest = input.substr(at + file_mark.size());
        const std::size_t end = std::min(rest.find("\n=== "), rest.size() - 1) + 1;
        const std::string_view path = rest.substr(0, rest.find('\n'));
        const std::string_view bytes = rest.substr(0, end).substr(std::min(path.size() + 1, end));
        files.emplace_back(path, bytes.empty() ? grey_image() : bytes);
        at += file_mark.size() + end;
    }
    return files;
}

std::string joined_files(const NamedFiles& files) {
    std::string input;
    for (const auto& [path, bytes] : files) {
        input.append(file_mark).append(path).append("\n").append(bytes);
        if (!input.ends_with('\n')) input += '\n';
    }
    return input;
}

bool import_first_of(const NamedFiles& files, double scale) {
    ImportOptions options{.scale = scale};
    for (const auto& [path, bytes] : files) options.files.push_back(path);
    options.reader = [&](std::string_view path) -> Result<std::string> {
        const auto found = std::ranges::find(files, path, &NamedFiles::value_type::first);
        return found != files.end() ? Result<std::string>(found->second) : Error{"no such file"};
    };
    return check_import(
        import_effect(files.front().first, options),
        {[&](std::string_view source) { return load_mesh_from(options.reader, source); },
         [&](std::string_view source) { return load_texture_from(options.reader, source); }});
}

/// The effect and what it reads, by their paths from the folder that holds them all. Binary files
/// are left empty, since the mutator takes an input that has one for binary.
NamedFiles files_of_effect(const std::filesystem::path& effect) {
    namespace fs = std::filesystem;
    const Result<Imported> imported = import_effect(effect);
    if (!imported) return {};
    std::vector<fs::path> paths{fs::canonical(effect)};
    for (const fs::path& input : imported->effect.source().origin.imported) {
        for (const fs::path& path : {input, fs::path(input) += ".meta"}) {
            if (fs::exists(path) && std::ranges::count(paths, fs::canonical(path)) == 0)
                paths.push_back(fs::canonical(path));
        }
    }
    fs::path root = paths[0].parent_path();
    for (const fs::path& path : paths) {
        while (*path.lexically_relative(root).begin() == "..") root = root.parent_path();
    }
    NamedFiles files;
    for (const fs::path& path : paths) {
        const std::string bytes = bytes_of(path);
        files.emplace_back("Assets/" + path.lexically_relative(root).generic_string(),
                           bytes.find('\0') == std::string::npos ? bytes : "");
    }
    // Godot then finds the files by their names.
    files.emplace_back("project.godot", "\n");
    return files;
}

} // namespace

bool run_project(std::string_view input) {
    NamedFiles files = split_into_files(input);
    if (files.empty()) return false;
    files.emplace_back("Assets/grey.png", grey_image());
    const std::size_t choice = input.size() % 8;
    return import_first_of(files, choice == 0 ? 1e-4 : choice == 1 ? 1e4 : 1);
}

bool run_tar(std::string_view input) {
    std::string entries;
    for (const auto& [path, bytes] : split_into_files(input)) {
        // A number after the name is added to the size that the header claims.
        const std::size_t space = std::min(path.find(' '), path.size());
        entries += test::tar_entry(path.substr(0, space), bytes,
                                   bytes.size() + std::strtoull(&path[space], nullptr, 10));
    }
    return import_first_of({{"input", test::gzipped_tar(entries)}}, 1);
}

std::string project_input_of(const std::filesystem::path& effect) {
    return joined_files(files_of_effect(effect));
}

std::string tar_input_of(const std::filesystem::path& effect) {
    const NamedFiles files = files_of_effect(effect);
    NamedFiles entries;
    for (const auto& [path, bytes] : files) {
        if (path.ends_with(".meta")) continue;
        const std::string folder = std::to_string(entries.size());
        entries.insert(entries.end(), {{folder + "/pathname", path}, {folder + "/asset", bytes}});
        const auto meta = std::ranges::find(files, path + ".meta", &NamedFiles::value_type::first);
        if (meta != files.end()) entries.emplace_back(folder + "/asset.meta", meta->second);
    }
    return joined_files(entries);
}

} // namespace motes::fuzz
