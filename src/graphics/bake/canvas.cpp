#include "graphics/bake/canvas.hpp"

#include <motes/gl.hpp>
#include <motes/gl_gpu.hpp>
#include <motes/gl_offscreen.hpp>

#ifdef MOTES_HAS_VULKAN
#include <motes/shaders.hpp>
#include <motes/vulkan_offscreen.hpp>
#endif

namespace motes::bake {
namespace {

/// The canvases of a job share one context, and so its picture and its GPU backend.
class GlCanvas final : public Canvas {
public:
    struct Context {
        gl::Offscreen screen;
        gl::Renderer renderer;
    };

    explicit GlCanvas(std::shared_ptr<Context> context) : context_(std::move(context)) {}

    Status draw(const DrawList& list, const Camera& camera, const RenderSettings& settings,
                double dt) override {
        Status ready =
            context_->screen.clear(settings.passes ? Color{0, 0, 0, 0} : settings.background);
        if (!ready) return ready;
        if (!settings.passes) return context_->renderer.draw(list, camera);
        if (!post_) {
            auto made = gl::Post::create();
            if (!made) return made.error();
            post_ = *std::move(made);
        }
        if (ready = post_->begin(settings.background); !ready) return ready;
        const Status drawn = context_->renderer.draw(list, camera);
        const Status composed = post_->end(*settings.passes, dt);
        return drawn ? composed : drawn;
    }

    Result<Image> read() override { return context_->screen.read(); }
    Result<std::vector<float>> read_premultiplied() override {
        return context_->screen.read_premultiplied();
    }

private:
    std::shared_ptr<Context> context_;
    std::optional<gl::Post> post_;
};

Result<OffscreenRenderer> in_opengl(Viewport size, bool half_float, Backend backend) {
    auto screen = gl::Offscreen::create({.size = size, .half_float = half_float});
    if (!screen) return screen.error();
    auto renderer = gl::Renderer::create();
    if (!renderer) return renderer.error();
    const auto context = std::make_shared<GlCanvas::Context>(
        GlCanvas::Context{*std::move(screen), *std::move(renderer)});
    OffscreenRenderer offscreen{
        [context] { return std::unique_ptr<Canvas>(std::make_unique<GlCanvas>(context)); }};
    if (backend != Backend::gpu) return offscreen;
    if (const auto gpu = gl::open_gpu()) {
        offscreen.gpu = *gpu;
    } else {
        offscreen.fallbacks.push_back({"everything runs on the CPU: " + gpu.error().message});
    }
    return offscreen;
}

#ifdef MOTES_HAS_VULKAN
class VulkanCanvas final : public Canvas {
public:
    explicit VulkanCanvas(vulkan::Offscreen screen) : screen_(std::move(screen)) {}

    Status draw(const DrawList& list, const Camera& camera, const RenderSettings& settings,
                double dt) override {
        return screen_.draw(
            list, camera, {.background = settings.background, .passes = settings.passes, .dt = dt});
    }

    Result<Image> read() override { return screen_.read(); }
    Result<std::vector<float>> read_premultiplied() override {
        return screen_.read_premultiplied();
    }

private:
    vulkan::Offscreen screen_;
};

Result<OffscreenRenderer> in_vulkan(Viewport size, bool half_float, Backend backend) {
    OffscreenRenderer offscreen{[=]() -> Result<std::unique_ptr<Canvas>> {
        auto screen = vulkan::Offscreen::create({.size = size,
                                                 .half_float = half_float,
                                                 .renderer = {.compile_shader = compile_spirv}});
        if (!screen) return screen.error();
        return std::unique_ptr<Canvas>(std::make_unique<VulkanCanvas>(*std::move(screen)));
    }};
    if (backend == Backend::gpu)
        offscreen.fallbacks.push_back({"everything runs on the CPU: the GPU backend needs OpenGL"});
    return offscreen;
}
#else
Result<OffscreenRenderer> in_vulkan(Viewport /*size*/, bool /*half_float*/, Backend /*backend*/) {
    return Error{"this build has no Vulkan renderer; turn on MOTES_VULKAN and MOTES_SHADERS"};
}
#endif

} // namespace

Result<OffscreenRenderer> OffscreenRenderer::create(Renderer renderer, Viewport size,
                                                    bool half_float, Backend backend) {
    return (renderer == Renderer::vulkan ? in_vulkan : in_opengl)(size, half_float, backend);
}

} // namespace motes::bake
