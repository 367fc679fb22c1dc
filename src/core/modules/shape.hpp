#pragma once

#include "core/effect/field.hpp"
#include "core/modules/settings.hpp"

#include <motes/compiled_effect.hpp>

#include <span>

namespace motes::detail {

/// A particle's place on a shape, in the instance's space.
struct ShapePoint {
    Vector position{};
    Vector outward{};                                 ///< Of length 1.
    std::array<Real, 4> tint{1.0F, 1.0F, 1.0F, 1.0F}; ///< Multiplies the particle's colour.
};

/// Opens what the settings of a shape or a module name. An error is the whole message for the
/// field.
class ShapeFiles {
public:
    /// With no loaders, the effect is only being checked, and a built-in stands for each file.
    ShapeFiles(const Loaders* loaders, const std::filesystem::path& folder)
        : loaders_(loaders), folder_(folder) {}

    [[nodiscard]] Result<MeshData> mesh(std::string_view name) const;
    [[nodiscard]] Result<Image> image(std::string_view name) const;

    [[nodiscard]] Result<VectorField> vector_field(std::string_view name) const;

    /// What the loaders are asked for.
    [[nodiscard]] std::string source(std::string_view name) const;

private:
    const Loaders* loaders_;
    const std::filesystem::path& folder_;
};

struct ShapeType {
    Kind kind{};
    ShapePoint (*body)(const Settings& settings) = nullptr;
    /// For a shape that reads a file: its table, or else none, and a fault in the settings.
    std::vector<TableRow> (*tabulate)(const Settings& settings, const ShapeFiles& files) = nullptr;
};

[[nodiscard]] std::span<const ShapeType* const> shape_types();

/// The unit vector with this y that lies over a unit vector of x–z. Slices of a sphere that are
/// equally thick have equal areas, so an even y gives an even choice.
[[nodiscard]] Vector raised(const Vector& bearing, Real y);

/// An even choice among all unit vectors; in 2D, among those of x–y. Takes draws 0 and 1.
[[nodiscard]] Vector any_direction(const Settings& settings);

} // namespace motes::detail
