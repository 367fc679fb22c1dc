#include "files/image/codecs.hpp"
#include "files/image/raster.hpp"

#include <motes/limits.hpp>

#include <tiffio.h>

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

/// The kind of each sample that is not a colour. Alpha is the first.
std::span<const std::uint16_t> extra_samples(TIFF* tiff) {
    std::uint16_t count = 0;
    std::uint16_t* kinds = nullptr;
    TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds);
    return {kinds, count};
}

/// libtiff premultiplies straight alpha, which loses the colour of faint pixels. Told that the
/// alpha is premultiplied already, it gives the samples as stored. Returns whether it truly is.
bool leave_alpha_as_stored(TIFF* tiff) {
    const std::span<const std::uint16_t> stored = extra_samples(tiff);
    if (stored.empty()) return false;
    std::vector kinds(stored.begin(), stored.end());
    const bool premultiplied = kinds[0] == EXTRASAMPLE_ASSOCALPHA;
    kinds[0] = EXTRASAMPLE_ASSOCALPHA;
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, static_cast<int>(kinds.size()), kinds.data());
    return premultiplied;
}

std::uint16_t short_field(TIFF* tiff, std::uint32_t tag) {
    std::uint16_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

/// 0 if it has strips. A tile may be larger than its image.
std::uint64_t tile_pixels(TIFF* tiff) {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_TILELENGTH, &height);
    return std::uint64_t{width} * height;
}

/// Refuses the rare layouts that libtiff reads wrongly, with no error.
Status check_layout(TIFF* tiff) {
    if (short_field(tiff, TIFFTAG_ORIENTATION) > ORIENTATION_BOTLEFT) {
        return Error{"the TIFF image is stored on its side; save it upright"};
    }
    const std::uint16_t colors = short_field(tiff, TIFFTAG_PHOTOMETRIC);
    const bool plain_grey = colors <= PHOTOMETRIC_MINISBLACK && !TIFFIsTiled(tiff) &&
                            short_field(tiff, TIFFTAG_BITSPERSAMPLE) == 8;
    if (!extra_samples(tiff).empty() && colors != PHOTOMETRIC_RGB && !plain_grey) {
        return Error{"cannot read the alpha of this kind of TIFF image; save it as RGBA"};
    }
    return {};
}

std::vector<std::uint8_t> to_rgba(std::span<const std::uint32_t> raster) {
    std::vector<std::uint8_t> pixels;
    pixels.reserve(4 * raster.size());
    for (const std::uint32_t pixel : raster) {
        for (const std::uint32_t part :
             {TIFFGetR(pixel), TIFFGetG(pixel), TIFFGetB(pixel), TIFFGetA(pixel)})
            pixels.push_back(static_cast<std::uint8_t>(part));
    }
    return pixels;
}

} // namespace

Result<Image> decode_tiff(std::string_view bytes, Decode part) {
    Source source{bytes};
    const auto tiff = open_tiff(source);
    if (!tiff) return source.error();

    Image image;
    TIFFGetField(tiff.get(), TIFFTAG_IMAGEWIDTH, &image.width);
    TIFFGetField(tiff.get(), TIFFTAG_IMAGELENGTH, &image.height);
    if (const Status size = check_image_size(image.width, image.height); !size) return size.error();
    if (const Status layout = check_layout(tiff.get()); !layout) return layout.error();
    if (part == Decode::size) return image;

    if (const Status fits = check_file_length(bytes, tile_pixels(tiff.get())); !fits) {
        return fits.error();
    }

    const bool premultiplied = leave_alpha_as_stored(tiff.get());
    const std::size_t count = std::size_t{image.width} * image.height;
    // Left unwritten, so that a short file that claims a large size touches little memory.
    const auto raster = std::make_unique_for_overwrite<std::uint32_t[]>(count);
    if (!TIFFReadRGBAImageOriented(tiff.get(), image.width, image.height, raster.get(),
                                   ORIENTATION_TOPLEFT, 1)) {
        return source.error();
    }
    image.pixels = to_rgba({raster.get(), count});
    if (premultiplied) make_alpha_straight(image);
    return image;
}

} // namespace motes::detail
