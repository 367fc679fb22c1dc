#include "files/mesh/text_numbers.hpp"

#include "core/effect/from_chars.hpp"

#include <cmath>
#include <limits>
#include <string>

namespace motes::detail {

std::optional<double> parse_real(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    double number = 0;
    const char* start = word.data();
    const auto [end, error] = detail::from_chars(start, start + word.size(), number);
    if (error == std::errc::invalid_argument) return std::nullopt;
    const std::string_view rest = word.substr(end - start);
    if (rest.starts_with('#')) return std::numeric_limits<double>::quiet_NaN();
    if (rest.starts_with(',') && rest.find(',', 1) == std::string_view::npos)
        return parse_real(std::string(word).replace(end - start, 1, "."));
    if (!rest.empty()) return std::nullopt;
    if (error != std::errc::result_out_of_range) return number;
    const bool tiny = word.find('-', 1) != std::string_view::npos;
    return tiny ? 0 : std::numeric_limits<double>::infinity();
}

std::optional<std::int64_t> parse_whole(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    std::int64_t number = 0;
    const char* start = word.data();
    const auto [end, error] = detail::from_chars(start, start + word.size(), number);
    if (error != std::errc() || end != start + word.size()) return std::nullopt;
    return number;
}

float to_float(double number) {
    using Limits = std::numeric_limits<float>;
    return std::abs(number) > Limits::max() ? Limits::infinity() : static_cast<float>(number);
}

Vec3 vector_at(const double* parts) {
    return {to_float(parts[0]), to_float(parts[1]), to_float(parts[2])};
}

} // namespace motes::detail
