#pragma once

#include "support/effects.hpp"

namespace motes::test {

/// It has each way to arrange births, to brake and to follow a field, and keys with tangents. The
/// second emitter's particles are children.
inline CompiledEffect arranged_effect() {
    return effect_of(R"json(
        "emit": {"rate": 60, "bursts": [{"count": 40, "every": 0.21}, {"count": 7, "time": 0.21}]},
        "shape": {"type": "torus", "thickness": 0.4, "arc": 250, "order": "burst"},
        "start": {"life": 0.31, "direction": "outward", "speed": {"curve": [[0, 0.5, {"out": 12}], [1, 6]], "over": "random()"}},
        "update": [{"type": "drag"}, {"type": "deceleration", "rate": 5},
                   {"type": "speed_limit", "max": 2, "soft": true},
                   {"type": "vector_field", "file": "builtin:convection", "tile": true, "strength": 3}],
        "over_life": {"size": {"curve": [[0, 0, {"out": 5}], [0.5, 1, "smooth"], [1, 0, {"in": -3}]]}},
        "on": [{"event": "death", "spawn": "child", "count": 3}, {"event": "flight", "spawn": "child", "rate": 5}]},
        {"name": "child", "shape": {"type": "hemisphere", "order": "burst", "thickness": 0.2}},
        {"emit": {"rate": 77}, "shape": {"type": "disc", "order": "ping_pong", "speed": 1.3},
         "update": [{"type": "vector_field", "file": "builtin:convection", "mode": "velocity"}]},
        {"emit": {"rate": 77}, "shape": {"type": "line", "order": "loop", "places": 7})json");
}

} // namespace motes::test
