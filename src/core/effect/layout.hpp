#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace motes::detail {

/// JSON that has still to be laid out in lines.
struct Json {
    enum class Type : std::uint8_t { scalar, list, object };

    Type type = Type::scalar;
    std::string text{}; ///< A scalar, as it is written.
    std::string key{};  ///< For a member of an object.
    std::vector<Json> children{};
    bool spread = false; ///< Each child takes a line, even if all would fit on one.

    [[nodiscard]] static Json string(std::string_view text);
    /// The shortest text that reads back as this float, in any locale.
    [[nodiscard]] static Json number(float number);
    [[nodiscard]] static Json integer(std::uint64_t number);
    [[nodiscard]] static Json boolean(bool flag);
    [[nodiscard]] static Json list(std::vector<Json> elements = {});
    [[nodiscard]] static Json object();

    /// Adds a member to an object.
    Json& add(std::string_view name, Json value);
};

/// The text, on one line.
[[nodiscard]] std::string one_line(const Json& json);

/// The text, with a line for each child of whatever does not fit on one, and a final line feed.
[[nodiscard]] std::string lay_out(const Json& json);

} // namespace motes::detail
