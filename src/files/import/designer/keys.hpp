#pragma once

#include "files/import/designer/plist.hpp"
#include "files/import/source_file.hpp"

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace motes::detail::designer {

/// What sets apart the runtimes that play Particle Designer's settings.
struct Dialect {
    std::string_view runtime{}; ///< For messages.
    /// Letter case and dots do not count, so that "startColor.red" is "startColorRed".
    bool loose_keys = false;
};

/// A key as it is compared under `Dialect::loose_keys`.
[[nodiscard]] std::string loose_key(std::string_view key);

/// Reads a file's values the way its runtime does, and says so wherever that loses something. A
/// read that fails gives 0 or nothing, and `finish` returns the first error.
class Keys {
public:
    Keys(const Plist& plist, SourceFile& file, Dialect dialect);

    [[nodiscard]] SourceFile& file() const { return file_; }
    [[nodiscard]] std::string_view runtime() const { return dialect_.runtime; }

    [[nodiscard]] bool has(std::string_view key);

    /// The number that the value starts with; 0 if there is none, or no such key.
    [[nodiscard]] double number(std::string_view key);

    /// Likewise, from pixels to world units.
    [[nodiscard]] double length(std::string_view key) { return number(key) * file_.scale; }

    /// The number without its fraction.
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
    [[nodiscard]] std::string compared(std::string_view key) const;
    const PlistEntry* find(std::string_view key);
    [[nodiscard]] SourcePlace place_of(std::string_view key);

    const Plist& plist_;
    SourceFile& file_;
    Dialect dialect_;
    std::vector<std::string> names_;           ///< Of the entries, as they are compared.
    std::map<std::string, std::string> known_; ///< From a key as compared to its usual spelling.
    Status status_;
};

} // namespace motes::detail::designer
