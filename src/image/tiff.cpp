#include "image/codecs.hpp"

#include <motes/limits.hpp>

#include <tiffio.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <memory>
#include <span>

namespace motes::detail {
namespace {

/// A file in memory, and libtiff's first complaint about it.
struct Source {
    std::string_view bytes;
    toff_t position = 0;
    std::string cause{};

    [[nodiscard]] Error error() const {
        return {"cannot read the TIFF image: " + (cause.empty() ? "it is damaged" : cause)};
    }
};

tmsize_t on_read(thandle_t handle, void* out, tmsize_t size) {
    Source& source = *static_cast<Source*>(handle);
    if (source.position >= source.bytes.size()) return 0;
    const std::size_t count = source.bytes.copy(static_cast<char*>(out), size, source.position);
    source.position += count;
    return static_cast<tmsize_t>(count);
}

toff_t on_size(thandle_t handle) {
    return static_cast<Source*>(handle)->bytes.size();
}

toff_t on_seek(thandle_t handle, toff_t offset, int origin) {
    toff_t& position = static_cast<Source*>(handle)->position;
    if (origin == SEEK_SET) position = 0;
    if (origin == SEEK_END) position = on_size(handle);
    return position += offset;
}

int on_error(TIFF* /*tiff*/, void* handle, const char* /*module*/, const char* format,
             va_list arguments) {
    std::array<char, 256> text{};
    std::vsnprintf(text.data(), text.size(), format, arguments);
    std::string& cause = static_cast<Source*>(handle)->cause;
    if (cause.empty()) cause = text.data();
    return 1; // Keeps it from the global handler, which prints.
}

std::unique_ptr<TIFF, void (*)(TIFF*)> open_tiff(Source& source) {
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(
        TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), 4 * limits::image_side * limits::image_side);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_error, &source);
    TIFFOpenOptionsSetWarningHandlerExtR(
        options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
    const auto no_write = [](thandle_t, void*, tmsize_t) { return tmsize_t{-1}; };
    const auto no_close = [](thandle_t) { return 0; };
    return {TIFFClientOpenExt("image", "rm", &source, on_read, no_write, on_seek, no_close, on_size,
                              nullptr, nullptr, options.get()),
            TIFFClose};
}

/// libtiff premultiplies straight alpha, which loses the colour of faint pixels. Told that the
/// alpha is premultiplied already, it gives the samples as stored. Returns whether it truly is.
bool leave_alpha_as_stored(TIFF* tiff) {
    std::uint16_t count = 0;
    std::uint16_t* stored = nullptr;
    if (!TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &stored) || count == 0) return false;
    std::vector<std::uint16_t> kinds(stored, stored + count);
    const bool premultiplied = kinds[0] == EXTRASAMPLE_ASSOCALPHA;
    kinds[0] = EXTRASAMPLE_ASSOCALPHA;
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, count, kinds.data());
    return premultiplied;
}

/// True for the layouts whose alpha libtiff would drop.
bool has_unreadable_alpha(TIFF* tiff) {
    std::uint16_t photometric = 0;
    std::uint16_t samples = 0;
    std::uint16_t bits = 0;
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &photometric);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &samples);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &bits);
    const bool grey = photometric <= PHOTOMETRIC_MINISBLACK;
    return samples > 1 && (photometric == PHOTOMETRIC_PALETTE || (grey && bits != 8));
}

std::vector<std::uint8_t> to_straight_rgba(std::span<const std::uint32_t> raster,
                                           bool premultiplied) {
    std::vector<std::uint8_t> pixels;
    pixels.reserve(4 * raster.size());
    for (const std::uint32_t pixel : raster) {
        const std::uint32_t alpha = TIFFGetA(pixel);
        for (std::uint32_t part : {TIFFGetR(pixel), TIFFGetG(pixel), TIFFGetB(pixel)}) {
            if (premultiplied && alpha > 0) part = std::min((255 * part + alpha / 2) / alpha, 255U);
            pixels.push_back(static_cast<std::uint8_t>(part));
        }
        pixels.push_back(static_cast<std::uint8_t>(alpha));
    }
    return pixels;
}

} // namespace

Result<Image> decode_tiff(std::string_view bytes) {
    Source source{bytes};
    const auto tiff = open_tiff(source);
    if (!tiff) return source.error();

    Image image;
    TIFFGetField(tiff.get(), TIFFTAG_IMAGEWIDTH, &image.width);
    TIFFGetField(tiff.get(), TIFFTAG_IMAGELENGTH, &image.height);
    if (const Status size = check_image_size(image.width, image.height); !size) return size.error();
    if (has_unreadable_alpha(tiff.get())) {
        return Error{"cannot read the alpha of this kind of TIFF image; save it as RGBA"};
    }

    const bool premultiplied = leave_alpha_as_stored(tiff.get());
    const std::size_t count = std::size_t{image.width} * image.height;
    // Left unwritten, so that a short file that claims a large size touches little memory.
    const auto raster = std::make_unique_for_overwrite<std::uint32_t[]>(count);
    if (!TIFFReadRGBAImageOriented(tiff.get(), image.width, image.height, raster.get(),
                                   ORIENTATION_TOPLEFT, 1)) {
        return source.error();
    }
    image.pixels = to_straight_rgba({raster.get(), count}, premultiplied);
    return image;
}

} // namespace motes::detail
