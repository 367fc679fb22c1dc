#include "import/plist.hpp"

#include "effect/suggest.hpp"

#include <fmt/format.h>

#include <set>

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
    std::set<std::string_view> seen;
    for (const PlistEntry& entry : plist->entries) {
        if (!seen.insert(entry.key).second) {
            return file.error(entry.key_place,
                              fmt::format("the key {} is repeated; remove one", quote(entry.key)));
        }
    }
    return plist;
}

} // namespace motes::detail
