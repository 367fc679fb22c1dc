#include "core/effect/utf8.hpp"
#include "graphics/bake/atlas.hpp"

#include <motes/image.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace motes::bake {
namespace {

constexpr auto longest_side = static_cast<std::int64_t>(limits::image_side);

class Sheet : public Writer {
public:
    Sheet(const WriterContext& context, const SheetLayout& grid, std::filesystem::path atlas)
        : context_(context), grid_(grid), atlas_(std::move(atlas)),
          sheet_{static_cast<std::uint32_t>(grid.width), static_cast<std::uint32_t>(grid.height),
                 std::vector<std::uint8_t>(4 * grid.width * grid.height)} {}

    Status add(int number, Image image) override {
        const int cell = number - context_.baked.range.first;
        const auto [width, height] = grid_.frame;
        const int padding = grid_.padding;
        for (int y = -padding; y < height + padding; ++y) {
            const std::size_t row = std::clamp(y, 0, height - 1);
            const std::int64_t start = (grid_.top(cell) + y) * grid_.width + grid_.left(cell);
            for (int x = -padding; x < width + padding; ++x) {
                std::copy_n(&image.pixels[4 * (row * width + std::clamp(x, 0, width - 1))], 4,
                            &sheet_.pixels[4 * (start + x)]);
            }
        }
        return {};
    }

    Status finish() override {
        const auto png = encode_png(sheet_);
        if (!png) return png.error();
        if (Status added = context_.files.add(context_.output, *png); !added) return added;
        return context_.files.add(atlas_, atlas_text(context_, grid_));
    }

private:
    WriterContext context_;
    SheetLayout grid_;
    std::filesystem::path atlas_;
    Image sheet_;
};

} // namespace

Result<std::unique_ptr<Writer>> open_sheet(const WriterContext& context) {
    if (detail::find_invalid_utf8(detail::to_utf8(context.output.filename()))) {
        return Error{"the atlas holds the sheet's name, which must be UTF-8"};
    }
    const int frames = context.baked.range.count();
    const SheetLayout grid = lay_out_sheet(context.options, frames);
    if (std::max(grid.width, grid.height) > longest_side) {
        return Error{fmt::format(
            "the sheet is too large: {} frames of {}x{} take {}x{} pixels, and a side may be at "
            "most {}; use fewer or smaller frames, or a numbered sequence",
            frames, grid.frame.width, grid.frame.height, grid.width, grid.height, longest_side)};
    }
    if (const Status free = context.files.check(context.output); !free) return free.error();
    const auto atlas = atlas_path(context);
    if (!atlas) return atlas.error();
    return {std::make_unique<Sheet>(context, grid, *atlas)};
}

} // namespace motes::bake
