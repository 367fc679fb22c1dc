#pragma once

#include <cstddef>

namespace motes::bench {

/// Two threads against one, beside what a loop of pure arithmetic gains.
void print_threads_table(std::size_t rounds);

/// Sleep, the order of instances, mapped memory and conventions, against a frame without them.
void print_hosting_table(std::size_t rounds);

/// Saving and restoring, against a `memcpy` of as many bytes.
void print_snapshots_table(std::size_t rounds);

} // namespace motes::bench
