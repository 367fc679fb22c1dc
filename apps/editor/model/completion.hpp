#pragma once

#include "model/fields.hpp"

// The text of an expression as it is typed: its names, what may complete one, and its lines.
namespace motes::editor {

struct NameInText {
    std::size_t begin = 0;
    std::string_view name{};
    bool is_texture = false; ///< It is the first argument of `sample`.
};

/// The variables that it reads. Functions, parts such as `.x`, and colours are none.
[[nodiscard]] std::vector<NameInText> names_in(std::string_view expression);

struct Completion {
    std::string usage{}; ///< Such as "age" or "mix(a, b, t)".
    std::string_view help{};

    /// What is put in: a variable, or a function and its bracket.
    [[nodiscard]] std::string text() const;
};

/// What an expression at a path can use, the effect's own names first.
[[nodiscard]] std::vector<Completion> terms_at(const EffectText& text, std::string_view path);

/// The start of the name that ends at the cursor. It is empty after a dot, or in a number.
[[nodiscard]] std::string_view name_before(std::string_view expression, std::size_t cursor);

/// The terms that go on from the start of a name. None once it is whole and nothing longer fits.
[[nodiscard]] std::vector<Completion> completions_of(std::vector<Completion> terms,
                                                     std::string_view start);

/// Breaks long lines at spaces, for display. `unwrapped` takes those breaks out again, and keeps
/// the author's own.
[[nodiscard]] std::string wrapped(std::string_view expression, std::size_t columns);
[[nodiscard]] std::string unwrapped(std::string_view shown);

} // namespace motes::editor
