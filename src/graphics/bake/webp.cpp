#include "graphics/bake/writer.hpp"

#include <fmt/format.h>
#include <webp/encode.h>
#include <webp/mux.h>

namespace motes::bake {
namespace {

constexpr double webp_ticks_a_second = 1000;
constexpr int lossless_quality = 100;

using Encoder = std::unique_ptr<WebPAnimEncoder, decltype(&WebPAnimEncoderDelete)>;

class Webp : public Writer {
public:
    Webp(const WriterContext& context, Encoder encoder, const WebPConfig& config)
        : context_(context), encoder_(std::move(encoder)), config_(config) {}

    Status add(int number, Image image) override {
        WebPPicture picture;
        if (WebPPictureInit(&picture) == 0) return failure();
        picture.use_argb = 1;
        picture.width = static_cast<int>(image.width);
        picture.height = static_cast<int>(image.height);
        const int time =
            context_.ticks_at(number - context_.baked.range.first, webp_ticks_a_second);
        const bool added =
            WebPPictureImportRGBA(&picture, image.pixels.data(), 4 * picture.width) != 0 &&
            WebPAnimEncoderAdd(encoder_.get(), &picture, time, &config_) != 0;
        WebPPictureFree(&picture);
        return added ? Status{} : failure();
    }

    Status finish() override {
        const int end = context_.ticks_at(context_.baked.range.count(), webp_ticks_a_second);
        WebPData data{};
        const std::unique_ptr<WebPData, decltype(&WebPDataClear)> owner(&data, WebPDataClear);
        if (WebPAnimEncoderAdd(encoder_.get(), nullptr, end, nullptr) == 0 ||
            WebPAnimEncoderAssemble(encoder_.get(), &data) == 0) {
            return failure();
        }
        return context_.files.add(context_.output,
                                  {reinterpret_cast<const char*>(data.bytes), data.size});
    }

private:
    [[nodiscard]] Error failure() const {
        return {fmt::format("cannot encode the WebP: {}", WebPAnimEncoderGetError(encoder_.get()))};
    }

    WriterContext context_;
    Encoder encoder_;
    WebPConfig config_;
};

} // namespace

Result<std::unique_ptr<Writer>> open_webp(const WriterContext& context) {
    if (const Status free = context.files.check(context.output); !free) return free.error();
    const auto [width, height] = context.options.shot.size;
    if (std::max(width, height) > WEBP_MAX_DIMENSION) {
        return Error{fmt::format("the WebP is too large: a side may be at most {} pixels",
                                 WEBP_MAX_DIMENSION)};
    }
    WebPAnimEncoderOptions options;
    WebPConfig config;
    if (WebPAnimEncoderOptionsInit(&options) == 0 || WebPConfigInit(&config) == 0) {
        return Error{"libwebp is not the version that motes was built with"};
    }
    options.anim_params.bgcolor = 0;
    if (context.options.quality == lossless_quality) {
        config.lossless = 1;
    } else {
        config.quality = static_cast<float>(context.options.quality);
        config.use_sharp_yuv = 1;
        // Each frame is whole. One that holds only what changed much leaves slow fades as blocks.
        options.kmax = 1;
    }
    Encoder encoder(WebPAnimEncoderNew(width, height, &options), WebPAnimEncoderDelete);
    if (!encoder) return Error{"there is no memory for a WebP of this size"};
    return {std::make_unique<Webp>(context, std::move(encoder), config)};
}

} // namespace motes::bake
