#include "mutator.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <limits>

namespace motes::fuzz {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";

constexpr auto edge_texts = std::to_array<std::string_view>(
    {"0",          "-0",         "1",     "-1",       "2",      "0.5",     "0.001",
     "0.9999999",  "1e-7",       "1e-20", "1e-38",    "1e-45",  "1e-300",  "32",
     "360",        "4096",       "65536", "16777217", "1e9",    "-1e9",    "999999999.9",
     "2147483648", "4294967295", "1e19",  "1e30",     "3.4e38", "-3.4e38", "1e300"});

constexpr double endless = std::numeric_limits<double>::infinity();
constexpr auto edge_numbers =
    std::to_array<double>({0, 1, 2, 0.5, 99, 999, 1e-9, 1e-30, 1e-44, 1e9, 3.9e9, 1e15, 1e19,
                           3.4e38, 1e300, endless, std::numeric_limits<double>::quiet_NaN()});

bool is_text(std::string_view bytes) {
    return bytes.find('\0') == std::string_view::npos;
}

template <class T>
void overwrite(std::string& bytes, std::size_t at, T value) {
    std::memcpy(&bytes[at], &value, std::min(sizeof(value), bytes.size() - at));
}

} // namespace

Mutator::Mutator(const std::vector<std::string>& seeds) : seeds_("\n") {
    for (const std::string& seed : seeds) {
        if (is_text(seed)) seeds_.append(seed).append("\n");
    }
}

void Mutator::mutate(std::string& input, unsigned seed) {
    random_.seed(seed);
    if (input.empty()) return;
    if (is_text(input)) return mutate_text(input);
    mutate_binary(input);
}

Mutator::Span Mutator::any_run(std::string_view text, std::string_view firsts,
                               std::string_view parts) {
    const std::size_t inside = text.find_first_of(firsts, below(text.size()));
    if (inside == std::string_view::npos) return {};
    const std::size_t at = text.find_last_not_of(parts, inside) + 1;
    return {at, std::min(text.find_first_not_of(parts, inside), text.size()) - at};
}

Mutator::Span Mutator::any_piece(std::string_view text, std::string_view openers) {
    const std::size_t opener = text.find_first_of(openers, below(text.size()));
    const std::size_t at = std::min(text.find_first_not_of(" \t\n", opener + 1), text.size());
    std::size_t end = at;
    for (int depth = 0; end < text.size(); ++end) {
        const char c = text[end];
        if (c == '{' || c == '[' || c == '(') ++depth;
        if (c == '}' || c == ']' || c == ')') --depth;
        if (depth < 0 || (depth == 0 && (c == ',' || c == '\n'))) break;
    }
    return {at, end - at};
}

void Mutator::mutate_text(std::string& text) {
    const auto replace = [&](Span old, Span by) {
        text.replace(old.at, old.size, seeds_, by.at, by.size);
    };
    constexpr auto all_openers = std::to_array<std::string_view>({"\n", "{", "[", "(,", ":"});
    const std::string_view openers = all_openers[below(all_openers.size())];
    const std::size_t way = below(8);
    if (way < 4) {
        const Span number = any_run(text, digits, "0123456789.-");
        text.replace(number.at, number.size, edge_texts[below(edge_texts.size())]);
    } else if (way == 4) {
        const Span word = any_run(text, letters, letters);
        replace(word, any_run(seeds_, letters, letters));
    } else if (way == 5) {
        const Span piece = any_piece(text, openers);
        replace(piece, any_piece(seeds_, openers));
    } else if (way == 6) {
        const std::size_t at = any_piece(text, openers).at;
        const bool has_commas = text.find(',') != std::string::npos;
        text.insert(at, has_commas ? "," : "\n");
        replace({at, 0}, any_piece(seeds_, openers));
    } else {
        const Span piece = any_piece(text, openers);
        text.erase(piece.at, piece.size + (text[piece.at + piece.size] == ',' ? 1 : 0));
    }
}

// Numbers are not aligned, so this takes a place where the bytes look like one.
void Mutator::mutate_binary(std::string& bytes) {
    const double number = edge_numbers[below(edge_numbers.size())] * (below(4) == 0 ? -1 : 1);
    const std::size_t at = below(bytes.size());
    const std::size_t exponent = bytes.find_first_of("\x3e\x3f\x40\xbe\xbf\xc0", at);
    const std::size_t way = below(4);
    if (way == 0) return overwrite(bytes, at, ~std::uint64_t{0} >> below(64));
    const std::size_t size = way == 1 ? sizeof(double) : sizeof(float);
    const bool is_found = exponent != std::string::npos && exponent >= size && below(2) == 0;
    const std::size_t start = is_found ? exponent + 1 - size : at;
    if (way == 1) return overwrite(bytes, start, number);
    overwrite(bytes, start, static_cast<float>(number));
}

} // namespace motes::fuzz
