#pragma once

#include "core/memory/array.hpp"
#include "core/program/instanced.hpp"
#include "core/program/kernels.hpp"
#include "core/program/memory.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace motes::detail {

/// How draw records are written.
enum class Stores : std::uint8_t {
    cached,
    streaming, ///< See `Kernels::streaming`.
};

/// An operand after a run: a dense array, or one number for all.
struct Values {
    const float* data = nullptr;
    std::size_t mask = 0; ///< All ones for an array.

    [[nodiscard]] float operator[](std::size_t i) const { return data[i & mask]; }
};

/// Runs `Op::collide`, which needs more of the world than its operands.
class CollisionHandler {
public:
    virtual void collide(const Operand* operands) = 0;

protected:
    ~CollisionHandler() = default;
};

/// Runs programs over chunks of blocks from any instances, with the kernels of one SIMD target.
class Interpreter {
public:
    /// Only programs that collide need a handler.
    explicit Interpreter(const Kernels& kernels, CollisionHandler* handler = nullptr)
        : kernels_(&kernels), handler_(handler) {}

    /// Takes up a program for at most `chunk_size` instances, and computes what is the same for all
    /// the particles of each. The banks `input` and `parameter` are bound to the first one's.
    /// `gather(operand, lanes)` writes each instance's value of one of those, and returns whether
    /// they differ.
    template <class Gather>
    void begin(const Program& program, std::size_t instances, Gather gather) {
        const std::span<const Operand> scalars = program.footprint.scalars;
        if (std::exchange(compared_, &program) != &program) {
            is_rewritten_ = false;
            differs_.clear();
        }
        differs_.resize(scalars.size());
        reserve_temporaries(InstancedProgram::lanes_of(program, scalars.size()));
        bool any_differs = false;
        for (std::size_t i = 0; i < scalars.size(); ++i) {
            if (!gather(scalars[i], temporary(InstancedProgram::lanes_of(program, i)))) continue;
            is_rewritten_ = is_rewritten_ && differs_[i] != 0;
            differs_[i] = 1;
            any_differs = true;
        }
        begin(program, any_differs ? instances : 0);
    }

    /// The same for one instance, or for so many whose scalars have been gathered and differ.
    void begin(const Program& program, std::size_t differing = 0);

    /// Whether the instances differ, so that `run` needs to know their rows.
    [[nodiscard]] bool is_instanced() const { return is_instanced_; }

    /// Runs the rest of the program. Meanwhile it prefetches the columns that the program uses, in
    /// as many `upcoming` blocks, unless that is null.
    void run(std::size_t blocks, std::span<const Broadcast> instances, float* const* upcoming,
             Stores stores = Stores::cached);

    /// How far ahead to prefetch, in a list of so many blocks. One op that does nearly all the work
    /// needs only a short lead while the blocks are in some cache.
    [[nodiscard]] static std::size_t lead(const Program& program, std::size_t blocks) {
        return program.each.size() == 1 && blocks < 16384 ? 8 : chunk_blocks;
    }

    /// Comes before any program that it has run may be destroyed.
    void forget_programs() { compared_ = nullptr; }

    [[nodiscard]] Values values(Operand operand) const {
        if (!varies(operand.bank)) return {&memory_.scalars[operand], 0};
        return {memory_.array(operand)[0], ~std::size_t{0}};
    }

    /// One of the program's results after `run`, by row.
    [[nodiscard]] Values result(std::size_t index) const { return values(results_[index]); }

    /// One that is not a particle's, after `begin`, by instance.
    [[nodiscard]] Values instance_result(std::size_t index) const {
        return is_instanced() ? values(instanced_.instance_results[index]) : result(index);
    }

    [[nodiscard]] const Program* program() const { return program_; }
    [[nodiscard]] Memory& memory() { return memory_; }
    [[nodiscard]] const Kernels& kernels() const { return *kernels_; }

private:
    static constexpr std::size_t fewest_ops_to_share = 5;

    float* temporary(std::size_t index) { return &temporaries_[index * chunk_stride]; }
    void reserve_temporaries(std::size_t count);
    void run_ops(std::span<const Instruction> ops, std::size_t blocks, float* const* upcoming,
                 Stores stores);

    Memory memory_;
    const Kernels* kernels_;
    CollisionHandler* handler_;
    const Program* program_ = nullptr;
    bool is_instanced_ = false;
    // That program's, or its rewriting's.
    std::span<const Instruction> each_;
    const Operand* operands_ = nullptr;
    const Operand* results_ = nullptr;
    AlignedFloats uniforms_;
    AlignedFloats temporaries_;

    /// A scalar that has differed in one chunk is taken to differ in the next ones of that program,
    /// which spares most of the rewriting.
    const Program* compared_ = nullptr;
    Array<std::uint8_t> differs_;
    bool is_rewritten_ = false;
    InstancedProgram instanced_;
};

} // namespace motes::detail
