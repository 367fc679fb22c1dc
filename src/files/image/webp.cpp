#include "files/image/codecs.hpp"

#include <webp/decode.h>
#include <webp/demux.h>

#include <memory>

namespace motes::detail {
namespace {

Error damaged_webp() {
    return {"the WebP image is damaged or cut short"};
}

/// libwebp's animation decoder reads a still image as one frame.
Result<Image> read_first_frame(const WebPData& data, Image image) {
    WebPAnimDecoderOptions options{};
    WebPAnimDecoderOptionsInit(&options);
    options.color_mode = MODE_RGBA;
    const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder(
        WebPAnimDecoderNew(&data, &options), WebPAnimDecoderDelete);
    WebPAnimInfo info{};
    std::uint8_t* pixels = nullptr;
    int milliseconds = 0;
    if (!decoder || WebPAnimDecoderGetInfo(decoder.get(), &info) == 0 ||
        info.canvas_width != image.width || info.canvas_height != image.height ||
        WebPAnimDecoderGetNext(decoder.get(), &pixels, &milliseconds) == 0) {
        return damaged_webp();
    }
    image.pixels.assign(pixels, pixels + std::size_t{4} * image.width * image.height);
    return image;
}

} // namespace

bool is_webp(std::string_view bytes) {
    return bytes.starts_with("RIFF") && bytes.size() >= 12 && bytes.substr(8, 4) == "WEBP";
}

Result<Image> decode_webp(std::string_view bytes, Decode part) {
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(data.bytes, data.size, &features) != VP8_STATUS_OK) return damaged_webp();
    Image image{static_cast<std::uint32_t>(features.width),
                static_cast<std::uint32_t>(features.height)};
    if (const Status size = check_image_size(image.width, image.height); !size) return size.error();
    if (part == Decode::size) return image;
    return read_first_frame(data, std::move(image));
}

} // namespace motes::detail
