#include "jobs.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>

namespace motes::cli {

Jobs make_jobs(std::size_t threads) {
    constexpr std::size_t most = 256;
    if (threads == 0) threads = static_cast<std::size_t>(tbb::info::default_concurrency());
    return {std::min(threads, most), [](std::size_t count, const Jobs::Task& task) {
                tbb::parallel_for(std::size_t{0}, count, task);
            }};
}

} // namespace motes::cli
