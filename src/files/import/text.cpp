#include "files/import/text.hpp"

#include "core/effect/from_chars.hpp"
#include "core/effect/suggest.hpp"
#include "files/import/source_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::detail {

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::optional<double> parse_number(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    double value = 0;
    const auto [stop, fault] = from_chars(text.data(), text.data() + text.size(), value);
    const bool whole = fault == std::errc{} && stop == text.data() + text.size();
    return whole && std::abs(value) <= largest_number ? std::optional(value) : std::nullopt;
}

std::string not_a_number(std::string_view name, std::string_view text) {
    return fmt::format("{} is {}; it must be a number, such as 1.5, within the limit of {:g}",
                       quote(name), quote(text), largest_number);
}

std::string repeated_key(std::string_view key) {
    return fmt::format("the key {} is repeated; its last value counts", quote(key));
}

} // namespace motes::detail
