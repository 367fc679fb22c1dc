#include "core/effect/suggest.hpp"

#include "core/effect/utf8.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <vector>

namespace motes::detail {
namespace {

constexpr std::size_t longest_quote = 60;
constexpr std::size_t longest_list = 24;

/// Insertions, deletions, replacements and swaps of neighbours each count as one.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::vector<std::size_t>> cost(a.size() + 1,
                                               std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) cost[i][0] = i;
    for (std::size_t j = 0; j <= b.size(); ++j) cost[0][j] = j;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replace = cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
            cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, replace});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a.size()][b.size()];
}

/// Whether one is the other with more at an end, as "lifetime" and "start_size" are.
bool extends(std::string_view a, std::string_view b) {
    if (a.size() < b.size()) std::swap(a, b);
    return b.size() >= 3 && (a.starts_with(b) || a.ends_with(b));
}

} // namespace

std::optional<std::string_view> nearest_name(std::string_view name,
                                             std::span<const std::string_view> known) {
    if (name.size() > longest_quote) return std::nullopt;
    const std::string typed = lower_case(name);
    std::optional<std::string_view> best;
    std::size_t best_distance = 0;
    for (const std::string_view candidate : known) {
        if (candidate.size() > longest_quote) continue;
        const std::string lower = lower_case(candidate);
        const std::size_t distance = edit_distance(typed, lower);
        // A prefix that all names share, such as "builtin:", does not make two of them alike.
        const std::size_t own_length = lower.size() - (lower.find(':') + 1);
        const bool near = distance <= (own_length + 1) / 3 || extends(typed, lower);
        if (near && (!best || distance < best_distance)) {
            best = candidate;
            best_distance = distance;
        }
    }
    return best;
}

std::string printable(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const auto character = first_character(text);
        const std::string_view bytes = text.substr(0, character ? character->bytes : 1);
        if (character && !character->is_control()) {
            shown += bytes;
        } else {
            for (const char byte : bytes) {
                shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
            }
        }
        text.remove_prefix(bytes.size());
    }
    return shown;
}

std::string quote(std::string_view text) {
    std::size_t end = 0;
    for (std::size_t count = 0; count < longest_quote && end < text.size(); ++count) {
        const auto character = first_character(text.substr(end));
        end += character ? character->bytes : 1;
    }
    return fmt::format("'{}{}'", printable(text.substr(0, end)), end < text.size() ? "..." : "");
}

std::string unknown_name(std::string_view what, std::string_view name,
                         std::span<const std::string_view> known) {
    std::string message = fmt::format("unknown {} {}", what, quote(name));
    if (const auto near = nearest_name(name, known)) {
        return fmt::format("{}; did you mean {}?", message, quote(*near));
    }
    if (known.empty()) return message + "; there are none";
    message += known.size() == 1 ? "; there is only " : "; use one of ";
    for (std::size_t i = 0; i < std::min(known.size(), longest_list); ++i) {
        if (i > 0) message += ", ";
        message += quote(known[i]);
    }
    return known.size() > longest_list ? message + ", ..." : message;
}

} // namespace motes::detail
