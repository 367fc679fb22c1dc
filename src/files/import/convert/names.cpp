#include "files/import/convert/names.hpp"

#include "core/effect/utf8.hpp"

#include <fmt/format.h>

namespace motes::detail {

std::string plain_name(std::string_view text) {
    constexpr std::size_t longest = 100;
    constexpr std::string_view special = "\\/:;,*?\"<>|";
    std::string name;
    while (!text.empty() && name.size() < longest) {
        const std::optional<Character> next = first_character(text);
        const bool is_plain =
            next && !next->is_control() && special.find(text[0]) == std::string_view::npos;
        name += is_plain ? text.substr(0, next->bytes) : "_";
        text.remove_prefix(next ? next->bytes : 1);
    }
    if (name.starts_with('.')) name[0] = '_';
    return name;
}

std::string UniqueNames::take(std::string_view wanted) {
    std::string stem = plain_name(wanted);
    // An emitter with no name goes by its index.
    if (stem.find_first_not_of("0123456789 ") == std::string::npos)
        stem = stem.empty() ? "emitter" : "emitter " + stem;
    int& uses = uses_[stem];
    if (++uses == 1) return stem;
    while (uses_.contains(fmt::format("{} {}", stem, uses))) ++uses;
    return uses_.emplace(fmt::format("{} {}", stem, uses), 1).first->first;
}

} // namespace motes::detail
