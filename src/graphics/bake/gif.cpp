#include "graphics/bake/palette.hpp"
#include "graphics/bake/writer.hpp"

#include <cgif.h>
#include <fmt/format.h>

#include <new>

namespace motes::bake {
namespace {

constexpr double gif_ticks_a_second = 100;
constexpr std::size_t max_colors = 255; // One index is kept for clear or unchanged pixels.
constexpr std::size_t max_pixels = limits::image_side * limits::image_side;

int append(void* bytes, const std::uint8_t* data, std::size_t size) {
    try {
        static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), size);
        return 0;
    } catch (const std::bad_alloc&) {
        return -1;
    }
}

/// Keeps all the frames until the end, since they share one palette.
class Gif : public Writer {
public:
    explicit Gif(const WriterContext& context) : context_(context) {}

    Status add(int /*number*/, Image image) override {
        frames_.push_back(std::move(image));
        return {};
    }

    Status finish() override {
        const std::vector<Rgb> palette = choose_palette(frames_, max_colors);
        std::vector<std::uint8_t> table(has_clear_ ? 3 : 0);
        for (const Rgb& color : palette) table.insert(table.end(), color.begin(), color.end());

        std::string bytes;
        CGIF_Config config{};
        config.pGlobalPalette = table.data();
        config.numGlobalPaletteEntries = static_cast<std::uint16_t>(table.size() / 3);
        config.attrFlags = CGIF_ATTR_IS_ANIMATED | (has_clear_ ? CGIF_ATTR_HAS_TRANSPARENCY : 0);
        config.width = static_cast<std::uint16_t>(frames_[0].width);
        config.height = static_cast<std::uint16_t>(frames_[0].height);
        config.pWriteFn = append;
        config.pContext = &bytes;
        std::unique_ptr<CGIF, decltype(&cgif_close)> gif(cgif_newgif(&config), cgif_close);
        if (!gif) return failure();
        if (Status added = add_frames(*gif, Dither(palette)); !added) return added;
        if (cgif_close(gif.release()) != CGIF_OK) return failure();
        return context_.files.add(context_.output, bytes);
    }

private:
    static Error failure() { return {"cannot encode the GIF"}; }

    Status add_frames(CGIF& gif, Dither dither) {
        const FrameRange range = context_.baked.range;
        for (int i = 0; i < range.count(); ++i) {
            Status going = context_.reporter.report({Stage::writing, i, range.count()});
            if (!going) return going;
            std::vector<std::uint8_t> indices = dither.apply(frames_[i], has_clear_);
            CGIF_FrameConfig frame{};
            frame.pImageData = indices.data();
            frame.delay = static_cast<std::uint16_t>(context_.ticks_at(i + 1, gif_ticks_a_second) -
                                                     context_.ticks_at(i, gif_ticks_a_second));
            frame.genFlags =
                has_clear_ ? 0 : CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
            if (cgif_addframe(&gif, &frame) != CGIF_OK) return failure();
        }
        return {};
    }

    WriterContext context_;
    bool has_clear_ = context_.options.shot.background.a < 1;
    std::vector<Image> frames_;
};

} // namespace

Result<std::unique_ptr<Writer>> open_gif(const WriterContext& context) {
    const Baked& baked = context.baked;
    if (const Status free = context.files.check(context.output); !free) return free.error();
    const auto [width, height] = context.options.shot.size;
    if (std::size_t{1} * width * height * baked.range.count() > max_pixels) {
        return Error{fmt::format("the GIF is too large: {} frames of {}x{} are more than {} "
                                 "pixels; use fewer or smaller frames, or WebP",
                                 baked.range.count(), width, height, max_pixels)};
    }
    return {std::make_unique<Gif>(context)};
}

} // namespace motes::bake
