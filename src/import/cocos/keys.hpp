#pragma once

#include "import/plist.hpp"
#include "import/source_file.hpp"

#include <functional>
#include <set>
#include <string>
#include <string_view>

namespace motes::detail::cocos {

/// Reads a plist's values the way Cocos does, and says so wherever that loses something. A read
/// that fails gives 0 or nothing, and `finish` returns the first error.
class Keys {
public:
    Keys(const Plist& plist, SourceFile& file) : plist_(plist), file_(file) {}

    [[nodiscard]] bool has(std::string_view key);

    /// The number that the value starts with; 0 if there is none, or no such key.
    [[nodiscard]] double number(std::string_view key);

    /// Likewise, without its fraction.
    [[nodiscard]] int whole(std::string_view key);

    [[nodiscard]] std::string_view text(std::string_view key);

    /// The bytes of a <data>, or of base64 text.
    [[nodiscard]] std::string bytes(std::string_view key);

    /// Marks a key as known, though it has no use.
    void skip(std::string_view key);

    /// Each is placed at the key's value, or at the dictionary if there is no such key.
    void warn(std::string_view key, std::string message);
    void fail(std::string_view key, std::string message);

    /// Warns of each key that was never asked for.
    Status finish();

private:
    const PlistEntry* find(std::string_view key);
    [[nodiscard]] SourcePlace place_of(std::string_view key);

    const Plist& plist_;
    SourceFile& file_;
    std::set<std::string, std::less<>> known_;
    Status status_;
};

} // namespace motes::detail::cocos
