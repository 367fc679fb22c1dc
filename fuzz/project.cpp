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

/// Each file starts with a line "=== PATH".
NamedFiles split_into_files(std::string_view input) {
    constexpr std::string_view mark = "=== ";
    NamedFiles files;
    while (!input.empty()) {
        const std::string_view line = input.substr(0, input.find('\n'));
        input.remove_prefix(std::min(line.size() + 1, input.size()));
        if (line.starts_with(mark)) {
            files.emplace_back(line.substr(mark.size()), "");
        } else if (!files.empty()) {
            files.back().second.append(line).append("\n");
        }
    }
    return files;
}

bool import_first_of(const NamedFiles& files, double scale) {
    ImportOptions options{.scale = scale};
    for (const auto& [path, bytes] : files) options.files.push_back(path);
    options.reader = [&](std::string_view path) -> Result<std::string> {
        const auto found = std::ranges::find(files, path, &NamedFiles::value_type::first);
        return found != files.end() ? Result<std::string>(found->second) : Error{"no such file"};
    };
    const Result<Imported> imported = import_effect(files.front().first, options);
    if (!imported) {
        check_message(imported.error());
        return false;
    }
    for (const Error& warning : imported->warnings) check_message(warning);
    check_playing(imported->effect);
    check_rewriting(
        imported->effect,
        {[&](std::string_view source) { return load_mesh_from(options.reader, source); },
         [&](std::string_view source) { return load_texture_from(options.reader, source); }});
    return true;
}

} // namespace

bool run_project(std::string_view input) {
    static const std::string image = *encode_png({2, 2, std::vector<std::uint8_t>(16, 128)});
    NamedFiles files = split_into_files(input);
    if (files.empty()) return false;
    files.emplace_back("Assets/grey.png", image);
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

} // namespace motes::fuzz
