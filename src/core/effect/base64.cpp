#include "core/effect/base64.hpp"

#include <array>
#include <cstdint>

namespace motes::detail {
namespace {

constexpr std::string_view base64_alphabet =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

constexpr std::uint8_t not_base64 = 0xFF;

constexpr auto base64_digits = [] {
    std::array<std::uint8_t, 256> table{};
    table.fill(not_base64);
    std::uint8_t digit = 0;
    for (const char letter : base64_alphabet) table[static_cast<unsigned char>(letter)] = digit++;
    return table;
}();

} // namespace

std::string encode_base64(std::string_view bytes) {
    std::string text;
    std::uint32_t bits = 0;
    unsigned held = 0;
    for (const char byte : bytes) {
        bits = bits << 8U | static_cast<unsigned char>(byte);
        for (held += 8; held >= 6; held -= 6) text += base64_alphabet[bits >> (held - 6) & 63U];
    }
    if (held > 0) text += base64_alphabet[bits << (6 - held) & 63U];
    while (text.size() % 4 != 0) text += '=';
    return text;
}

std::string decode_base64(std::string_view text) {
    std::string bytes;
    std::uint32_t bits = 0;
    unsigned held = 0;
    for (const char letter : text.substr(0, text.find('='))) {
        const std::uint8_t digit = base64_digits[static_cast<unsigned char>(letter)];
        if (digit == not_base64) continue;
        bits = bits << 6U | digit;
        for (held += 6; held >= 8; held -= 8) bytes += static_cast<char>(bits >> (held - 8));
    }
    return bytes;
}

} // namespace motes::detail
