#pragma once

#include "contender.hpp"

#include <motes/draw_list.hpp>
#include <motes/jobs.hpp>

#include <cstddef>

namespace motes::bench::battle {

inline constexpr std::size_t instances = 500;
inline constexpr std::size_t starts_a_second = 200;
inline constexpr std::size_t soldiers = 200;
inline constexpr int settling_frames = 420;

/// It sees the whole field.
inline Camera camera() {
    return perspective_camera({.eye{0, 40, 65}, .fov_degrees = 60}, {1920, 1080});
}

class Scene : public Contender {
public:
    virtual DrawList draw_list() = 0;
};

/// The battle, with its work shared among these threads.
std::unique_ptr<Scene> make_on(const Jobs& jobs);

} // namespace motes::bench::battle
