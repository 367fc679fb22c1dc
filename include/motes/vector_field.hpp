#pragma once

#include <motes/file.hpp>
#include <motes/math.hpp>
#include <motes/result.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

// Grids of vectors, for the module `vector_field`, and their .fga files.
namespace motes {

namespace limits {
inline constexpr std::size_t field_vectors = 1U << 21U; ///< In a vector field: 128 along each side.
inline constexpr std::size_t field_file_bytes = std::size_t{128} << 20U; ///< Of an .fga file.
} // namespace limits

/// A box that is divided into cells, with a vector at the middle of each.
struct VectorField {
    std::array<std::uint32_t, 3> resolution{1, 1, 1}; ///< The cells along x, y and z.
    Bounds bounds{}; ///< It may be flat along an axis that has one cell, and then has no end there.
    std::vector<Vec3> vectors{}; ///< x counts fastest, and z slowest.

    bool operator==(const VectorField&) const = default;
};

/// Says why a field cannot be used: it has no cells or too many, not one vector for each, bounds
/// that hold nothing, or a number that is not finite.
Status check_vector_field(const VectorField& field);

/// Reads the text of an .fga file: the resolution, the least and the greatest corner, and then the
/// vectors. The result passes `check_vector_field`. An error gives the line and the column.
Result<VectorField> read_vector_field(std::string_view text);

/// `read_vector_field` on the file at a UTF-8 path. An error names the file.
Result<VectorField> load_vector_field(std::string_view source);

/// As `load_vector_field`, with the file from the reader.
Result<VectorField> load_vector_field_from(const FileReader& reader, std::string_view source);

} // namespace motes
