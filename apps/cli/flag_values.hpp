#pragma once

#include <motes/bake.hpp>
#include <motes/camera.hpp>
#include <motes/math.hpp>
#include <motes/result.hpp>
#include <motes/value.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Readers of the text that follows a flag. Each takes the whole text or says what it expected.
namespace motes::cli {

Result<double> read_number(std::string_view text, double min, double max);
Result<std::uint64_t> read_whole_number(std::string_view text, std::uint64_t min,
                                        std::uint64_t max);

/// Any 64-bit whole number.
Result<std::uint64_t> read_seed(std::string_view text);

/// Seconds, from 0 to a day.
Result<double> read_time(std::string_view text);

/// "T,T,…".
Result<std::vector<double>> read_times(std::string_view text);

/// "X,Y,Z", or "X,Y" with z = 0.
Result<Vec3> read_vector(std::string_view text);

/// "WxH", in pixels.
Result<Viewport> read_size(std::string_view text);

/// "FIRST-LAST", or one frame's number.
Result<bake::FrameRange> read_range(std::string_view text);

/// "#f80" and its longer forms, with or without the "#"; "black", "white" or "transparent".
Result<Color> read_color(std::string_view text);

/// "NAME=VALUE", where the value is a number, two to four of them with commas, or "#f80".
Result<NamedValue> read_parameter(std::string_view text);

/// One of the `words`.
Result<std::string> read_word(std::string_view text, const std::vector<std::string_view>& words);

} // namespace motes::cli
