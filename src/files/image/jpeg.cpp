#include "files/image/codecs.hpp"
#include "files/image/raster.hpp"

#include <array>
#include <csetjmp>
#include <cstdio>

#include <jpeglib.h>

#include <jerror.h>

namespace motes::detail {
namespace {

/// Each scan of a progressive file costs a pass over the picture. Encoders write about ten.
constexpr int max_scans = 100;

/// libjpeg reports an error by a long jump, so the functions that call it hold nothing that has a
/// destructor.
class JpegReader {
public:
    JpegReader() {
        jpeg_.err = jpeg_std_error(&errors_);
        jpeg_.client_data = this;
        errors_.error_exit = on_error;
        errors_.emit_message = on_message;
        progress_.progress_monitor = on_progress;
    }
    JpegReader(const JpegReader&) = delete;
    JpegReader& operator=(const JpegReader&) = delete;
    ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

    bool read_size(std::string_view bytes, Image& image) {
        if (setjmp(escape_)) return false;
        jpeg_create_decompress(&jpeg_);
        jpeg_.progress = &progress_;
        jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes.data()),
                     static_cast<unsigned long>(bytes.size()));
        jpeg_read_header(&jpeg_, TRUE);
        image.width = jpeg_.image_width;
        image.height = jpeg_.image_height;
        return true;
    }

    bool read_pixels(Image& image) {
        if (setjmp(escape_)) return false;
        if (jpeg_.num_components == 4) fail("it is CMYK; save it as RGB");
        jpeg_.out_color_space = JCS_EXT_RGBA;
        jpeg_start_decompress(&jpeg_);
        for (std::uint32_t row = 0; row < image.height; ++row) {
            JSAMPROW pixels = grow_to_row(image, row);
            jpeg_read_scanlines(&jpeg_, &pixels, 1);
        }
        return true;
    }

    [[nodiscard]] Error error() const { return {"cannot read the JPEG image: " + cause_}; }

private:
    static JpegReader& of(j_common_ptr jpeg) {
        return *static_cast<JpegReader*>(jpeg->client_data);
    }

    [[noreturn]] void fail(const char* cause) {
        cause_ = cause;
        std::longjmp(escape_, 1);
    }

    static void on_error(j_common_ptr jpeg) {
        std::array<char, JMSG_LENGTH_MAX> text{};
        jpeg->err->format_message(jpeg, text.data());
        of(jpeg).fail(text.data());
    }

    /// Level -1 is a warning. After most, libjpeg would make up the pixels that it lacks.
    static void on_message(j_common_ptr jpeg, int level) {
        const int code = jpeg->err->msg_code;
        if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR) on_error(jpeg);
    }

    static void on_progress(j_common_ptr jpeg) {
        if (of(jpeg).jpeg_.input_scan_number > max_scans) of(jpeg).fail("it has too many scans");
    }

    jpeg_decompress_struct jpeg_{};
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
    std::jmp_buf escape_{};
    std::string cause_;
};

} // namespace

Result<Image> decode_jpeg(std::string_view bytes, Decode part) {
    JpegReader reader;
    Image image;
    if (!reader.read_size(bytes, image)) return reader.error();
    if (const Status size = check_image_size(image.width, image.height); !size) return size.error();
    if (part == Decode::all && !reader.read_pixels(image)) return reader.error();
    return image;
}

} // namespace motes::detail
