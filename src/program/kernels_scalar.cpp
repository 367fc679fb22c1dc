#include "program/kernels.hpp"
#include "program/scalar.hpp"

#include <utility>

namespace motes::detail {
namespace scalar {
namespace {

#include "program/kernels.inl"

template <Op op>
void single(const Operand* operands, const Memory& memory) {
    loop<op, ~0U>(operands, memory, 1, std::make_index_sequence<signature(op).inputs>(),
                  std::make_index_sequence<signature(op).outputs>());
}

template <std::size_t... op>
constexpr auto make_singles(std::index_sequence<op...>) {
    return std::array{&single<static_cast<Op>(op)>...};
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
