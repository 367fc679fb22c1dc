#include "files/import/designer/xml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

namespace motes::detail {
namespace {

using namespace std::string_view_literals;

constexpr std::ptrdiff_t max_tags = 100'000;

/// White space, and what byte-order marks and UTF-16 put round it.
constexpr std::string_view blank = " \t\r\n\0\xEF\xBB\xBF\xFE\xFF"sv;

struct Letter {
    std::uint32_t code; ///< Exact for ASCII and for the byte-order mark.
    std::size_t bytes;  ///< In the file.
    std::size_t utf8_bytes;
};

Letter first_letter(std::string_view text, pugi::xml_encoding encoding) {
    const auto byte = [text](std::size_t index) -> std::uint32_t {
        return index < text.size() ? static_cast<unsigned char>(text[index]) : 0;
    };
    if (encoding == pugi::encoding_utf16_le || encoding == pugi::encoding_utf16_be) {
        const std::size_t high = encoding == pugi::encoding_utf16_le ? 1 : 0;
        const std::uint32_t unit = byte(high) << 8U | byte(1 - high);
        if (unit >= 0xD800 && unit < 0xDC00) return {unit, 4, 4};
        return {unit, 2, unit < 0x80 ? 1U : unit < 0x800 ? 2U : 3U};
    }
    if (encoding == pugi::encoding_latin1) return {byte(0), 1, byte(0) < 0x80 ? 1U : 2U};
    std::size_t length = 1;
    while ((byte(length) & 0xC0U) == 0x80) ++length;
    return {text.starts_with("\xEF\xBB\xBF") ? 0xFEFF : byte(0), length, length};
}

} // namespace

bool is_xml(std::string_view bytes) {
    const std::size_t first = bytes.find_first_not_of(blank);
    return first != std::string_view::npos && bytes[first] == '<';
}

Status XmlDocument::parse() {
    if (std::ranges::count(file_.bytes, '<') > max_tags) {
        return file_.error({1, 1}, fmt::format("the file is past the limit of {} tags", max_tags));
    }
    const pugi::xml_parse_result result =
        document_.load_buffer(file_.bytes.data(), file_.bytes.size(),
                              pugi::parse_default | pugi::parse_doctype | pugi::parse_trim_pcdata);
    encoding_ = result.encoding;
    if (!result) return syntax_error(result);
    for (const pugi::xml_node node : document_) {
        if (node.type() == pugi::node_doctype &&
            std::string_view(node.value()).find("<!ENTITY") != std::string_view::npos) {
            return file_.error(place_of(node), "XML entities are not read; write their values out");
        }
        if (node.type() == pugi::node_element && node != root()) {
            return file_.error(place_of(node), "a second root element; a file holds one effect");
        }
    }
    return {};
}

Error XmlDocument::syntax_error(const pugi::xml_parse_result& result) {
    const std::size_t zero = file_.bytes.find('\0');
    if (encoding_ == pugi::encoding_utf8 && zero != std::string_view::npos) {
        return file_.error(place_at(zero), "the file holds a zero byte, which XML cannot");
    }
    // pugixml stops on the last character of a file that ends too soon, or just after it.
    const SourcePlace place = place_at(result.offset);
    const std::string_view rest = file_.bytes.substr(cursor_.byte);
    const bool at_end = rest.empty() || first_letter(rest, encoding_).bytes >= rest.size();
    const bool in_last_tag = rest.find('>') == std::string_view::npos;
    if (at_end || in_last_tag) {
        return file_.error(place, "the file ends before its XML does; it may be cut short");
    }
    return file_.error(place, fmt::format("malformed XML: {}", result.description()));
}

SourcePlace XmlDocument::place_of(pugi::xml_node node) {
    // An element's offset is that of its name, which follows the '<'.
    const std::ptrdiff_t offset = node.offset_debug() - (node.type() == pugi::node_element ? 1 : 0);
    return place_at(std::max<std::ptrdiff_t>(offset, 0));
}

SourcePlace XmlDocument::place_at(std::size_t offset) {
    if (offset < cursor_.offset) cursor_ = {};
    const std::string_view text = file_.bytes;
    while (cursor_.offset < offset && cursor_.byte < text.size()) {
        const Letter passed = first_letter(text.substr(cursor_.byte), encoding_);
        cursor_.byte = std::min(cursor_.byte + passed.bytes, text.size());
        cursor_.offset += passed.utf8_bytes;
        const bool lone_return =
            passed.code == '\r' && first_letter(text.substr(cursor_.byte), encoding_).code != '\n';
        if (passed.code == '\n' || lone_return) {
            cursor_.place = {cursor_.place.line + 1, 1};
        } else if (passed.code != 0xFEFF) {
            ++cursor_.place.column;
        }
    }
    return cursor_.place;
}

} // namespace motes::detail
