#pragma once

#include "core/effect/field.hpp"
#include "core/material/compiled_material.hpp"
#include "core/program/scope.hpp"

#include <motes/draw.hpp>

#include <filesystem>
#include <memory>
#include <span>

namespace motes::detail {

/// Something that a material reads of its particle.
struct ParticleInput {
    enum class Kind : std::uint8_t {
        variable, ///< The part `part` of the variable `name`.
        curve_time,
        key,
        scroll, ///< How far the layer `layer` has moved its texture, along the axis `part`.
    };

    Kind kind = Kind::variable;
    std::string name{};
    std::size_t part = 0;
    std::size_t layer = 0;

    bool operator==(const ParticleInput&) const = default;
};

/// A material, divided between the shader and the processor.
struct TracedMaterial {
    CompiledMaterial shader{};
    std::vector<ParticleInput> inputs{};
    Program
        numbers{}; ///< From the inputs, in `Bank::exchange`, to the numbers that the shader reads.

    /// Records `numbers` in the graph of the inputs' values.
    [[nodiscard]] std::vector<Real> numbers_from(std::span<const Real> values) const;
};

/// Whether the section changes any pixel.
[[nodiscard]] inline bool has_surface(const DrawMaterial& material) {
    return material.color || std::ranges::any_of(material.layers, &MaterialLayer::enabled);
}

struct MaterialSource {
    const Draw& draw;
    Place place;              ///< Of its `material`.
    std::string_view texture; ///< The main one's name.
    const std::filesystem::path& folder;
};

/// `particle` tells which variables there are, and its tracer takes any fault.
[[nodiscard]] TracedMaterial trace_material(const MaterialSource& source, Scope& particle);

/// The names that only a material's values know, and `sample`.
[[nodiscard]] std::span<const Term> pixel_terms();

} // namespace motes::detail
