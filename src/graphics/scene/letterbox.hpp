#pragma once

#include <motes/camera.hpp>
#include <motes/scene/math.hpp>

#include <algorithm>

namespace motes::scene::detail {

/// The largest picture of the screen's shape that fits in the window. It goes in the middle.
inline Viewport letterbox(Vec2 screen, Viewport window) {
    const float scale = std::min(static_cast<float>(window.width) / screen.x,
                                 static_cast<float>(window.height) / screen.y);
    const auto scaled = [scale](float length) {
        return std::max(static_cast<int>(std::lround(length * scale)), 1);
    };
    return {scaled(screen.x), scaled(screen.y)};
}

} // namespace motes::scene::detail
