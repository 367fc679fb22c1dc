#pragma once

#include "core/effect/tree.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace motes::detail {

/// An element or a member as text, with the comments that belong to it.
struct Passage {
    std::string body{};  ///< With no comma. Its later lines have their indentation.
    std::string above{}; ///< Whole lines.
    std::string after{}; ///< The rest of its last line.
};

/// Changes to a text, at the places that its tree gives. They must not overlap, so a list or an
/// object takes one insertion or removal.
class Patch {
public:
    explicit Patch(std::string_view text);

    void replace(const Node& node, std::string with);
    void insert(const Node& parent, std::size_t index, const Passage& passage);

    /// The comments of an element go with it; those of a member stay.
    void remove(const Node& parent, std::size_t index);

    [[nodiscard]] Passage passage_of(const Node& child) const;

    /// The lines of `body` after its first, indented for a child of this list.
    [[nodiscard]] std::string indented(std::string_view body, const Node& list) const;

    /// Whether it shares no line with anything but comments.
    [[nodiscard]] bool stands_alone(const Node& child) const { return lines_of(child).has_value(); }

    [[nodiscard]] std::string result();

private:
    struct Splice {
        std::size_t begin = 0;
        std::size_t end = 0;
        std::string text{};
    };

    /// Offsets round a child that stands alone.
    struct Lines {
        std::size_t comments = 0; ///< The start of the comment lines above it.
        std::size_t first = 0;    ///< The start of its first line.
        std::size_t tail = 0;     ///< After it and its comma.
        std::size_t end = 0;      ///< Of its last line, before the line break.
    };

    [[nodiscard]] std::optional<Lines> lines_of(const Node& child) const;
    [[nodiscard]] std::optional<std::size_t> comma_after(const Node& child) const;
    [[nodiscard]] std::size_t line_start(std::size_t at) const;
    [[nodiscard]] std::size_t next_line(std::size_t line_end) const;
    [[nodiscard]] std::size_t skip_spaces(std::size_t at) const;
    [[nodiscard]] std::string indent_at(std::size_t at) const;
    [[nodiscard]] std::string child_indent(const Node& parent) const;
    [[nodiscard]] std::string in_line(const Passage& passage) const;
    void insert_first(const Node& parent, const Passage& passage);

    std::string_view text_;
    std::string line_break_;
    std::vector<Splice> splices_;
};

} // namespace motes::detail
