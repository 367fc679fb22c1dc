#pragma once

#include "files/import/source_file.hpp"

#include <map>
#include <string>
#include <string_view>
#include <vector>

// The text of a libGDX effect, as views of the file's bytes.
namespace motes::detail::gdx {

struct Line {
    std::string_view text{};
    SourcePlace place{};
};

/// A line "key: value".
struct Entry {
    Line key{};
    Line value{};
};

/// A line "- Title -", and those that follow it.
struct Section {
    Line title{};                           ///< Without its dashes.
    std::map<std::string, Entry> entries{}; ///< By their keys in lower case.
};

struct EmitterText {
    std::string_view name{};
    SourcePlace place{};
    std::map<std::string, Section> sections{}; ///< By their titles in lower case.
    SourcePlace images_place{};                ///< Of the last section, which names the images.
    std::vector<Line> images{};
};

[[nodiscard]] bool starts_like_an_emitter(std::string_view bytes);

/// Empty lines do not count. A repeated key or section is an error, and so is an emitter that ends
/// before its images.
Result<std::vector<EmitterText>> split_emitters(const SourceFile& file);

} // namespace motes::detail::gdx
