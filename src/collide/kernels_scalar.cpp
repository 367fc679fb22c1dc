#include "collide/kernels.hpp"
#include "program/scalar.hpp"

#include <algorithm>
#include <cstring>

namespace motes::detail {
namespace scalar {
namespace {

#include "collide/kernels.inl"

} // namespace
} // namespace scalar

const CollideKernels& scalar_collide_kernels() {
    return scalar::collide_table;
}

} // namespace motes::detail
