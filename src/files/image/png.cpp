#include "files/image/codecs.hpp"
#include "files/image/raster.hpp"

#include <motes/image.hpp>

#include <png.h>

#include <csetjmp>
#include <cstring>

namespace motes {
namespace {

/// libpng reports an error by a long jump, so the functions that call it hold nothing that has a
/// destructor. Its simplified reader will not do: that one changes the gamma.
class PngReader {
public:
    explicit PngReader(std::string_view bytes) : unread_(bytes) {}
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    bool read_size(Image& image) {
        if (info_ == nullptr) return false;
        if (setjmp(png_jmpbuf(png_))) return false;
        png_set_read_fn(png_, this, on_read);
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // Ours has the better message.
        // Skips text and profiles, which may be compressed.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_read_info(png_, info_);
        image.width = png_get_image_width(png_, info_);
        image.height = png_get_image_height(png_, info_);
        return true;
    }

    bool read_pixels(Image& image) {
        if (setjmp(png_jmpbuf(png_))) return false;
        png_set_expand(png_);
        png_set_scale_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        for (int pass = 0; pass < passes; ++pass) {
            for (std::uint32_t row = 0; row < image.height; ++row) {
                png_read_row(png_, detail::grow_to_row(image, row), nullptr);
            }
        }
        return true;
    }

    [[nodiscard]] Error error() const { return {"the PNG image is damaged: " + cause_}; }

private:
    static void on_read(png_structp png, png_bytep out, std::size_t size) {
        std::string_view& unread = static_cast<PngReader*>(png_get_io_ptr(png))->unread_;
        if (size > unread.size()) png_error(png, "it is cut short");
        std::memcpy(out, unread.data(), size);
        unread.remove_prefix(size);
    }

    static void on_error(png_structp png, png_const_charp message) {
        static_cast<PngReader*>(png_get_error_ptr(png))->cause_ = message;
        png_longjmp(png, 1);
    }

    static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

    std::string_view unread_;
    std::string cause_ = "libpng did not start";
    png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning);
    png_infop info_ = png_create_info_struct(png_);
};

} // namespace

Result<Image> detail::decode_png(std::string_view bytes, Decode part) {
    PngReader reader(bytes);
    Image image;
    if (!reader.read_size(image)) return reader.error();
    if (const Status size = check_image_size(image.width, image.height); !size) return size.error();
    if (part == Decode::all && !reader.read_pixels(image)) return reader.error();
    return image;
}

Result<std::string> encode_png(const Image& image) {
    if (const Status size = detail::check_image_size(image.width, image.height); !size) {
        return size.error();
    }
    if (image.pixels.size() != std::size_t{4} * image.width * image.height) {
        return Error{"the image's pixels do not match its size; it needs four bytes for each"};
    }
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    png.width = image.width;
    png.height = image.height;
    png.format = PNG_FORMAT_RGBA;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::string bytes(size, '\0');
    if (!png_image_write_to_memory(&png, bytes.data(), &size, 0, image.pixels.data(), 0, nullptr)) {
        return Error{std::string("cannot encode the PNG image: ") + png.message};
    }
    bytes.resize(size);
    bytes.shrink_to_fit();
    return bytes;
}

} // namespace motes
