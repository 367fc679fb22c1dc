#include "program/kernels.hpp"
#include "program/scalar.hpp"

#include <algorithm>
#include <utility>

namespace motes::detail {
namespace scalar {
namespace {

#include "program/kernels.inl"

template <Op op, std::size_t... in, std::size_t... out>
void single(const Operand* operands, const Scalars& scalars, std::index_sequence<in...>,
            std::index_sequence<out...>) {
    const auto result = body(Tag<op>{}, scalars[operands[in]]...);
    ((scalars[operands[sizeof...(in) + out]] = output<out>(result)), ...);
}

template <Op op>
void run_single(const Operand* operands, const Scalars& scalars) {
    single<op>(operands, scalars, std::make_index_sequence<signature(op).inputs>(),
               std::make_index_sequence<signature(op).outputs>());
}

template <std::size_t... op>
constexpr auto make_singles(std::index_sequence<op...>) {
    return std::array{&run_single<static_cast<Op>(op)>...};
}

constexpr auto singles = make_singles(std::make_index_sequence<op_count>());
constexpr Kernels kernels = make_kernels("scalar", std::make_index_sequence<op_count>());

} // namespace
} // namespace scalar

const Kernels& scalar_kernels() {
    return scalar::kernels;
}

void run_once(Op op, const Operand* operands, const Scalars& scalars) {
    scalar::singles[static_cast<std::size_t>(op)](operands, scalars);
}

} // namespace motes::detail
