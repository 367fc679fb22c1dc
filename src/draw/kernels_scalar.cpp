#include "draw/kernels.hpp"
#include "program/program.hpp"
#include "program/scalar.hpp"

#include <algorithm>
#include <cstring>

namespace motes::detail {
namespace scalar {
namespace {

#include "draw/kernels.inl"

} // namespace
} // namespace scalar

const StripKernels& scalar_strip_kernels() {
    return scalar::strip_table;
}

} // namespace motes::detail
