#pragma once

#include <cstddef>

namespace motes::bench::battle {

inline constexpr std::size_t instances = 500;
inline constexpr std::size_t starts_a_second = 200;
inline constexpr std::size_t soldiers = 200;

} // namespace motes::bench::battle
