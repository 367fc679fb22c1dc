#pragma once

#include "files/import/source_file.hpp"

#include <pugixml.hpp>

#include <cstddef>
#include <string_view>

namespace motes::detail {

/// True if the first thing in the text is a tag.
[[nodiscard]] bool is_xml(std::string_view bytes);

/// A parsed XML file that knows the line and column of each element.
class XmlDocument {
public:
    explicit XmlDocument(const SourceFile& file) : file_(file) {}

    /// Refuses malformed text, definitions of entities, and far more tags than an effect has.
    Status parse();

    [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }

    /// Where the node starts. Asking in the document's order takes one pass over the text.
    [[nodiscard]] SourcePlace place_of(pugi::xml_node node);

private:
    /// A character of the file, and its offset in the UTF-8 that pugixml turns the file into.
    struct Cursor {
        std::size_t byte = 0;
        std::size_t offset = 0;
        SourcePlace place{1, 1};
    };

    [[nodiscard]] SourcePlace place_at(std::size_t offset);
    [[nodiscard]] Error syntax_error(const pugi::xml_parse_result& result);

    const SourceFile& file_;
    pugi::xml_document document_;
    pugi::xml_encoding encoding_ = pugi::encoding_utf8;
    Cursor cursor_;
};

} // namespace motes::detail
