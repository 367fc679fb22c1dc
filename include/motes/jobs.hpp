#pragma once

#include <cstddef>
#include <functional>

namespace motes {

/// The host's job system, lent to a world through `WorldSettings::jobs`. The results are the same
/// with any number of threads.
struct Jobs {
    /// One share of the work, chosen by its index.
    using Task = std::function<void(std::size_t index)>;

    /// The most tasks that the world asks for at once, from 1 to 256.
    std::size_t threads = 1;

    /// A parallel for: it must call the task once with each index below `count`, and return when
    /// all the calls have returned. It may use any threads, its caller's too, in any order: tasks
    /// never wait for each other, and never throw. The world calls it on the thread that called the
    /// world, and never from a task. If it is empty, that thread does all the work.
    std::function<void(std::size_t count, const Task& task)> run{};
};

} // namespace motes
