#pragma once

#include "effect/utf8.hpp"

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

/// The file that is being imported, and the warnings about it so far.
struct SourceFile {
    std::filesystem::path path{};
    std::string_view bytes{};
    std::vector<Error> warnings{};

    [[nodiscard]] Error error(SourcePlace place, std::string message) const {
        return {std::move(message), to_utf8(path), place.line, place.column};
    }

    void warn(SourcePlace place, std::string message) {
        warnings.push_back(error(place, std::move(message)));
    }
};

} // namespace motes::detail
