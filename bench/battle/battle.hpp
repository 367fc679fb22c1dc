#pragma once

#include "contender.hpp"

#include <motes/jobs.hpp>

#include <cstddef>

namespace motes::bench::battle {

inline constexpr std::size_t instances = 500;
inline constexpr std::size_t starts_a_second = 200;
inline constexpr std::size_t soldiers = 200;

/// The battle, with its work shared among these threads.
std::unique_ptr<Contender> make_on(const Jobs& jobs);

} // namespace motes::bench::battle
