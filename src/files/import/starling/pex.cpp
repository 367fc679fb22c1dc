#include "files/import/starling/pex.hpp"

#include "core/effect/suggest.hpp"
#include "core/effect/utf8.hpp"
#include "files/import/designer/keys.hpp"
#include "files/import/designer/xml.hpp"
#include "files/import/text.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>

#include <map>

namespace motes::detail::starling {
namespace {

/// Starling knows two spellings of three keys, and tries these first.
bool is_preferred(std::string_view key) {
    return key == "particleLifeSpan" || key == "particleLifespanVariance" ||
           key == "FinishParticleSizeVariance";
}

class PexReader {
public:
    explicit PexReader(SourceFile& file) : file_(file), xml_(file) {}

    Result<Plist> read() {
        if (const Status parsed = xml_.parse(); !parsed) return parsed.error();
        const pugi::xml_node root = xml_.root();
        settings_.place = xml_.place_of(root);
        if (lower_case(root.name()) != "particleemitterconfig") {
            return file_.error(settings_.place,
                               fmt::format("the root of a .pex is 'particleEmitterConfig', not {}",
                                           quote(root.name())));
        }
        for (const pugi::xml_node element : root) {
            if (const Status read = read_element(element); !read) return read.error();
        }
        return std::move(settings_);
    }

private:
    Status read_element(pugi::xml_node element) {
        const SourcePlace place = xml_.place_of(element);
        if (element.type() != pugi::node_element) {
            return file_.error(place, R"(expected a setting here, such as <speed value="1"/>)");
        }
        if (element.first_child() || !element.first_attribute()) {
            file_.warn(place, fmt::format("only the attributes of {} are read, as in Starling, "
                                          R"(such as value="1")",
                                          quote(element.name())));
        }
        for (const pugi::xml_attribute attribute : element.attributes()) {
            std::string key = element.name();
            if (lower_case(attribute.name()) != "value") key.append(".").append(attribute.name());
            Status added = add({std::move(key), PlistEntry::Kind::text,
                                std::string(trimmed(attribute.value())), place, place});
            if (!added) return added;
        }
        return {};
    }

    Status add(PlistEntry entry) {
        if (++count_ > Plist::max_entries || entry.key.size() > limits::name_bytes) {
            return file_.error(entry.key_place,
                               fmt::format("the file is past the limit of {} keys of {} bytes",
                                           Plist::max_entries, limits::name_bytes));
        }
        const auto [found, is_new] =
            indices_.emplace(designer::loose_key(entry.key), settings_.entries.size());
        if (is_new) {
            settings_.entries.push_back(std::move(entry));
            return {};
        }
        PlistEntry& kept = settings_.entries[found->second];
        if (kept.value == entry.value) return {};
        if (kept.key == entry.key) {
            file_.warn(entry.key_place, repeated_key(entry.key));
            kept = std::move(entry);
            return {};
        }
        if (is_preferred(entry.key)) std::swap(kept, entry);
        file_.warn(entry.key_place, fmt::format("the key {} is ignored, since the file has {} too",
                                                quote(entry.key), quote(kept.key)));
        return {};
    }

    SourceFile& file_;
    XmlDocument xml_;
    Plist settings_;
    std::map<std::string, std::size_t> indices_;
    std::size_t count_ = 0;
};

} // namespace

Result<Plist> read_pex(SourceFile& file) {
    return PexReader(file).read();
}

} // namespace motes::detail::starling
