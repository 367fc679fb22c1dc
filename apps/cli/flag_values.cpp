#include "flag_values.hpp"

#include <motes/limits.hpp>

#include <fmt/ranges.h>

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <optional>

namespace motes::cli {
namespace {

constexpr double longest_time = 24 * 60 * 60;
constexpr double largest_vector_part = 1e9;

Error expected(std::string_view what, std::string_view text) {
    return {fmt::format("expected {}, not '{}'", what, text)};
}

std::string_view trim(std::string_view text) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    return text;
}

template <class Number>
std::optional<Number> number_in(std::string_view text, Number min, Number max) {
    text = trim(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number number{};
    const auto [end, error] = [&] {
        const char* first = text.data();
        if constexpr (std::is_floating_point_v<Number>) {
            return fast_float::from_chars(first, first + text.size(), number);
        } else {
            return std::from_chars(first, first + text.size(), number);
        }
    }();
    const bool all_read = error == std::errc{} && end == text.data() + text.size();
    if (all_read && number >= min && number <= max) return number;
    return std::nullopt;
}

/// Numbers between commas, with or without square brackets. Empty if any is not valid.
template <class Number>
std::vector<Number> numbers_in(std::string_view text, Number min, Number max) {
    text = trim(text);
    if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
    std::vector<Number> numbers;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t comma = std::min(text.find(',', start), text.size());
        const auto number = number_in(text.substr(start, comma - start), min, max);
        if (!number) return {};
        numbers.push_back(*number);
        start = comma + 1;
    }
    return numbers;
}

std::optional<Value> constant_in(std::string_view text) {
    if (const auto color = parse_color(trim(text))) return Value(*color);
    constexpr float largest = std::numeric_limits<float>::max();
    const std::vector<float> parts = numbers_in(text, -largest, largest);
    switch (parts.size()) {
    case 1: return Value(parts[0]);
    case 2: return Value(parts[0], parts[1]);
    case 3: return Value(parts[0], parts[1], parts[2]);
    case 4: return Value(parts[0], parts[1], parts[2], parts[3]);
    default: return std::nullopt;
    }
}

} // namespace

Result<double> read_number(std::string_view text, double min, double max) {
    if (const auto number = number_in(text, min, max)) return *number;
    return expected(fmt::format("a number from {} to {}", min, max), text);
}

Result<std::uint64_t> read_whole_number(std::string_view text, std::uint64_t min,
                                        std::uint64_t max) {
    if (const auto number = number_in(text, min, max)) return *number;
    return expected(fmt::format("a whole number from {} to {}", min, max), text);
}

Result<std::uint64_t> read_seed(std::string_view text) {
    return read_whole_number(text, 0, std::numeric_limits<std::uint64_t>::max());
}

Result<double> read_time(std::string_view text) {
    return read_number(text, 0, longest_time);
}

Result<std::vector<double>> read_times(std::string_view text) {
    std::vector<double> times = numbers_in(text, 0.0, longest_time);
    if (!times.empty()) return times;
    return expected(fmt::format("seconds from 0 to {}, such as 0.5,1,2", longest_time), text);
}

Result<Vec3> read_vector(std::string_view text) {
    constexpr auto largest = static_cast<float>(largest_vector_part);
    const std::vector<float> parts = numbers_in(text, -largest, largest);
    if (parts.size() == 2) return Vec3{parts[0], parts[1], 0};
    if (parts.size() == 3) return Vec3{parts[0], parts[1], parts[2]};
    return expected(fmt::format("X,Y,Z, each from -{0} to {0}", largest_vector_part), text);
}

Result<Viewport> read_size(std::string_view text) {
    constexpr auto largest = static_cast<int>(limits::image_side);
    if (const std::size_t cross = text.find_first_of("xX"); cross != std::string_view::npos) {
        const auto width = number_in(text.substr(0, cross), 1, largest);
        const auto height = number_in(text.substr(cross + 1), 1, largest);
        if (width && height) return Viewport{*width, *height};
    }
    return expected(fmt::format("a size such as 640x480, each side from 1 to {}", largest), text);
}

Result<bake::FrameRange> read_range(std::string_view text) {
    const std::size_t dash = text.find('-');
    const auto first = number_in(text.substr(0, dash), 0, bake::most_frames);
    const auto last = number_in(text.substr(dash + 1), 0, bake::most_frames);
    if (first && last && *first <= *last) return bake::FrameRange{*first, *last};
    return expected("frames such as 0-15", text);
}

Result<Color> read_color(std::string_view text) {
    if (text == "black") return Color{0, 0, 0, 1};
    if (text == "white") return Color{1, 1, 1, 1};
    if (text == "transparent") return Color{0, 0, 0, 0};
    // A shell takes an unquoted "#" for a comment, so it may be left out.
    const std::string digits(text.substr(text.starts_with('#') ? 1 : 0));
    if (const auto color = parse_color('#' + digits)) return *color;
    return expected("a colour such as '#203040', black, white or transparent", text);
}

Result<NamedValue> read_parameter(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == 0 || equals == std::string_view::npos) return expected("NAME=VALUE", text);
    const std::string_view value = text.substr(equals + 1);
    if (auto constant = constant_in(value))
        return NamedValue{std::string(trim(text.substr(0, equals))), std::move(*constant)};
    return expected("a number, a vector such as 0,1,0 or a colour such as #ff8800", value);
}

Result<std::string> read_word(std::string_view text, const std::vector<std::string_view>& words) {
    if (std::ranges::find(words, text) != words.end()) return std::string(text);
    return expected(fmt::format("one of {}", fmt::join(words, ", ")), text);
}

} // namespace motes::cli
