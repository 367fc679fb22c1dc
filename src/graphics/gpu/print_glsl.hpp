#pragma once

#include "core/program/program.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace motes::detail {

/// The function to print, and the arrays of `uint` that stand for two of its banks. The others are
/// `birth`, `exchange` and `record`.
struct GlslNames {
    std::string_view function{};
    std::string_view columns = "column";
    std::string_view results = "result";
};

struct GlslFunction {
    std::string text{};
    /// All that it reads that is the same for all particles, constants included, so that programs
    /// that differ only in their numbers share a shader.
    std::vector<Operand> numbers{};
};

/// Prints what a program does for each particle as a function with no parameters. It finds its
/// numbers in `uvec4 numbers[]`, from the word `first_number` on. `Op::look_up` reads
/// `uvec4 table_rows[]`, and `Op::collide` calls `collide()` between the arrays `swept_path`
/// and `path_end`.
[[nodiscard]] GlslFunction print_glsl(const Program& program, const GlslNames& names,
                                      std::size_t first_number);

} // namespace motes::detail
