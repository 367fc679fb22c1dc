#include "effects.hpp"
#include "fountain/fountain.hpp"
#include "workloads/instances.hpp"
#include "workloads/workloads.hpp"

namespace motes::bench {
namespace {

Playback play_fountain(const Draw& draw, const std::string& simd) {
    Effect effect = load_scene("fountain").source();
    effect.parameters = {{"rate", fountain::rate_for(100'000)}};
    effect.emitters.front().draw = draw;
    const Camera camera = perspective_camera({.eye{0, 4, 15}, .target{0, 2, 0}}, {1920, 1080});
    return play_instances(value_or_throw(compile(std::move(effect))), 1, camera, simd);
}

std::vector<Workload> fountain_as(const char* name, const Draw& draw) {
    return {{name, std::bind_front(play_fountain, draw)}};
}

} // namespace

std::vector<Workload> ribbon_fountain() {
    return fountain_as("ribbons", {.type = DrawType::ribbon, .blend = blend::add});
}

std::vector<Workload> trail_fountain() {
    return fountain_as("trails", {.type = DrawType::trail, .blend = blend::add});
}

std::vector<Workload> sorted_fountain() {
    return fountain_as("sorted", {.order = Order::depth});
}

} // namespace motes::bench
