#pragma once

#include <cstddef>

// Watches the heap of this program, which has one thread.
namespace motes::test::heap {

/// Since the program began.
std::size_t allocations();

/// In the blocks that are not yet freed.
std::size_t live_bytes();

/// While it lives, so many calls of `new` and `realloc` succeed. The next one fails, and if the
/// shortage lasts, so do all after it.
class Shortage {
public:
    Shortage(std::size_t successes, bool lasts);
    Shortage(const Shortage&) = delete;
    Shortage& operator=(const Shortage&) = delete;
    ~Shortage();

    [[nodiscard]] bool has_struck() const { return has_struck_; }

    /// Decides the fate of one allocation.
    [[nodiscard]] bool strikes();

private:
    std::size_t successes_;
    bool lasts_;
    bool has_struck_ = false;
};

} // namespace motes::test::heap
