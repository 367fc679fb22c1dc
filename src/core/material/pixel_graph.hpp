#pragma once

#include "core/program/scope.hpp"

#include <array>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace motes::detail {

using Pair = std::array<Real, 2>;

/// A traced value, and the GLSL variable that is to hold it.
struct NamedParts {
    std::string_view name{};
    Parts value{};
};

/// Adds to a graph what only a shader can do, such as reading a texture, and prints it as GLSL.
class PixelGraph {
public:
    /// Such values are read from this bank, four indices for each.
    static constexpr Bank bank = Bank::birth;

    /// What is hoisted `is_interpolated` along a strip, and is otherwise exact at each pixel.
    explicit PixelGraph(Graph& graph, bool is_interpolated = false)
        : graph_(graph), is_interpolated_(is_interpolated) {}

    /// The value of a GLSL expression of `size` floats, in which {0}, {1} and so on stand for the
    /// arguments. The text is the engine's own, and never a file's.
    Parts glsl(std::string expression, std::size_t size,
               std::initializer_list<Real> arguments = {});
    Real number(std::string expression) { return glsl(std::move(expression), 1).at[0]; }
    Vector vector(std::string expression) { return glsl(std::move(expression), 3).vector(); }

    /// How much of what is the same over a particle is left to the processor.
    enum class Hoist : std::uint8_t { all, only_inputs };

    /// The values that the outputs need from the processor: those that depend on no `glsl`.
    [[nodiscard]] std::vector<Real> hoisted(std::span<const NamedParts> outputs, Hoist hoist);

    /// Statements that declare the outputs. They find the `hoisted` values in `numbers_0.x` and on,
    /// and their own variables start with `prefix`. Nothing if an op has no form in a shader.
    [[nodiscard]] std::optional<std::string> print(std::span<const NamedParts> outputs,
                                                   std::span<const Real> hoisted, char prefix);

private:
    struct Snippet {
        std::string expression;
        std::size_t size;
        std::vector<std::uint32_t> arguments;
    };
    class Printer;

    [[nodiscard]] const Snippet* snippet_of(std::uint32_t node) const;
    [[nodiscard]] std::span<const std::uint32_t> inputs_of(std::uint32_t node) const;
    [[nodiscard]] std::vector<std::uint32_t> nodes_of(std::span<const NamedParts> outputs);

    /// The roots and all that they need, depth first, each after its inputs. The graph's own order
    /// is that in which a compiler evaluates arguments, and a shader's key must not depend on it.
    [[nodiscard]] std::vector<std::uint32_t>
    in_order(std::span<const std::uint32_t> roots,
             const std::function<bool(std::uint32_t)>& is_leaf) const;

    [[nodiscard]] bool is_result_of(Op op, std::uint32_t node) const;

    /// Marks the whole numbers that these nodes hash, as noise does: between two vertices they
    /// would not be whole. Returns whether any was not marked yet.
    bool keep_cells_per_pixel(std::span<const std::uint32_t> nodes,
                              std::vector<bool>& per_pixel) const;

    Graph& graph_;
    bool is_interpolated_;
    std::vector<Snippet> snippets_;
};

} // namespace motes::detail
