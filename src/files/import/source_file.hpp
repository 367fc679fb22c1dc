#pragma once

#include "core/effect/utf8.hpp"
#include "files/import/assets/found_texture.hpp"
#include "files/import/assets/image_search.hpp"
#include "files/import/project.hpp"

#include <motes/result.hpp>

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace motes::detail {

/// A line and a column, counted from 1. Both are 0 in a file that is not text.
struct SourcePlace {
    std::uint32_t line = 0;
    std::uint32_t column = 0;
};

/// The greatest number that a file may hold. Any setting then fits an int, and a product of two
/// fits a float.
inline constexpr double largest_number = 1e9;

/// The other tools' runtimes work in whole frames. An import plays as they do at this frame rate.
inline constexpr double frames_per_second = 60;

/// What a warning about a particle system bears on.
enum class Topic : std::uint8_t { motion, emission, looks, other };

/// The file that is being imported, what the caller asks for, and the warnings about it so far.
struct SourceFile {
    std::filesystem::path path{};
    std::string_view bytes{};
    Project* project = nullptr; ///< Of a format that has `root_markers`.
    std::string path_in_project{};
    const FileTree* tree = nullptr;
    std::filesystem::path folder{}; ///< Where the effect's relative paths start.
    std::vector<Error> warnings{};
    double scale = 1; ///< World units for each pixel.
    bool flip_y = false;
    std::vector<FoundTexture> stand_ins{}; ///< The caller's own textures, if any.
    PixelBudget pixels{};
    ImageSearch image_search{};
    std::set<std::filesystem::path> inputs{}; ///< The files that it has led to.
    std::size_t bytes_read = 0;
    std::set<std::string, std::less<>> paid_textures{}; ///< Of the project, in `pixels`.

    /// Another file of the project, which becomes one of the inputs.
    Result<std::string> read(std::string_view other, std::size_t max_bytes = limits::file_bytes);

    /// Makes it one of them, where a cache has spared reading it.
    void note_input(std::string_view other);

    /// Warns as in "'Sparks', motion: MESSAGE". A place with no file is in this one.
    void report(Error place, std::string_view system, Topic topic, std::string_view message);

    /// What takes the place of an image that is missing or damaged.
    [[nodiscard]] FoundTexture stand_in() const {
        return stand_ins.empty() ? FoundTexture{} : stand_ins.front();
    }

    /// The warning for that.
    [[nodiscard]] std::string stand_in_for(const std::string& cause) const {
        return cause + (stand_ins.empty() ? "; the default texture stands in"
                                          : "; the given texture stands in");
    }

    [[nodiscard]] Error error(SourcePlace place, std::string message) const {
        return {std::move(message), to_utf8(path), place.line, place.column};
    }

    void warn(SourcePlace place, std::string message) {
        warnings.push_back(error(place, std::move(message)));
    }
};

} // namespace motes::detail
