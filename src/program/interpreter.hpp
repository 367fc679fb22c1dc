#pragma once

#include "program/aligned.hpp"
#include "program/kernels.hpp"
#include "program/program.hpp"

#include <array>
#include <cstddef>
#include <cstdint>

namespace motes::detail {

/// How draw records are written.
enum class Stores : std::uint8_t {
    cached,
    streaming, ///< See `Kernels::streaming`.
};

/// Rows that a later run will need.
struct Upcoming {
    const float* first = nullptr; ///< In column 0. Null for none.
    std::size_t stride = 0;       ///< The floats from one column to the next.
};

/// Runs `Op::collide`, which needs more of the world than its operands.
class Surroundings {
public:
    /// Comes before a program that collides is taken up. It may run other programs.
    virtual void approach() {}
    virtual void collide(const Operand* operands, const Memory& memory, std::size_t count) = 0;

protected:
    ~Surroundings() = default;
};

/// Runs programs, one at a time, with the kernels of one SIMD target.
class Interpreter {
public:
    /// The floats from one array of a chunk to the next. The extra vector keeps them from sharing
    /// cache sets.
    static constexpr std::size_t chunk_stride = chunk_size + max_lanes;

    /// Only programs that collide need surroundings.
    explicit Interpreter(const Kernels& kernels, Surroundings* surroundings = nullptr)
        : kernels_(&kernels), surroundings_(surroundings) {}

    /// Makes room for programs of up to this size. False if there is no memory.
    [[nodiscard]] bool reserve(std::size_t uniforms, std::size_t temporaries);

    /// Takes up a program, and computes what is the same for all particles. The banks `input` and
    /// `parameter` are bound by now.
    void begin(const Program& program);

    /// Likewise, but does nothing if it has the program and the same scalars as in the last call of
    /// this, and no other call of `begin` or `reserve` has come between.
    void begin_again(const Program& program);

    /// Runs the rest of the program over a chunk of at most `chunk_size`. Meanwhile it fetches as
    /// many of the `next` rows, in the columns that the program uses.
    void run(std::size_t count, Upcoming next = {}, Stores stores = Stores::cached);

    /// One of the program's results, for a particle of the last chunk.
    [[nodiscard]] float result(std::size_t index, std::size_t particle = 0) const {
        return memory_.read(program_->results[index], particle);
    }

    /// A result that varies, for the whole of the last chunk.
    [[nodiscard]] const float* results(std::size_t index) const {
        return memory_.at(program_->results[index]);
    }

    [[nodiscard]] Memory& memory() { return memory_; }
    [[nodiscard]] const Kernels& kernels() const { return *kernels_; }

private:
    const Kernels* kernels_;
    Surroundings* surroundings_;
    const Program* program_ = nullptr;
    Memory memory_;
    AlignedFloats uniforms_;
    AlignedFloats temporaries_;
    bool remembers_ = false;
    std::array<std::uint32_t, 8> remembered_{}; ///< The bits of the scalars that `once` has read.
};

} // namespace motes::detail
