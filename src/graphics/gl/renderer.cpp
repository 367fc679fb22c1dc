#include "core/render/file_loaders.hpp"
#include "core/render/first_error.hpp"
#include "graphics/gl/clip_space.hpp"
#include "graphics/gl/geometry.hpp"
#include "graphics/gl/saved_state.hpp"
#include "graphics/gl/scene_copy.hpp"
#include "graphics/gl/shader_program.hpp"
#include "graphics/gl/textures.hpp"

#include <motes/gl.hpp>
#include <motes/limits.hpp>

#include <map>

namespace motes::gl {
namespace {

using motes::detail::keep_first;

/// The texture units that a draw borrows beside unit 0: for a material's textures, the scene's
/// depth and the picture.
using Units = std::array<std::optional<detail::UnitScope>, limits::material_textures + 2>;

RenderPlannerOptions planner_options(RendererOptions options, const detail::Context& context) {
    RenderPlannerOptions own{.language = detail::language_of(context),
                             .max_texture_side =
                                 static_cast<std::uint32_t>(context.max_texture_side),
                             .load_texture = std::move(options.load_texture),
                             .load_mesh = std::move(options.load_mesh)};
    if (options.find_texture) {
        own.find_texture = [find = std::move(options.find_texture)](const Texture& texture) {
            const GLuint name = find(texture);
            return name != 0 ? HostTexture{name, detail::filter_of(name)} : HostTexture{};
        };
    }
    return motes::detail::with_file_loaders(std::move(own));
}

RenderPlanOptions plan_options(const DrawOptions& options, const detail::Context& context) {
    const auto [y_sign, least_depth] = detail::current_clip_space(context);
    RenderPlanOptions own{.target = {.y_sign = y_sign, .least_depth = least_depth},
                          .light = options.light,
                          .depth_test = options.depth_test,
                          .scene_depth = options.depth_texture != 0};
    glGetFloatv(GL_VIEWPORT, own.target.viewport.data());
    glGetFloatv(GL_DEPTH_RANGE, own.target.depth_range.data());
    if (own.depth_test == DepthTest::automatic && !detail::tests_for_greater_depth())
        own.depth_test = DepthTest::standard;
    return own;
}

void set_depth_test(DepthTest test) {
    if (test == DepthTest::none) return;
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(test == DepthTest::reversed ? GL_GEQUAL : GL_LEQUAL);
}

} // namespace

struct Renderer::State {
    detail::Context context;
    RenderPlanner planner;
    // By their slots.
    std::map<std::uint32_t, Result<detail::ShaderProgram>> programs{};
    std::map<std::uint64_t, detail::TextureObject> textures{};
    std::map<std::uint32_t, detail::Geometry> meshes{};
    detail::Geometry strips{context};
    detail::SceneCopy scene{context};
    detail::Samplers samplers{context};
    detail::BufferObject records{context, detail::generate(glGenBuffers)};

    void upload(const RenderPlan& plan) {
        for (const auto& [slot, key, shader] : plan.new_shaders)
            programs.insert_or_assign(slot, detail::ShaderProgram::link(shader, context));
        for (const auto& [slot, levels] : plan.new_textures)
            textures[slot] = detail::upload_texture(levels, context);
        for (const auto& [slot, mesh] : plan.new_meshes)
            meshes.insert_or_assign(slot, detail::Geometry(context, mesh));
        // It takes new storage, so that the driver need not wait for the last frame's draws.
        glBindBuffer(GL_ARRAY_BUFFER, records.name());
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(plan.record_bytes), nullptr,
                     GL_STREAM_DRAW);
        for (const auto& [data, bytes, offset] : plan.uploads)
            glBufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(offset),
                            static_cast<GLsizeiptr>(bytes), data);
    }

    void bind_textures(const DrawCall& call, GLuint depth, GLuint picture, Units& units) {
        GLuint unit = 0;
        for (const auto& [source, handle, sampling] : call.textures) {
            using Source = TextureBinding::Source;
            const GLuint texture = source == Source::slot    ? textures[handle].name()
                                   : source == Source::host  ? static_cast<GLuint>(handle)
                                   : source == Source::scene ? picture
                                                             : depth;
            if (unit == 0) {
                glBindTexture(GL_TEXTURE_2D, texture);
            } else {
                std::optional<detail::UnitScope>& borrowed = units[unit - 1];
                (borrowed ? *borrowed : borrowed.emplace(unit, 0)).bind(texture);
            }
            glBindSampler(unit++, samplers.find(sampling));
        }
    }

    Result<GLuint> records_of(const Batch& batch) const {
        if (batch.gpu.buffer == 0) return records.name();
        if (context.compute && glIsBuffer(batch.gpu.buffer) != GL_FALSE) return batch.gpu.buffer;
        return Error{"a batch's records are on the GPU of another context"};
    }

    Status submit(const RenderPlan& plan, GLuint depth_texture) {
        const detail::DrawScope scope(context);
        upload(plan);
        set_depth_test(plan.depth_test);
        Status status;
        const auto has = [&](const auto& result) {
            if (!result) keep_first(status, result.error());
            return static_cast<bool>(result);
        };
        Units units;
        Result<GLuint> picture = 0U;
        const detail::ShaderProgram* in_use = nullptr;
        for (const DrawCall& call : plan.draws) {
            if (call.copies_scene) picture = scene.take();
            const Result<detail::ShaderProgram>& program = programs.at(call.shader);
            const Result<GLuint> buffer = records_of(*call.batch);
            if (!has(buffer) || !has(program) || (call.reads_scene && !has(picture))) continue;
            if (std::exchange(in_use, &*program) != &*program) {
                program->use();
                program->set_frame(plan.frame_uniforms);
            }
            program->set_batch(call.uniforms, call.state, context);
            bind_textures(call, depth_texture, picture ? *picture : 0, units);
            (call.mesh ? meshes.at(*call.mesh) : strips).draw(call, program->inputs(), *buffer);
        }
        return status;
    }
};

Result<Renderer> Renderer::create(RendererOptions options) {
    const Result<detail::Context> context = detail::current_context();
    if (!context) return context.error();
    return Renderer(std::make_unique<State>(
        State{*context, RenderPlanner(planner_options(std::move(options), *context))}));
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Status Renderer::draw(const DrawList& list, const Camera& camera, const DrawOptions& options) {
    if (Status current = state_->context.check_current(); !current) return current;
    // The planner runs the host's callbacks, before any of its state is changed.
    RenderPlan plan = state_->planner.plan(list, camera, plan_options(options, state_->context));
    if (!plan.is_empty()) keep_first(plan.status, state_->submit(plan, options.depth_texture));
    return plan.status;
}

void Renderer::forget_textures() {
    state_->planner.forget_textures();
    state_->textures.clear();
    state_->meshes.clear();
}

} // namespace motes::gl
