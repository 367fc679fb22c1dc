#include "ui/thumbnails.hpp"

#include "ui/widgets.hpp"

#include <epoxy/gl.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace motes::editor {
namespace {

constexpr int thumbnail_pixels = 128;
constexpr std::uint32_t max_sample_particles = 10'000;

/// Binds a framebuffer with colour and depth for as long as it lives.
class ThumbnailTarget {
public:
    ThumbnailTarget() {
        glGenFramebuffers(1, &framebuffer_);
        glGenRenderbuffers(2, buffers_.data());
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        attach(buffers_[0], GL_RGBA8, GL_COLOR_ATTACHMENT0);
        attach(buffers_[1], GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
        glDisable(GL_SCISSOR_TEST);
        glViewport(0, 0, thumbnail_pixels, thumbnail_pixels);
        glClearColor(0.075F, 0.08F, 0.1F, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }
    ThumbnailTarget(const ThumbnailTarget&) = delete;
    ThumbnailTarget& operator=(const ThumbnailTarget&) = delete;
    ~ThumbnailTarget() {
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glDeleteFramebuffers(1, &framebuffer_);
        glDeleteRenderbuffers(2, buffers_.data());
    }

    [[nodiscard]] static Image read() {
        constexpr std::size_t side = thumbnail_pixels;
        Image image{side, side, std::vector<std::uint8_t>(4 * side * side)};
        for (std::size_t y = 0; y < side; ++y)
            glReadPixels(0, static_cast<GLint>(side - 1 - y), side, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                         &image.pixels[4 * side * y]);
        return image;
    }

private:
    static void attach(GLuint buffer, GLenum storage, GLenum attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorage(GL_RENDERBUFFER, storage, thumbnail_pixels, thumbnail_pixels);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    }

    GLuint framebuffer_ = 0;
    std::array<GLuint, 2> buffers_{};
};

} // namespace

Image Thumbnails::render(const Sample& sample, const Loaders& loaders) {
    const ThumbnailTarget target;
    if (const Result<CompiledEffect> effect = compile(sample.effect, loaders)) {
        const Viewport size{thumbnail_pixels, thumbnail_pixels};
        World world = *World::create({.max_particles = max_sample_particles});
        world.play(*effect, {.seed = 1});
        for (int step = 0; step < std::lround(sample.seconds * 60); ++step) world.step();
        const Camera camera = sample.view.camera(size);
        (void)graphics_.renderer.draw(world.draw_list(camera, {.compact = true}), camera);
    }
    return ThumbnailTarget::read();
}

void Thumbnails::show(const std::string& name, Sample sample, const Loaders& loaders, ImVec2 corner,
                      float side) {
    if (!ImGui::IsRectVisible(corner, corner + ImVec2(side, side))) return;
    const auto known = samples_.find(name);
    if ((known == samples_.end() || known->second != sample) && !ImGui::IsAnyItemActive() &&
        std::exchange(last_made_, ImGui::GetFrameCount()) != ImGui::GetFrameCount()) {
        pictures_.add(name, render(sample, loaders));
        samples_[name] = std::move(sample);
        ask_for_frame();
    }
    const Pictures::Picture* picture = pictures_.find(name);
    draw_fitted(picture != nullptr ? *picture : Pictures::Picture{}, corner, {side, side});
    if (picture != nullptr) mark("thumbnail " + name, corner, corner + ImVec2(side, side));
}

} // namespace motes::editor
