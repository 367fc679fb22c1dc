#pragma once

#include "core/effect/fault.hpp"
#include "core/effect/field.hpp"
#include "core/effect/tree.hpp"

#include <motes/value.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

// Each `read` fills `out` from a node. It refuses only what the C++ type cannot hold; `validate`
// has the rules. A fault's path starts from the node.
namespace motes::detail {

[[nodiscard]] Finding read(const Node& node, const Field& field, float& out);
[[nodiscard]] Finding read(const Node& node, const Field& field, std::int32_t& out);
[[nodiscard]] Finding read(const Node& node, const Field& field, std::uint32_t& out);
[[nodiscard]] Finding read(const Node& node, const Field& field, std::uint64_t& out);
[[nodiscard]] Finding read(const Node& node, const Field& field, bool& out);
[[nodiscard]] Finding read(const Node& node, const Field& field, std::string& out);
[[nodiscard]] Finding read(const Node& node, const Field& field, Value& out);

/// Gives the index of the node's text in the field's words.
[[nodiscard]] Finding read_word(const Node& node, const Field& field, std::size_t& out);

template <class Word>
    requires std::is_enum_v<Word>
[[nodiscard]] Finding read(const Node& node, const Field& field, Word& out) {
    std::size_t index = 0;
    Finding found = read_word(node, field, index);
    out = static_cast<Word>(index);
    return found;
}

/// "'life' must be a number, not true", where `subject` is "'life'" and `wanted` is "a number".
[[nodiscard]] Finding mistyped(const Node& node, std::string_view subject, std::string_view wanted);

/// The first member of the object whose key is not known, or null.
[[nodiscard]] const Node* find_unknown(const Node& object, std::span<const std::string_view> known);

} // namespace motes::detail
