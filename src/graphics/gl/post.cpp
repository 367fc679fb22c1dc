#include "core/render/post_plan.hpp"
#include "graphics/gl/clip_space.hpp"
#include "graphics/gl/shader_program.hpp"
#include "graphics/gl/target.hpp"
#include "graphics/gl/textures.hpp"

#include <motes/gl_post.hpp>

#include <optional>

namespace motes::gl {
namespace {

using detail::Target;
using motes::detail::scene_picture;

Error not_begun() {
    return Error{"the half-float picture has not begun; call Post::begin first"};
}

} // namespace

struct Post::State {
    detail::Context context;
    std::vector<detail::ShaderProgram> programs; ///< By `PassShader`.
    detail::VertexArrayObject no_inputs{context, detail::generate(glGenVertexArrays)};
    motes::detail::PostPlanner planner{};
    std::vector<Target> pictures = std::vector<Target>(1);
    Target depth_copy{};
    Color background{};
    std::optional<detail::Destination> host{}; ///< From `begin` to `end`.

    Target& scene() { return pictures[scene_picture]; }

    Status clear_scene(Viewport size) {
        const detail::DrawScope draw(context);
        const detail::TargetScope targets;
        if (Status resized = scene().resize(context, size, Target::Planes::both); !resized)
            return resized;
        scene().bind();
        const GLuint stencil_mask = detail::get_name(GL_STENCIL_WRITEMASK);
        glStencilMaskSeparate(GL_FRONT, ~0U);
        glDepthMask(GL_TRUE);
        glClearBufferfv(GL_COLOR, 0, motes::detail::post_background(background).data());
        glClearBufferfi(GL_DEPTH_STENCIL, 0, detail::farthest_depth(), 0);
        glStencilMaskSeparate(GL_FRONT, stencil_mask);
        return {};
    }

    /// Draws into the bound framebuffer. A picture's own filters are those of `pass_sampling`.
    void run(const motes::detail::ScreenPass& pass, const detail::UnitScope& second_unit) const {
        const detail::ShaderProgram& program = programs[static_cast<std::size_t>(pass.shader)];
        program.use();
        program.set_batch(pass.uniforms(detail::current_clip_space(context).y_sign), pass.state,
                          context);
        second_unit.bind(pictures[pass.sources[1]].color());
        glBindTexture(GL_TEXTURE_2D, pictures[pass.sources[0]].color());
        glBindVertexArray(no_inputs.name());
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }

    /// Runs the passes that draw into pictures of their own.
    Status prepare(const motes::detail::PostPlan& plan, const detail::UnitScope& second_unit) {
        const detail::TargetScope targets;
        pictures.resize(plan.sizes.size());
        for (const motes::detail::ScreenPass& pass : plan.passes) {
            Target& target = pictures[pass.target];
            if (Status resized = target.resize(context, plan.sizes[pass.target]); !resized)
                return resized;
            target.bind();
            run(pass, second_unit);
        }
        return {};
    }
};

Result<Post> Post::create() {
    const Result<detail::Context> context = detail::current_context();
    if (!context) return context.error();
    if (const Status floats = detail::check_half_floats(); !floats) return floats.error();
    std::vector<detail::ShaderProgram> programs;
    for (std::size_t i = 0; i < motes::detail::pass_shader_count; ++i) {
        const Shader shader = make_pass_shader(static_cast<motes::detail::PassShader>(i),
                                               detail::language_of(*context));
        auto program = detail::ShaderProgram::link(shader, *context);
        if (!program) return program.error();
        programs.push_back(*std::move(program));
    }
    return Post(std::make_unique<State>(State{*context, std::move(programs)}));
}

Post::Post(std::unique_ptr<State> state) : state_(std::move(state)) {}
Post::Post(Post&& other) noexcept = default;
Post& Post::operator=(Post&& other) noexcept = default;
Post::~Post() = default;

Status Post::begin(Color background) {
    if (Status current = state_->context.check_current(); !current) return current;
    if (state_->host)
        return Error{"the half-float picture has begun already; call Post::end first"};
    state_->background = background;
    const auto host = detail::Destination::current();
    if (Status cleared = state_->clear_scene({host.viewport[2], host.viewport[3]}); !cleared) {
        return cleared;
    }
    state_->host = host;
    state_->scene().bind();
    return {};
}

Result<std::uint32_t> Post::copy_depth() {
    if (const Status current = state_->context.check_current(); !current) return current.error();
    if (!state_->host) return not_begun();
    const detail::DrawScope draw(state_->context);
    const detail::TargetScope targets;
    Target& copy = state_->depth_copy;
    const Status resized =
        copy.resize(state_->context, state_->scene().size(), Target::Planes::depth);
    if (!resized) return resized.error();
    glBindFramebuffer(GL_READ_FRAMEBUFFER, state_->scene().framebuffer());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, copy.framebuffer());
    const auto [width, height] = copy.size();
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    return copy.depth();
}

Status Post::end(const PostOptions& options, double dt) {
    if (Status current = state_->context.check_current(); !current) return current;
    if (!state_->host) return not_begun();
    std::exchange(state_->host, std::nullopt)->bind();
    const detail::DrawScope draw(state_->context);
    const detail::UnitScope second_unit(1, 0);
    const motes::detail::PostPlan& plan =
        state_->planner.plan(options, state_->scene().size(), state_->background, dt);
    if (Status prepared = state_->prepare(plan, second_unit); !prepared) {
        forget_afterimages();
        return prepared;
    }
    state_->run(plan.compose, second_unit);
    return {};
}

void Post::forget_afterimages() {
    state_->planner.forget_afterimages();
}

} // namespace motes::gl
