#pragma once

#include <motes/draw_list.hpp>

namespace motes {

namespace detail {
struct DrawOutput;
}

/// The memory of one draw list, for a caller that keeps several: one for each view, or for each
/// frame in flight. `World::draw_list` fills it, from that world's allocator, and reuses what it
/// has. Any thread may read or destroy it, also after the world is gone.
class DrawStorage {
public:
    DrawStorage() = default;
    DrawStorage(DrawStorage&& other) noexcept;
    DrawStorage& operator=(DrawStorage&& other) noexcept;
    DrawStorage(const DrawStorage&) = delete;
    DrawStorage& operator=(const DrawStorage&) = delete;
    ~DrawStorage();

    /// The list that the storage was last filled with. It is valid until the storage is filled
    /// again or destroyed, also after a move. Records on a GPU belong to the world, and are valid
    /// until its next list.
    [[nodiscard]] DrawList list() const;

    /// The size that `DrawListOptions::memory` needs to hold all the records of the stored list.
    [[nodiscard]] std::size_t bytes() const;

private:
    friend class World;
    detail::DrawOutput* output_ = nullptr;
};

} // namespace motes
