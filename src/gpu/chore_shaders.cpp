#include "gpu/shader_writer.hpp"
#include "gpu/shaders/common.hpp"
#include "gpu/shaders/simulate.hpp"
#include "gpu/shaders/sort.hpp"

#include <array>

namespace motes::detail {
namespace {

std::array<std::string_view, 3> parts_of_chore(Chore chore) {
    using namespace shaders;
    switch (chore) {
    case Chore::compact: return {tallies, group_sum, compact};
    case Chore::admit: return {tallies, admit};
    case Chore::shift: return {tallies, shift};
    case Chore::count_digits: return {strips, count_digits};
    case Chore::place_digits: return {strips, group_sum, place_digits};
    case Chore::deal_keys: return {strips, deal_keys};
    case Chore::gather_units: return {strips, gather_units};
    }
    return {};
}

} // namespace

ShaderSource print_shader(Chore chore) {
    ShaderWriter out;
    for (const std::string_view part : parts_of_chore(chore)) out.add(part);
    return std::move(out).finish();
}

} // namespace motes::detail
