#pragma once

#include "core/draw/batcher.hpp"
#include "graphics/gpu/device_instance.hpp"
#include "graphics/gpu/device_sort.hpp"

#include <optional>
#include <span>
#include <vector>

namespace motes::detail {

/// Packs and measures particles on the GPU as they are at the present, which is `remainder` past
/// the world's last step.
class DevicePacker {
public:
    /// An instance that must give up an emitter before it can be tried again.
    struct Failure {
        DeviceInstance* instance = nullptr;
        Fallback fallback{};
    };

    explicit DevicePacker(GpuContext& gpu_context) : gpu_context_(gpu_context) {}

    /// Instances of one effect stand together. The step context has the view.
    std::optional<Failure> pack_all(std::span<DeviceInstance* const> instances, bool with_motion,
                                    double remainder);

    /// Valid until the next `pack_all`.
    [[nodiscard]] std::span<const DeviceBatch> batches() const { return batches_; }

    /// Leaves a box in a buffer of six sort keys, which it first empties.
    std::optional<Failure> measure(DeviceInstance& instance, double remainder, Gpu::Buffer& box);

private:
    /// An emitter's stored particles, or its births since the last step.
    struct Piece {
        DeviceInstance* owner = nullptr;
        std::size_t emitter = 0;
        const Style* shown = nullptr; ///< Its `draw` or its `head`.
        const DeviceKernel* kernel = nullptr;
        std::size_t max_units = 0;
        std::size_t group = 0; ///< The first piece of its batch.
        BirthPlan births{};
        std::size_t order = 0; ///< Among all the pieces, before they are grouped.

        [[nodiscard]] const Style& style() const { return *shown; }
        [[nodiscard]] float scale() const; ///< As `Style::material_scale`.
    };

    void enter(const DeviceInstance& owner, double remainder) const;
    Status add_pieces(DeviceInstance& owner, std::size_t emitter, const Style& style,
                      double remainder, bool measures);
    std::optional<Failure> add_style(std::span<DeviceInstance* const> instances,
                                     std::size_t emitter, const Style& style, double remainder);
    void group_pieces();
    Result<const Gpu::Buffer*> take_buffer(std::size_t bytes);
    Status pack(std::span<const Piece> pieces, double remainder);
    void run(const Piece& piece, double remainder, std::size_t index, const Gpu::Buffer* target,
             const Gpu::Buffer* keys) const;

    GpuContext& gpu_context_;
    std::vector<Piece> pieces_;
    std::vector<DeviceBatch> batches_;
    std::vector<DeviceArray> buffers_; ///< The first are those of the batches.
    DeviceSort sort_;
};

} // namespace motes::detail
