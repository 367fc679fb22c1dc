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

std::string_view take_line(std::string_view& text) {
    const auto end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
    const std::string_view line(text.begin(), end);
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    return line;
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

bool contains_any(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return contains(text, part); });
}

std::string stem_of(std::string_view path) {
    const std::string_view name = path.substr(path.rfind('/') + 1);
    return std::string(name.substr(0, name.rfind('.')));
}

std::string list_of_counts(const std::map<std::string, std::size_t>& counts) {
    std::string list;
    for (const auto& [name, count] : counts)
        list += fmt::format("{}{} {}", list.empty() ? "" : ", ", count, printable(name));
    return list;
}

std::string did_you_mean(std::optional<std::string_view> name) {
    return name ? "; did you mean " + quote(*name) + "?" : "";
}

} // namespace motes::detail
