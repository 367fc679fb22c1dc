#pragma once

#include "core/effect/fault.hpp"
#include "core/effect/tree.hpp"

#include <motes/result.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace motes::detail {

/// An error with the line and the column of a byte of `text`, which is valid UTF-8 up to there.
[[nodiscard]] Error error_at(std::string_view text, std::size_t offset, std::string message);

/// The error for a fault in the effect that was read from `text`, whose tree is `root`.
[[nodiscard]] Error place_fault(Fault fault, const Node& root, std::string_view text);

/// The text that an effect was read from. An effect that was built in code has no root.
struct SourceText {
    const Node* root = nullptr;
    std::string_view text{};
    std::string file{};

    /// The error or the warning for a fault.
    [[nodiscard]] Error locate(Fault fault) const;

    /// Whether the text spells out the field at this path, even if only with its default.
    [[nodiscard]] bool has(std::string_view path) const;
};

} // namespace motes::detail
