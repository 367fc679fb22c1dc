#pragma once

#include "program/aligned.hpp"
#include "program/interpreter.hpp"
#include "program/program.hpp"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace motes::detail {

/// Runs one program over the particles of many instances at once.
///
/// To start an op costs as much as to run it over dozens of particles, and most emitters of a game
/// have fewer. So their rows are copied side by side into one chunk. An input or a parameter that
/// differs between them becomes an array, and so does all that is computed from it. Every number
/// goes through the same ops as it would alone, and so gets the same bits.
class Convoy {
public:
    static constexpr std::size_t most_members = 128;
    static constexpr std::size_t most_rows = chunk_size / 4; ///< Of one member.

    /// The rows of one instance up to which the copying costs less than it saves.
    [[nodiscard]] static std::uint32_t most_worth_carrying(const Program& program,
                                                           const Footprint& footprint);

    /// Null if it is empty.
    [[nodiscard]] const Program* program() const { return members_.empty() ? nullptr : program_; }
    [[nodiscard]] std::size_t size() const { return rows_; }

    [[nodiscard]] bool fits(const Program& program, std::size_t rows) const {
        return members_.empty() || (program_ == &program && rows_ + rows <= chunk_size &&
                                    members_.size() < most_members);
    }

    /// Copies what the program reads for rows that fit, and that are worth carrying.
    void add(const Program& program, const Memory& from, std::size_t rows);

    /// The interpreter then has the results of all members, one after another. Only `Bank::record`
    /// is the caller's to bind.
    void run(Interpreter& interpreter);

    /// Copies back the columns that the program has written, and up to 7 rows more.
    void unload(std::size_t first, std::size_t rows, float* columns, std::size_t stride) const;

    void clear();

private:
    static constexpr std::size_t most_scalars = 64;
    static constexpr std::size_t most_arrays = 256; ///< It bounds the memory.

    [[nodiscard]] float* array(std::size_t slot) const {
        return arrays_.data() + slot * Interpreter::chunk_stride;
    }

    void compare_scalars();
    void spread_scalars() const;
    void widen();
    [[nodiscard]] Operand widened(Operand operand, std::uint32_t slot) const;

    const Program* program_ = nullptr;
    const float* tables_ = nullptr;
    std::vector<std::size_t> members_; ///< The rows of each.
    std::size_t rows_ = 0;
    AlignedFloats scalars_;       ///< Those of each member in turn.
    std::uint64_t differing_ = 0; ///< A bit for each scalar.
    AlignedFloats arrays_;        ///< The footprint's, and then one for each scalar.
    Program wide_;
    std::vector<Operand> uniforms_; ///< Where each is in the wide program.
};

} // namespace motes::detail
