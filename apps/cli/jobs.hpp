#pragma once

#include <motes/jobs.hpp>

#include <cstddef>

namespace motes::cli {

/// oneTBB as a world's job system, with at most this many threads. The default is one for each
/// core.
[[nodiscard]] Jobs make_jobs(std::size_t threads = 0);

} // namespace motes::cli
