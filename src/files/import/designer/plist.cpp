#include "files/import/designer/plist.hpp"

#include "files/import/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail {

bool is_binary_plist(std::string_view bytes) {
    return bytes.starts_with("bplist");
}

Result<Plist> read_plist(const SourceFile& file) {
    Result<Plist> plist =
        is_binary_plist(file.bytes) ? read_binary_plist(file) : read_xml_plist(file);
    if (!plist) return plist;
    if (plist->entries.size() > Plist::max_entries) {
        return file.error(plist->entries.back().key_place,
                          fmt::format("the file is past the limit of {} keys", Plist::max_entries));
    }
    return plist;
}

void drop_repeated_keys(Plist& plist, SourceFile& file) {
    std::vector<PlistEntry> kept;
    for (PlistEntry& entry : plist.entries) {
        const auto earlier = std::ranges::find(kept, entry.key, &PlistEntry::key);
        if (earlier != kept.end()) {
            file.warn(entry.key_place, repeated_key(entry.key));
            kept.erase(earlier);
        }
        kept.push_back(std::move(entry));
    }
    plist.entries = std::move(kept);
}

} // namespace motes::detail
