#include "core/program/kernels.hpp"

#include <tuple>
#include <utility>

#define MOTES_KERNELS "core/program/kernels.inl"
#define MOTES_KERNEL_TABLE Kernels
#include "core/program/each_target.inl"

namespace motes::detail {
namespace {

template <Op op, std::size_t... in, std::size_t... out>
constexpr auto single(std::index_sequence<in...>, std::index_sequence<out...>) {
    return +[](const Operand* operands, const Scalars& scalars) {
        const auto result = scalar::body(scalar::Tag<op>{}, scalars[operands[in]]...);
        ((scalars[operands[sizeof...(in) + out]] = scalar::output<out>(result)), ...);
    };
}

constexpr auto singles = []<std::size_t... op>(std::index_sequence<op...>) {
    return std::array{single<Op{op}>(std::make_index_sequence<signature(Op{op}).inputs>(),
                                     std::make_index_sequence<signature(Op{op}).outputs>())...};
}(std::make_index_sequence<op_count>());

} // namespace

std::vector<const Kernels*> supported_kernels() {
    constexpr std::array<std::int64_t, simd_names.size()> needs{HWY_AVX3, HWY_AVX2, HWY_SSE4,
                                                                HWY_NEON, HWY_WASM, 0};
    std::vector<const Kernels*> found;
    for (std::size_t i = 0; i < compiled.size(); ++i) {
        if (compiled[i] != nullptr && compiled[i]->broadcast != nullptr &&
            (needs[i] & ~hwy::SupportedTargets()) == 0)
            found.push_back(compiled[i]);
    }
    return found;
}

const Kernels& scalar_kernels() {
    return scalar::table;
}

void run_once(Op op, const Operand* operands, const Scalars& scalars) {
    singles[static_cast<std::size_t>(op)](operands, scalars);
}

} // namespace motes::detail
