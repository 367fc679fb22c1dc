#include "graphics/gpu/shader_writer.hpp"
#include "graphics/gpu/shaders/common.hpp"
#include "graphics/gpu/shaders/simulate.hpp"
#include "graphics/gpu/shaders/sort.hpp"

#include <array>

namespace motes::detail {
namespace {

std::array<std::string_view, 3> parts_of_chore(UtilityKernel utility) {
    using namespace shaders;
    switch (utility) {
    case UtilityKernel::compact: return {tallies, group_sum, compact};
    case UtilityKernel::admit: return {tallies, admit};
    case UtilityKernel::shift: return {tallies, shift};
    case UtilityKernel::count_digits: return {strips, count_digits};
    case UtilityKernel::place_digits: return {strips, group_sum, place_digits};
    case UtilityKernel::scatter_keys: return {strips, scatter_keys};
    case UtilityKernel::gather_units: return {strips, gather_units};
    }
    return {};
}

} // namespace

ShaderSource print_shader(UtilityKernel utility) {
    ShaderWriter out;
    for (const std::string_view part : parts_of_chore(utility)) out.add(part);
    return std::move(out).finish();
}

} // namespace motes::detail
