#include "core/material/trace_material.hpp"

#include "core/effect/draw_fields.hpp"
#include "core/material/pixel_scope.hpp"
#include "core/program/hashing.hpp"
#include "core/program/lower.hpp"
#include "core/program/trace_value.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace motes::detail {
namespace {

void apply_layers(const MaterialSource& source, LayerType::Stage stage, PixelScope& scope) {
    const std::vector<MaterialLayer>& layers = source.draw.material.layers;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const LayerType& type = layer_type(layers[i].type);
        if (type.stage != stage || !layers[i].enabled) continue;
        scope.layer = i;
        const Place place = source.place.inner(fmt::format(".layers[{}]", i));
        type.body(scope.surface, {layers[i].settings, place, scope}, scope);
    }
}

/// Leaves the pixel in the scope. Returns whether its alpha is still that of its texture, or 1.
bool trace_surface(const MaterialSource& source, PixelScope& scope) {
    const DrawMaterial& material = source.draw.material;
    PixelState& surface = scope.surface;
    apply_layers(source, LayerType::Stage::coordinates, scope);
    const Texel texel = scope.main_texel();
    surface.color = texel.color;
    surface.alpha = texel.alpha;
    if (material.color) {
        const Parts color = trace_value(*material.color, fields::material_color,
                                        source.place.inner(".color"), scope);
        surface.color = color.vector();
        // A disc's texel is its outline.
        surface.alpha =
            source.draw.type == DrawType::disc ? min(color.at[3], texel.alpha) : color.at[3];
    }
    apply_layers(source, LayerType::Stage::surface, scope);
    for (std::size_t i = 0; i < material.variables.size(); ++i) scope.own_variable(i);
    return surface.alpha.same_as(texel.alpha) || surface.alpha.is(1);
}

/// From 0 to `most`. What is not a number becomes 0, so that no pixel spoils its neighbours.
Real bounded(Real value, float most) {
    return if_less(0.0F, value, min(value, most), 0.0F);
}

Vector bounded(const Vector& color) {
    constexpr float brightest = 1000;
    return {bounded(color.x, brightest), bounded(color.y, brightest), bounded(color.z, brightest)};
}

std::vector<NamedParts> outputs_of(const PixelState& surface) {
    Parts color = bounded(surface.color);
    color.at[3] = bounded(bounded(surface.alpha, 1) * surface.cutout, 1);
    color.size = 4;
    std::vector<NamedParts> outputs{{"surface", color},
                                    {"surface_emission", bounded(surface.emission)},
                                    {"surface_normal", surface.normal}};
    if (const auto& maps = surface.lightmaps) {
        outputs.push_back({"surface_positive", Vector{(*maps)[0], (*maps)[1], (*maps)[2]}});
        outputs.push_back({"surface_negative", Vector{(*maps)[3], (*maps)[4], (*maps)[5]}});
    }
    return outputs;
}

std::vector<Real> hoist(PixelScope& scope, std::span<const NamedParts> outputs,
                        const Place& place) {
    std::vector<Real> numbers = scope.pixels.hoisted(outputs, PixelGraph::Hoist::all);
    if (numbers.size() > limits::material_numbers)
        numbers = scope.pixels.hoisted(outputs, PixelGraph::Hoist::only_inputs);
    if (numbers.size() > limits::material_numbers) {
        scope.tracer().fail(
            place,
            fmt::format("the material reads {} numbers of its particle, and the limit is {}; "
                        "each part of an attribute or a parameter counts, and each random "
                        "draw and scrolling axis",
                        numbers.size(), limits::material_numbers));
    }
    return numbers;
}

} // namespace

TracedMaterial trace_material(const MaterialSource& source, Scope& particle) {
    Tracer& tracer = particle.tracer();
    PixelScope scope(source, particle);
    const bool is_plain = trace_surface(source, scope);
    if (tracer.fault()) return {};
    const std::vector<NamedParts> outputs = outputs_of(scope.surface);
    const std::vector<Real> numbers = hoist(scope, outputs, source.place);
    std::optional<std::string> code = scope.pixels.print(outputs, numbers, 'm');
    if (!code)
        tracer.fail(source.place, "one of the material's functions cannot run for each pixel");
    if (!code || tracer.fault()) return {};

    CompiledMaterial shader{.code = *std::move(code),
                            .textures = scope.textures.take(),
                            .numbers = numbers.size(),
                            .own_tint = source.draw.material.color.has_value(),
                            .emits = !same(scope.surface.emission, {}),
                            .has_lightmaps = scope.surface.lightmaps.has_value(),
                            .translucent = !is_plain};
    shader.code_id = combine(shader.own_tint ? 1 : 0, shader.code);
    return {std::move(shader), std::move(scope.inputs), lower(tracer.graph(), {}, numbers)};
}

std::vector<Real> TracedMaterial::numbers_from(std::span<const Real> values) const {
    std::map<std::pair<Bank, std::uint32_t>, Real> computed;
    const auto read = [&](Operand operand) {
        if (operand.bank == Bank::constant) return Real(numbers.constants[operand.index]);
        if (operand.bank == Bank::exchange) return values[operand.index];
        return computed[{operand.bank, operand.index}];
    };
    for (const Instruction& instruction : numbers.each) {
        const Operand* operand = &numbers.operands[instruction.operands];
        std::vector<Real> arguments(signature(instruction.op).inputs);
        std::vector<Real> results(signature(instruction.op).outputs);
        for (Real& argument : arguments) argument = read(*operand++);
        Graph::apply(instruction.op, arguments, results);
        for (std::size_t i = 0; i < results.size(); ++i)
            computed[{operand[i].bank, operand[i].index}] = results[i];
    }
    std::vector<Real> results(numbers.results.size());
    std::ranges::transform(numbers.results, results.begin(), read);
    return results;
}

} // namespace motes::detail
