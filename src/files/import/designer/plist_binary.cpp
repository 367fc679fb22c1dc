#include "files/import/designer/plist.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>
#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/stringbuffer.h>

#include <bit>
#include <optional>

// The file is a header, objects, a table of their offsets, and a trailer that describes the table.
// Objects refer to each other by index. libplist copies an object for each reference to it, so that
// a file of 122 bytes takes 230 MB there. This reader never looks below the root dictionary.
namespace motes::detail {
namespace {

constexpr std::size_t header_bytes = 8;
constexpr std::size_t trailer_bytes = 32;

/// The high four bits of an object's first byte.
enum class Type : std::uint8_t {
    simple = 0,
    integer = 1,
    real = 2,
    data = 4,
    ascii = 5,
    utf16 = 6,
    dictionary = 13,
};

std::uint64_t big_endian(std::string_view bytes) {
    std::uint64_t value = 0;
    for (const char byte : bytes) value = value << 8U | static_cast<unsigned char>(byte);
    return value;
}

/// It ends before a surrogate that has no partner.
std::string utf16_to_utf8(std::string_view units) {
    rapidjson::MemoryStream bytes(units.data(), units.size());
    rapidjson::EncodedInputStream<rapidjson::UTF16BE<char16_t>, rapidjson::MemoryStream> from(
        bytes);
    rapidjson::StringBuffer to;
    using Transcoder = rapidjson::Transcoder<rapidjson::UTF16<char16_t>, rapidjson::UTF8<>>;
    for (bool is_valid = true; is_valid && from.Peek() != 0;)
        is_valid = Transcoder::Transcode(from, to);
    return {to.GetString(), to.GetSize()};
}

/// After the first fault every read gives nothing, so a caller checks once, at the end.
class BinaryPlistReader {
public:
    explicit BinaryPlistReader(const SourceFile& file) : file_(file) {}

    Result<Plist> read() {
        const Marker root = seek_object(read_trailer());
        if (root.type != Type::dictionary) fail("its root is not a dictionary");
        const std::uint64_t count = read_length(root);
        const std::string_view keys = take(count, index_bytes_);
        const std::string_view values = take(count, index_bytes_);

        Plist plist;
        for (std::size_t i = 0; i < count && i <= Plist::max_entries && !fault_; ++i) {
            const auto index_in = [&](std::string_view list) {
                return big_endian(list.substr(i * index_bytes_, index_bytes_));
            };
            PlistEntry key = read_object(index_in(keys));
            if (key.kind != PlistEntry::Kind::text) fail("a key is not text");
            plist.entries.push_back(read_object(index_in(values)));
            plist.entries.back().key = std::move(key.value);
        }
        if (fault_) return *fault_;
        return plist;
    }

private:
    struct Marker {
        Type type;
        unsigned detail; ///< A length, the logarithm of a width, or a boolean.
    };

    void fail(std::string_view cause) {
        if (fault_) return;
        fault_ = file_.error(
            {}, fmt::format("cannot read the binary plist at byte {}: {}", position_, cause));
    }

    std::string_view take(std::uint64_t count, std::size_t width = 1) {
        const std::size_t size = file_.bytes.size();
        if (!fault_ && (position_ > size || count > (size - position_) / width)) {
            fail("it refers to bytes past its end");
        }
        if (fault_) return {};
        const std::string_view bytes = file_.bytes.substr(position_, count * width);
        position_ += bytes.size();
        // Many keys may share one long value.
        taken_ += bytes.size();
        if (taken_ > limits::file_bytes) fail("its values are past the limit of an effect file");
        return bytes;
    }

    /// Returns the index of the root object.
    std::uint64_t read_trailer() {
        const std::size_t size = file_.bytes.size();
        position_ = size < header_bytes + trailer_bytes ? size : size - trailer_bytes;
        if (position_ == size) fail("it is cut short");
        take(6);
        offset_bytes_ = big_endian(take(1));
        index_bytes_ = big_endian(take(1));
        object_count_ = big_endian(take(8));
        const std::uint64_t root = big_endian(take(8));
        table_ = big_endian(take(8));
        const auto is_width = [](std::size_t width) { return width >= 1 && width <= 8; };
        if (!is_width(offset_bytes_) || !is_width(index_bytes_) || table_ > size ||
            object_count_ > size) {
            fail("it has no trailer; it may be cut short");
        }
        return root;
    }

    Marker read_marker() {
        const auto byte = static_cast<unsigned>(big_endian(take(1)));
        return {static_cast<Type>(byte >> 4U), byte & 15U};
    }

    Marker seek_object(std::uint64_t index) {
        if (index >= object_count_) fail("it refers to an object that it lacks");
        position_ = table_ + index * offset_bytes_;
        position_ = big_endian(take(offset_bytes_));
        return read_marker();
    }

    std::uint64_t read_number(Marker marker) { return big_endian(take(1U << marker.detail)); }

    std::uint64_t read_length(Marker marker) {
        return marker.detail < 15 ? marker.detail : read_number(read_marker());
    }

    std::string read_real(Marker marker) {
        const std::uint64_t bits = read_number(marker);
        if (marker.detail == 3) return fmt::format("{}", std::bit_cast<double>(bits));
        if (marker.detail != 2) fail("a real number has neither 4 nor 8 bytes");
        return fmt::format("{}", std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
    }

    /// An entry with no key.
    PlistEntry read_object(std::uint64_t index) {
        const auto text = [](std::string value) {
            return PlistEntry{.kind = PlistEntry::Kind::text, .value = std::move(value)};
        };
        const Marker marker = seek_object(index);
        switch (marker.type) {
        case Type::simple: return text(marker.detail == 9 ? "true" : "false");
        case Type::integer:
            return text(std::to_string(static_cast<std::int64_t>(read_number(marker))));
        case Type::real: return text(read_real(marker));
        case Type::ascii: return text(std::string(take(read_length(marker))));
        case Type::utf16: return text(utf16_to_utf8(take(read_length(marker), 2)));
        case Type::data:
            return {.kind = PlistEntry::Kind::data,
                    .value = std::string(take(read_length(marker)))};
        default: return {};
        }
    }

    const SourceFile& file_;
    std::optional<Error> fault_;
    std::uint64_t position_ = 0;
    std::size_t taken_ = 0;
    std::size_t offset_bytes_ = 0;
    std::size_t index_bytes_ = 0;
    std::uint64_t object_count_ = 0;
    std::uint64_t table_ = 0;
};

} // namespace

Result<Plist> read_binary_plist(const SourceFile& file) {
    return BinaryPlistReader(file).read();
}

} // namespace motes::detail
