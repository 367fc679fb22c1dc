#pragma once

#include "core/compile/effect_program.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace motes::detail {

/// The kernels that are printed for each emitter.
enum class Role : std::uint8_t { step, spawn, child, draw_now, draw_ahead, reach_now, reach_ahead };

/// Those that are the same for all.
enum class UtilityKernel : std::uint8_t {
    compact,
    admit,
    shift,
    count_digits,
    place_digits,
    scatter_keys,
    gather_units,
};

inline constexpr std::size_t utility_count =
    static_cast<std::size_t>(UtilityKernel::gather_units) + 1;

/// What a kernel needs in its uniform block after the `KernelArguments`.
struct KernelNumbers {
    struct Part {
        const Program* program = nullptr;
        std::vector<Operand> operands{};
    };

    std::vector<Part> parts{};
    std::size_t vectors = 1; ///< Of four words, that they fill.
    bool collides = false;
};

/// Its text is made of ops and integers. Nothing that an effect's author has written is in it.
struct ShaderSource {
    std::string text{};
    KernelNumbers numbers{};
};

[[nodiscard]] ShaderSource print_shader(UtilityKernel utility);
[[nodiscard]] ShaderSource print_shader(const EffectProgram& effect, const EmitterProgram& emitter,
                                        const ParticleProgram& particles, Role role,
                                        const Style& style);

/// The inputs of the program's `Op::collide`, or null if it has none.
[[nodiscard]] const Operand* find_collision(const Program& program);

} // namespace motes::detail
