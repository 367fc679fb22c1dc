#pragma once

#include "bake/writer.hpp"

#include <string>

namespace motes::bake {

/// Where frames lie in a sheet: in rows from the top left, each in a cell with its padding.
struct Grid {
    Viewport frame{};
    int padding = 0;
    std::int64_t columns = 1;
    std::int64_t rows = 1;

    [[nodiscard]] std::int64_t cell_width() const { return frame.width + 2 * padding; }
    [[nodiscard]] std::int64_t cell_height() const { return frame.height + 2 * padding; }
    [[nodiscard]] std::int64_t width() const { return columns * cell_width(); }
    [[nodiscard]] std::int64_t height() const { return rows * cell_height(); }

    /// Of the frame in a cell, without its padding.
    [[nodiscard]] std::int64_t left(int cell) const {
        return cell % columns * cell_width() + padding;
    }
    [[nodiscard]] std::int64_t top(int cell) const {
        return cell / columns * cell_height() + padding;
    }
};

/// Beside the sheet. It takes the place of nothing but an atlas.
Result<std::filesystem::path> atlas_path(const WriterContext& context);

/// In TexturePacker's "JSON (Hash)" layout. The sheet's name must be valid UTF-8.
[[nodiscard]] std::string atlas_text(const WriterContext& context, const Grid& grid);

} // namespace motes::bake
