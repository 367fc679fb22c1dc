#include "program/kernels.hpp"
#include "program/scalar.hpp"

#include <algorithm>
#include <utility>

namespace motes::detail {
namespace scalar {
namespace {

#include "program/kernels.inl"

template <Op op, std::size_t... in>
void single(const Operand* operands, const Memory& memory, std::index_sequence<in...>) {
    constexpr std::array<const float*, max_op_fetches> nothing{};
    loop<op, false>(operands + sizeof...(in), memory, 1, nothing.data(),
                    std::make_index_sequence<signature(op).outputs>(),
                    Source<op, Access::held>(operands[in], memory, nullptr)...);
}

template <Op op>
void run_single(const Operand* operands, const Memory& memory) {
    single<op>(operands, memory, std::make_index_sequence<signature(op).inputs>());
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

void run_once(Op op, const Operand* operands, const Memory& memory) {
    scalar::singles[static_cast<std::size_t>(op)](operands, memory);
}

} // namespace motes::detail
