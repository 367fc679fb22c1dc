#include <motes/scene/stage.hpp>

#include <algorithm>

namespace motes::scene {

Stage::Stage(Assets& assets, std::unique_ptr<Scene> first)
    : assets_(assets), scene_(std::move(first)), overlay_(assets) {}

void Stage::step() {
    if (is_over()) return;
    if (bot) bot(input);
    scene_->step(input);
    input.end_step();
    ++steps_;
    peak_particles_ = std::max(peak_particles_, scene_->world().counts().live);
    if (scene_->next_ && scene_->status_) scene_ = std::exchange(scene_->next_, nullptr);
}

void Stage::advance(double seconds) {
    constexpr double longest_frame = 0.25;
    constexpr double slack = 1e-3; // 288 frames of 1/144 s are 120 steps, however they round.
    if (!std::isfinite(seconds)) return;
    steps_due_ += std::clamp(seconds, 0.0, longest_frame) * steps_a_second;
    while (steps_due_ >= 1 - slack) {
        step();
        steps_due_ -= 1;
    }
}

Frame Stage::frame(Viewport pixels) {
    const View& view = scene_->view;
    Frame frame{.camera = view.camera(pixels),
                .overlay_camera = orthographic_camera({.height = view.screen.y}, pixels)};
    canvas_.start(frame.camera);
    scene_->draw_all(canvas_);
    frame.world = canvas_.finish(scene_->world().draw_list(frame.camera, {.compact = true}));

    const auto& [sky, solid, blended] = frame.world;
    overlay_.start(view.screen, sky.batches.size() + solid.batches.size() + blended.batches.size());
    scene_->draw_all(overlay_);
    frame.overlay = overlay_.finish();
    return frame;
}

Status Stage::status() const {
    return assets_.status() ? scene_->status_ : assets_.status();
}

} // namespace motes::scene
