#pragma once

#include <motes/math.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace motes::detail {

/// Reads the statements of an .obj or an .mtl file, word by word. A fault throws `MeshRefusal`.
class WavefrontText {
public:
    WavefrontText(std::string_view text, std::string file);

    /// Goes to the next line, and those that a backslash joins to it. False at the end.
    bool next_statement();

    /// Empty at the end of the statement, and at a comment.
    std::string_view word();
    [[nodiscard]] std::string_view peek() const;

    /// All that is left of the statement. It may hold blanks and '#'.
    [[nodiscard]] std::string_view name() const;

    float number();
    Vec3 vector();

    [[nodiscard]] std::uint32_t line() const { return line_; }
    [[noreturn]] void refuse(std::string cause) const;

private:
    std::string_view take_line();

    std::string_view unread_;
    std::string file_;
    std::string statement_;
    std::string_view rest_; ///< Of the statement.
    std::uint32_t line_ = 0;
};

} // namespace motes::detail
