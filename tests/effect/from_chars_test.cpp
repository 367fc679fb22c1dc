#include "core/effect/from_chars.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <string_view>

namespace motes::detail {
namespace {

template <class Float>
std::errc read_all(std::string_view text, Float& value) {
    const char* first = std::to_address(text.begin());
    const auto [end, error] = detail::from_chars(first, first + text.size(), value);
    EXPECT_EQ(end, first + text.size()) << text;
    return error;
}

TEST(FromChars, NumberThatAFloatCannotHoldIsOutOfRangeAndLeavesTheValue) {
    for (const std::string_view text : {"1e39", "-1e39", "1e-46", "0.001e-44", "1e99999999999"}) {
        float value = 7;
        EXPECT_EQ(read_all(text, value), std::errc::result_out_of_range) << text;
        EXPECT_EQ(value, 7) << text;
    }
    double wide = 0;
    EXPECT_EQ(read_all("1e39", wide), std::errc{});
    EXPECT_EQ(read_all("1e309", wide), std::errc::result_out_of_range);
}

TEST(FromChars, ZeroInfinityAndTheLeastFloatAreInRange) {
    float value = 7;
    EXPECT_EQ(read_all("-0.00e12", value), std::errc{});
    EXPECT_TRUE(value == 0 && std::signbit(value));
    EXPECT_EQ(read_all("inf", value), std::errc{});
    EXPECT_EQ(value, std::numeric_limits<float>::infinity());
    EXPECT_EQ(read_all("1e-45", value), std::errc{});
    EXPECT_EQ(value, std::numeric_limits<float>::denorm_min());
}

} // namespace
} // namespace motes::detail
