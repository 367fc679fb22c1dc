#pragma once

#include "core/collide/sweeps.hpp"
#include "graphics/gpu/device.hpp"

#include <memory>
#include <vector>

namespace motes::detail {

/// Gives the shaders the bodies that particles can meet.
class Scenery {
public:
    /// Each particle is tried against the box of each.
    static constexpr std::size_t most_bodies = 1024;

    /// Says why shaders cannot sweep through the scene, or else sends them its height fields.
    Status prepare(const Scene& scene, const Sweeper& sweeper, Device& device);

    /// Starts a table with the bodies of a scene that has been prepared.
    void describe(const Scene& scene, std::vector<std::uint32_t>& table, Launch& launch) const;

private:
    struct Terrain {
        std::shared_ptr<const Surface> surface;
        std::size_t first_height;
    };

    [[nodiscard]] const Terrain* find(const Surface* surface) const;
    Status send_terrains(const Scene& scene, Device& device);
    [[nodiscard]] GpuBody describe(const Placed& body, bool is_met) const;

    std::vector<Terrain> terrains_;
    DeviceArray heights_;
};

} // namespace motes::detail
