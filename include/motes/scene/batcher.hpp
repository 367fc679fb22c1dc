#pragma once

#include <motes/camera.hpp>
#include <motes/draw_list.hpp>

#include <cstddef>
#include <vector>

namespace motes::scene {

/// Joins a game's sprites and meshes and a world's particles into one draw list, in the order
/// given. Neighbours that share a texture, a blend and a material become one draw call.
class Batcher {
public:
    /// Empties the batcher. Billboards that join sprites are turned to face this camera.
    void start(const Camera& camera);

    /// Adds one sprite or mesh, drawn as `style` says. The style's own records are ignored.
    void add(const Batch& style, const Sprite& record);

    /// Adds a world's particles. A batch that joins no other is not copied, so the list must last
    /// until it is drawn.
    void add(const DrawList& particles);

    /// The draw calls so far.
    [[nodiscard]] std::size_t size() const { return batches_.size(); }

    /// The list of all that was added. Valid until the next `start` or `add`.
    [[nodiscard]] DrawList finish();

private:
    bool join_last(const Batch& next);
    void copy_records(const Batch& batch);

    Camera camera_;
    std::vector<Batch> batches_; ///< Until `finish`, those whose records are here have no `data`.
    std::vector<Sprite> records_;
    std::vector<Batch> finished_;
};

} // namespace motes::scene
