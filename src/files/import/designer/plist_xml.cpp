#include "files/import/designer/plist.hpp"

#include "core/effect/base64.hpp"
#include "core/effect/suggest.hpp"
#include "files/import/designer/xml.hpp"

#include <algorithm>
#include <array>

namespace motes::detail {
namespace {

constexpr auto value_tags = std::to_array<std::string_view>(
    {"real", "integer", "string", "true", "false", "data", "date", "array", "dict"});

class XmlPlistReader {
public:
    explicit XmlPlistReader(const SourceFile& file) : file_(file), xml_(file) {}

    Result<Plist> read() {
        if (const Status parsed = xml_.parse(); !parsed) return parsed.error();
        const pugi::xml_node root = xml_.root();
        if (tag_of(root) != "plist") {
            return error(root, "this XML is not an effect that motes reads: its root is " +
                                   quote(tag_of(root)) +
                                   ", not 'plist' or 'particleEmitterConfig'");
        }
        const pugi::xml_node dictionary = root.first_child();
        if (tag_of(dictionary) != "dict" || dictionary.next_sibling()) {
            return error(root, "the <plist> of a particle effect holds one <dict>");
        }
        Plist plist{.place = xml_.place_of(dictionary)};
        for (pugi::xml_node key = dictionary.first_child();
             key && plist.entries.size() <= Plist::max_entries;
             key = key.next_sibling().next_sibling()) {
            if (const Status read = read_entry(key, plist.entries.emplace_back()); !read) {
                return read.error();
            }
        }
        return plist;
    }

private:
    static std::string_view tag_of(pugi::xml_node node) { return node.name(); }

    Error error(pugi::xml_node node, std::string message) {
        return file_.error(xml_.place_of(node), std::move(message));
    }

    /// A comment splits an element's text into several nodes.
    Status read_text(pugi::xml_node element, std::string& text) {
        for (const pugi::xml_node part : element) {
            if (part.type() == pugi::node_element) {
                return error(part, quote(tag_of(element)) + " holds only text, and no other tag");
            }
            text += part.value();
        }
        return {};
    }

    Status read_entry(pugi::xml_node key, PlistEntry& entry) {
        if (tag_of(key) != "key") return error(key, "expected a <key> here");
        if (Status read = read_text(key, entry.key); !read) return read;
        const pugi::xml_node value = key.next_sibling();
        const std::string_view tag = tag_of(value);
        if (tag.empty() || tag == "key") {
            return error(key, "the key " + quote(entry.key) + " needs a value, such as a <real>");
        }
        if (std::ranges::find(value_tags, tag) == value_tags.end()) {
            return error(value, unknown_name("tag", tag, value_tags));
        }
        entry.key_place = xml_.place_of(key);
        entry.value_place = xml_.place_of(value);
        if (tag == "date" || tag == "array" || tag == "dict") return {};

        if (Status read = read_text(value, entry.value); !read) return read;
        entry.kind = tag == "data" ? PlistEntry::Kind::data : PlistEntry::Kind::text;
        if (tag == "data") entry.value = decode_base64(entry.value);
        if (tag == "true" || tag == "false") entry.value = tag;
        return {};
    }

    const SourceFile& file_;
    XmlDocument xml_;
};

} // namespace

Result<Plist> read_xml_plist(const SourceFile& file) {
    return XmlPlistReader(file).read();
}

} // namespace motes::detail
