#pragma once

#include "files/import/source_file.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace motes::detail {

/// A key of a property list's root dictionary, and its value.
struct PlistEntry {
    enum class Kind : std::uint8_t {
        text,  ///< A string, a number or a boolean, as text. Writers use them interchangeably.
        data,  ///< Bytes.
        other, ///< An array, a dictionary or a date. Its content is not read.
    };

    std::string key{};
    Kind kind = Kind::other;
    std::string value{};
    SourcePlace key_place{};
    SourcePlace value_place{};
};

/// An Apple property list whose root is a dictionary.
struct Plist {
    static constexpr std::size_t max_entries = 1024;

    std::vector<PlistEntry> entries{}; ///< In the file's order.
    SourcePlace place{};               ///< Of the dictionary.
};

[[nodiscard]] bool is_binary_plist(std::string_view bytes);

/// Reads either form.
Result<Plist> read_plist(const SourceFile& file);

/// Keeps the last value of each key, as Cocos does, and warns of the repeats.
void drop_repeated_keys(Plist& plist, SourceFile& file);

/// The two forms, for `read_plist`. Each stops at one entry more than `Plist::max_entries`.
Result<Plist> read_xml_plist(const SourceFile& file);
Result<Plist> read_binary_plist(const SourceFile& file);

} // namespace motes::detail
