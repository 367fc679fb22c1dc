#include "core/material/pixel_graph.hpp"

#include <fmt/args.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace motes::detail {
namespace {

/// One output of an op, in GLSL. Empty for an op that no value of an effect file records.
std::string glsl_of(Op op, std::size_t output) {
    switch (op) {
    case Op::copy: return "{0}";
    case Op::add: return "{0} + {1}";
    case Op::subtract: return "{0} - {1}";
    case Op::multiply: return "{0} * {1}";
    case Op::divide: return "{0} / {1}";
    case Op::min: return "min({0}, {1})";
    case Op::max: return "max({0}, {1})";
    case Op::abs: return "abs({0})";
    case Op::sqrt: return "sqrt(max({0}, 0.0))";
    case Op::floor: return "floor({0})";
    case Op::if_less: return "{0} < {1} ? {2} : {3}";
    case Op::if_less_equal: return "{0} <= {1} ? {2} : {3}";
    case Op::if_equal: return "{0} == {1} ? {2} : {3}";
    case Op::multiply_add: return "{0} * {1} + {2}";
    case Op::mix: return "mix({0}, {1}, {2})";
    case Op::mix_colors: return fmt::format("mix({{{}}}, {{{}}}, {{8}})", output, output + 4);
    case Op::ramp: return "clamp(({0} - {1}) * {2}, 0.0, 1.0)";
    case Op::sin_cos: return output == 0 ? "sin(reduced_angle({0}))" : "cos(reduced_angle({0}))";
    case Op::atan2: return "{0} == 0.0 && {1} == 0.0 ? 0.0 : atan({0}, {1})";
    case Op::exp: return "exp({0})";
    case Op::log: return "{0} > 0.0 ? log({0}) : -1e30";
    case Op::hash: return "scramble({0} ^ {1})";
    case Op::random: return "float(scramble({0} ^ {1}) >> 8u) / 16777216.0";
    default: return {};
    }
}

std::string float_literal(float number) {
    if (!std::isfinite(number))
        return fmt::format("uintBitsToFloat({:#x}u)", std::bit_cast<std::uint32_t>(number));
    std::string text = fmt::format("{}", number);
    if (text.find_first_of(".e") == std::string::npos) text += ".0";
    return std::signbit(number) ? '(' + text + ')' : text;
}

std::string glsl_type(std::size_t size) {
    return size == 1 ? "float" : fmt::format("vec{}", size);
}

std::string filled_in(std::string_view pattern, std::span<const std::string> arguments) {
    fmt::dynamic_format_arg_store<fmt::format_context> store;
    for (const std::string& argument : arguments) store.push_back(argument);
    return fmt::vformat(pattern, store);
}

} // namespace

class PixelGraph::Printer {
public:
    Printer(PixelGraph& pixels, char prefix)
        : pixels_(pixels), graph_(pixels.graph_), prefix_(prefix), names_(graph_.nodes().size()),
          snippet_names_(pixels.snippets_.size()) {}

    std::optional<std::string> run(std::span<const std::uint32_t> roots,
                                   std::span<const NamedParts> outputs,
                                   std::span<const Real> hoisted) && {
        for (std::size_t i = 0; i < hoisted.size(); ++i)
            names_[graph_.node_of(hoisted[i])] = fmt::format("numbers_{}.{}", i / 4, "xyzw"[i % 4]);
        const auto is_named = [&](std::uint32_t node) { return !names_[node].empty(); };
        for (const std::uint32_t node : pixels_.in_order(roots, is_named)) {
            if (!is_named(node) && !name(node)) return std::nullopt;
        }
        for (const auto& [name, value] : outputs) {
            std::vector<std::string> parts;
            for (const Real& part : std::span(value.at).first(value.size))
                parts.push_back(names_[graph_.node_of(part)]);
            text_ += fmt::format("    {0} {1} = {0}({2});\n", glsl_type(value.size), name,
                                 fmt::join(parts, ", "));
        }
        return std::move(text_);
    }

private:
    std::string declare(std::string_view type, std::string_view expression) {
        const std::string variable = fmt::format("{}{}", prefix_, variables_++);
        text_ += fmt::format("    {} {} = {};\n", type, variable, expression);
        return variable;
    }

    [[nodiscard]] std::string as_integer(std::uint32_t node) const {
        const Operand place = graph_.nodes()[node].place;
        if (pixels_.is_result_of(Op::hash, node)) return names_[node];
        // Interpolation may change a draw's last bits from pixel to pixel.
        if (pixels_.is_interpolated_ && pixels_.is_result_of(Op::random, node) &&
            names_[node].starts_with("numbers_"))
            return fmt::format("uint(max({}, 0.0) * 1024.0)", names_[node]);
        if (place.bank != Bank::constant) return fmt::format("floatBitsToUint({})", names_[node]);
        return fmt::format("{:#x}u", std::bit_cast<std::uint32_t>(graph_.constants()[place.index]));
    }

    std::string computed(std::string_view type, std::string_view pattern, std::uint32_t node,
                         bool of_integers) {
        std::vector<std::string> arguments;
        for (const std::uint32_t input : pixels_.inputs_of(node))
            arguments.push_back(of_integers ? as_integer(input) : names_[input]);
        return declare(type, filled_in(pattern, arguments));
    }

    bool name(std::uint32_t node) {
        const auto [place, call] = graph_.nodes()[node];
        if (call != Graph::no_call) {
            const Op op = graph_.calls()[call].op;
            const std::string pattern = glsl_of(op, node - graph_.calls()[call].first_output);
            if (pattern.empty()) return false;
            names_[node] = computed(op == Op::hash ? "uint" : "float", pattern, node,
                                    op == Op::hash || op == Op::random);
        } else if (const Snippet* snippet = pixels_.snippet_of(node)) {
            std::string& whole = snippet_names_[place.index / 4];
            if (whole.empty())
                whole = computed(glsl_type(snippet->size), snippet->expression, node, false);
            names_[node] = snippet->size == 1 ? whole : whole + '.' + "xyzw"[place.index % 4];
        } else {
            names_[node] = float_literal(graph_.constants()[place.index]);
        }
        return true;
    }

    PixelGraph& pixels_;
    Graph& graph_;
    char prefix_;
    std::vector<std::string> names_; ///< By node.
    std::vector<std::string> snippet_names_;
    std::size_t variables_ = 0;
    std::string text_;
};

Parts PixelGraph::glsl(std::string expression, std::size_t size,
                       std::initializer_list<Real> arguments) {
    Snippet snippet{std::move(expression), size, {}};
    for (const Real& argument : arguments) snippet.arguments.push_back(graph_.node_of(argument));
    const auto known = std::ranges::find_if(snippets_, [&](const Snippet& other) {
        return other.arguments == snippet.arguments && other.expression == snippet.expression;
    });
    const auto index = static_cast<std::size_t>(known - snippets_.begin());
    if (known == snippets_.end()) snippets_.push_back(std::move(snippet));
    Parts value;
    value.size = size;
    for (std::size_t i = 0; i < size; ++i) value.at[i] = graph_.read(bank, 4 * index + i);
    return value;
}

const PixelGraph::Snippet* PixelGraph::snippet_of(std::uint32_t node) const {
    const Operand place = graph_.nodes()[node].place;
    return place.bank == bank ? &snippets_[place.index / 4] : nullptr;
}

std::span<const std::uint32_t> PixelGraph::inputs_of(std::uint32_t node) const {
    if (const Snippet* snippet = snippet_of(node)) return snippet->arguments;
    const std::uint32_t call = graph_.nodes()[node].call;
    if (call == Graph::no_call) return {};
    return graph_.calls()[call].inputs;
}

std::vector<std::uint32_t> PixelGraph::nodes_of(std::span<const NamedParts> outputs) {
    std::vector<std::uint32_t> nodes;
    for (const NamedParts& output : outputs) {
        for (const Real& part : std::span(output.value.at).first(output.value.size))
            nodes.push_back(graph_.node_of(part));
    }
    return nodes;
}

std::vector<std::uint32_t>
PixelGraph::in_order(std::span<const std::uint32_t> roots,
                     const std::function<bool(std::uint32_t)>& is_leaf) const {
    struct Visit {
        std::uint32_t node;
        std::span<const std::uint32_t> inputs_left;
    };
    std::vector<std::uint32_t> order;
    std::vector<bool> seen(graph_.nodes().size());
    std::vector<Visit> path{{0, roots}};
    while (path.size() > 1 || !path.back().inputs_left.empty()) {
        auto& [node, left] = path.back();
        if (left.empty()) {
            order.push_back(node);
            path.pop_back();
            continue;
        }
        const std::uint32_t next = left.front();
        left = left.subspan(1);
        if (seen[next]) continue;
        seen[next] = true;
        path.push_back({next, is_leaf(next) ? std::span<const std::uint32_t>() : inputs_of(next)});
    }
    return order;
}

bool PixelGraph::is_result_of(Op op, std::uint32_t node) const {
    const std::uint32_t call = graph_.nodes()[node].call;
    return call != Graph::no_call && graph_.calls()[call].op == op;
}

bool PixelGraph::keep_cells_per_pixel(std::span<const std::uint32_t> nodes,
                                      std::vector<bool>& per_pixel) const {
    bool is_changed = false;
    for (const std::uint32_t node : nodes) {
        if (!is_result_of(Op::hash, node)) continue;
        std::uint32_t cell = inputs_of(node)[0];
        while (is_result_of(Op::add, cell) || is_result_of(Op::subtract, cell))
            cell = inputs_of(cell)[0];
        if (!is_result_of(Op::floor, cell) || per_pixel[cell]) continue;
        per_pixel[cell] = true;
        is_changed = true;
    }
    return is_changed;
}

std::vector<Real> PixelGraph::hoisted(std::span<const NamedParts> outputs, Hoist hoist) {
    const std::vector<std::uint32_t> roots = nodes_of(outputs);
    std::vector<bool> per_pixel(graph_.nodes().size());
    const auto is_per_pixel = [&](std::uint32_t node) -> bool { return per_pixel[node]; };
    // An attribute cannot hold an integer: no hash is hoisted, and every draw from a key is.
    const auto can_hoist = [&](std::uint32_t node) {
        const auto [place, call] = graph_.nodes()[node];
        if (per_pixel[node] || place.bank == Bank::constant) return false;
        if (call == Graph::no_call) return true;
        return hoist == Hoist::all ? !is_result_of(Op::hash, node) : is_result_of(Op::random, node);
    };
    std::vector<std::uint32_t> needed;
    do {
        for (std::uint32_t node = 0; node < per_pixel.size(); ++node) {
            if (snippet_of(node) != nullptr || std::ranges::any_of(inputs_of(node), is_per_pixel))
                per_pixel[node] = true;
        }
        needed = in_order(roots, can_hoist);
    } while (is_interpolated_ && keep_cells_per_pixel(needed, per_pixel));
    std::vector<Real> values;
    for (const std::uint32_t node : needed) {
        if (can_hoist(node)) values.push_back(graph_.value_of(node));
    }
    return values;
}

std::optional<std::string> PixelGraph::print(std::span<const NamedParts> outputs,
                                             std::span<const Real> hoisted, char prefix) {
    const std::vector<std::uint32_t> roots = nodes_of(outputs);
    return Printer(*this, prefix).run(roots, outputs, hoisted);
}

} // namespace motes::detail
