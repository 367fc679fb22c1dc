#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace motes::detail {

/// A word of an expression.
struct Token {
    enum class Type : std::uint8_t { end, number, color, name, symbol };

    Type type = Type::end;
    std::string_view text{};
    std::size_t offset = 0;
};

/// The first token at or after `offset`. Any character that starts no other token is a symbol, and
/// a number takes in the letters that touch it.
[[nodiscard]] Token next_token(std::string_view text, std::size_t offset);

} // namespace motes::detail
