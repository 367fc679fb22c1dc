#include "core/program/tokens.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_word(char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

std::size_t word_length(std::string_view rest) {
    return static_cast<std::size_t>(std::find_if_not(rest.begin() + 1, rest.end(), is_word) -
                                    rest.begin());
}

std::size_t number_length(std::string_view rest) {
    std::size_t size = 1;
    for (; size < rest.size(); ++size) {
        const char c = rest[size];
        const bool exponent = rest[size - 1] == 'e' || rest[size - 1] == 'E';
        if (!is_word(c) && c != '.' && !(exponent && (c == '+' || c == '-'))) break;
    }
    return size;
}

std::size_t symbol_length(std::string_view rest) {
    for (const std::string_view pair : {"<=", ">=", "==", "!=", "&&", "||", "^^", "**"}) {
        if (rest.starts_with(pair)) return 2;
    }
    std::size_t size = 1;
    while (size < rest.size() && (static_cast<std::uint8_t>(rest[size]) & 0xc0U) == 0x80U) ++size;
    return size;
}

} // namespace

Token next_token(std::string_view text, std::size_t offset) {
    offset = std::min(text.find_first_not_of(" \t\r\n", offset), text.size());
    const std::string_view rest = text.substr(offset);
    const auto token = [&](Token::Type type, std::size_t size) {
        return Token{type, rest.substr(0, size), offset};
    };
    if (rest.empty()) return token(Token::Type::end, 0);
    if (is_digit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && is_digit(rest[1]))) {
        return token(Token::Type::number, number_length(rest));
    }
    if (rest[0] == '#') return token(Token::Type::color, word_length(rest));
    if (is_word(rest[0])) return token(Token::Type::name, word_length(rest));
    return token(Token::Type::symbol, symbol_length(rest));
}

} // namespace motes::detail
