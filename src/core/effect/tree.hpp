#pragma once

#include <motes/limits.hpp>
#include <motes/result.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace motes::detail {

/// The bytes of a text from `begin` up to `end`.
struct Span {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    [[nodiscard]] std::string_view of(std::string_view text) const {
        return text.substr(begin, end - begin);
    }
};

/// A JSON value that knows its place in the text. Replacing the bytes of `place` changes this value
/// and leaves the comments and the layout around it.
struct Node {
    enum class Type : std::uint8_t { null, boolean, number, string, list, object };

    Type type = Type::null;
    Span place{};     ///< With its quotes or brackets.
    Span key_place{}; ///< With its quotes, for a member of an object.
    std::string key{};
    std::string text{};           ///< A string with its escapes undone; other scalars as written.
    std::vector<Node> children{}; ///< In the order of the text. An object's keys are unique.

    /// The member of an object that has this key, or null.
    [[nodiscard]] const Node* find(std::string_view name) const;
};

/// What becomes of a key that an object has twice.
enum class RepeatedKeys : std::uint8_t { refuse, keep };

/// Parses UTF-8 JSON, with comments, trailing commas and a byte-order mark, within the limits of
/// an effect file. An error has a line and a column, and no file.
Result<Node> parse_tree(std::string_view text, RepeatedKeys repeated = RepeatedKeys::refuse,
                        std::size_t max_values = limits::file_values);

} // namespace motes::detail
