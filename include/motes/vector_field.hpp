#pragma once

#include <motes/file.hpp>
#include <motes/limits.hpp>
#include <motes/math.hpp>
#include <motes/result.hpp>

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

// Grids of vectors, for the module `vector_field`, and their .fga files.
namespace motes {

/// A box that is divided into cells, with a vector at the middle of each.
struct VectorField {
    std::array<std::uint32_t, 3> resolution{1, 1, 1}; ///< The cells along x, y and z.
    /// The box of the grid. It may be flat along an axis that has one cell, and the field then has
    /// no end along that axis.
    Bounds bounds{};
    std::vector<Vec3> vectors{}; ///< x counts fastest, and z slowest.

    bool operator==(const VectorField&) const = default;
};

/// Says why a field cannot be used: it has no cells or too many, not one vector for each, bounds
/// that hold nothing, or a number that is not finite.
Status check_vector_field(const VectorField& field);

/// Reads the text of an .fga file: the resolution, the least and the greatest corner, and then the
/// vectors. The result passes `check_vector_field`. An error gives the line and the column.
Result<VectorField> read_vector_field(std::string_view text);

/// Reads the .fga file at a UTF-8 path. An error names the file, the line and the column.
Result<VectorField> load_vector_field(std::string_view source);

/// Reads an .fga file that the game's reader gives. An error names the file, the line and the
/// column.
Result<VectorField> load_vector_field_from(const FileReader& reader, std::string_view source);

} // namespace motes
