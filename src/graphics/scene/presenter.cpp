#include "graphics/scene/presenter.hpp"

#include "graphics/scene/letterbox.hpp"

#include <epoxy/gl.h>

#include <utility>

namespace motes::scene::detail {
namespace {

void fill(Color color) {
    glClearColor(color.r, color.g, color.b, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

} // namespace

Result<Presenter> Presenter::create(Stage& stage) {
    const Assets& assets = stage.assets();
    Result<gl::Renderer> renderer = gl::Renderer::create(
        {.load_texture = [&assets](std::string_view source) { return assets.image_of(source); },
         .load_mesh = [&assets](std::string_view source) { return assets.mesh_of(source); }});
    if (!renderer) return renderer.error();
    Result<gl::Post> post = gl::Post::create();
    if (!post) return post.error();
    return Presenter(stage, *std::move(renderer), *std::move(post));
}

Status Presenter::draw(Viewport window) {
    const Scene& scene = stage_->scene();
    const Viewport size = letterbox(scene.view.screen, window);
    const int left = (window.width - size.width) / 2;
    const int bottom = (window.height - size.height) / 2;
    fill({0, 0, 0});
    glViewport(left, bottom, size.width, size.height);
    glScissor(left, bottom, size.width, size.height);
    glEnable(GL_SCISSOR_TEST);
    fill(scene.background);
    glDisable(GL_SCISSOR_TEST);

    const Frame frame = stage_->frame(size);
    const bool is_plain = !scene.passes.any() && frame.world.solid.batches.empty();
    if (Status drawn = is_plain ? draw_world(frame, false) : draw_with_passes(frame); !drawn)
        return drawn;
    return renderer_.draw(frame.overlay, frame.overlay_camera, {.depth_test = gl::DepthTest::none});
}

Status Presenter::draw_with_passes(const Frame& frame) {
    const Scene& scene = stage_->scene();
    const std::uint64_t now = stage_->steps();
    const std::uint64_t began = now - scene.steps();
    if (std::exchange(scene_began_, began) != began) post_.forget_afterimages();
    // Afterimages fade by the game's time, as the picture changes only with its steps.
    const auto steps = static_cast<double>(now - std::exchange(drawn_step_, now));

    // The window has the background already, so a clear picture may lie over it.
    const Color background = with_alpha(scene.background, scene.passes.cover_afterimages ? 0 : 1);
    if (Status begun = post_.begin(background); !begun) return begun;
    const Status drawn = draw_world(frame, !frame.world.solid.batches.empty());
    const Status ended = post_.end(scene.passes, steps / steps_a_second);
    return drawn ? ended : drawn;
}

Status Presenter::draw_world(const Frame& frame, bool with_depth) {
    gl::DrawOptions options{.depth_test = gl::DepthTest::none};
    if (Status sky = renderer_.draw(frame.world.sky, frame.camera, options); !sky) return sky;

    options = {.depth_test = gl::DepthTest::standard, .light = stage_->scene().light};
    if (with_depth) {
        if (Status solid = renderer_.draw(frame.world.solid, frame.camera, options); !solid)
            return solid;
        const Result<std::uint32_t> depth = post_.copy_depth();
        if (!depth) return depth.error();
        options.depth_texture = *depth;
    }
    return renderer_.draw(frame.world.blended, frame.camera, options);
}

} // namespace motes::scene::detail
