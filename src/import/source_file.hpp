#pragma once

#include "effect/utf8.hpp"
#include "import/found_texture.hpp"
#include "import/image_search.hpp"

#include <motes/result.hpp>

#include <cstdint>
#include <filesystem>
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

/// The file that is being imported, what the caller asks for, and the warnings about it so far.
struct SourceFile {
    std::filesystem::path path{};
    std::string_view bytes{};
    std::vector<Error> warnings{};
    double scale = 1; ///< World units for each pixel.
    bool flip_y = false;
    std::vector<FoundTexture> stand_ins{}; ///< The caller's own textures, if any.
    PixelBudget pixels{};
    ImageSearch image_search{};
    std::vector<std::filesystem::path> images{}; ///< The image files that it has led to.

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
