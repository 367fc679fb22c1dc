#include "conventions/converter.hpp"
#include "gl/clip_space.hpp"
#include "gl/context.hpp"
#include "gl/geometry.hpp"
#include "gl/object.hpp"
#include "gl/particle_programs.hpp"
#include "gl/samplers.hpp"
#include "gl/saved_state.hpp"
#include "gl/scene_copy.hpp"
#include "gl/texture_cache.hpp"

#include <motes/gl.hpp>
#include <motes/image.hpp>
#include <motes/limits.hpp>
#include <motes/mesh_file.hpp>

#include <limits>
#include <optional>
#include <vector>

namespace motes::gl {
namespace {

GLenum gl_factor(BlendFactor factor) {
    switch (factor) {
    case BlendFactor::zero: return GL_ZERO;
    case BlendFactor::one: return GL_ONE;
    case BlendFactor::source_color: return GL_SRC_COLOR;
    case BlendFactor::one_minus_source_color: return GL_ONE_MINUS_SRC_COLOR;
    case BlendFactor::source_alpha: return GL_SRC_ALPHA;
    case BlendFactor::one_minus_source_alpha: return GL_ONE_MINUS_SRC_ALPHA;
    case BlendFactor::destination_alpha: return GL_DST_ALPHA;
    case BlendFactor::one_minus_destination_alpha: return GL_ONE_MINUS_DST_ALPHA;
    case BlendFactor::destination_color: return GL_DST_COLOR;
    case BlendFactor::one_minus_destination_color: return GL_ONE_MINUS_DST_COLOR;
    case BlendFactor::source_alpha_saturate: return GL_SRC_ALPHA_SATURATE;
    }
    return GL_ONE;
}

void set_state(const RenderState& state, const detail::Context& context) {
    glDepthMask(state.writes_depth ? GL_TRUE : GL_FALSE);
    detail::set_blend({gl_factor(state.color_source), gl_factor(state.color_destination),
                       gl_factor(state.alpha_source), gl_factor(state.alpha_destination)},
                      context);
}

TargetSpace current_target(const detail::Context& context) {
    const auto [y_sign, least_depth] = detail::current_clip_space(context);
    TargetSpace target{.y_sign = y_sign, .least_depth = least_depth};
    glGetFloatv(GL_VIEWPORT, target.viewport.data());
    glGetFloatv(GL_DEPTH_RANGE, target.depth_range.data());
    return target;
}

Status check_batch(const Batch& batch, std::size_t record_size, const detail::Context& context) {
    constexpr std::size_t max_stride = 2048; // The least that a driver may allow.
    const bool on_gpu = batch.gpu.buffer != 0;
    if (on_gpu && (!context.compute || glIsBuffer(batch.gpu.buffer) == GL_FALSE))
        return Error{"a batch's records are on the GPU of another context"};
    if (on_gpu && batch.count != 0) return Error{"a batch has a count and records on the GPU"};
    if (!on_gpu && batch.data == nullptr) return Error{"a batch has a count and no data"};
    if (batch.stride < record_size || batch.stride > max_stride || batch.stride % 4 != 0) {
        return Error{"a batch's stride must be a multiple of 4, from " +
                     std::to_string(record_size) + " to 2048"};
    }
    const bool lacks_extras = batch.extras_stride != 0 && !on_gpu && batch.extras == nullptr;
    if (lacks_extras || (batch.compiled_material != nullptr && batch.attributes.empty()))
        return Error{"a batch lacks the extras or the attributes that its world gave it"};
    if (batch.layout == Layout::mesh && batch.mesh == nullptr)
        return Error{"a batch of meshes names no mesh"};
    if (batch.count > static_cast<std::size_t>(std::numeric_limits<GLsizei>::max())) {
        return Error{"a batch has more records than one draw call can take"};
    }
    if (batch.blend.destination == BlendFactor::source_alpha_saturate) {
        return Error{"source_alpha_saturate can only be a blend's source factor"};
    }
    return {};
}

void set_depth_test(DepthTest test, const Camera& camera) {
    if (test == DepthTest::none) return;
    const bool reversed = test == DepthTest::automatic ? detail::depth_is_reversed(camera)
                                                       : test == DepthTest::reversed;
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(reversed ? GL_GEQUAL : GL_LEQUAL);
}

void keep_first(Status& status, const Error& error) {
    if (status) status = error;
}

} // namespace

/// A texture that is ready to bind.
struct BoundTexture {
    GLuint name = 0;
    bool is_hosts = false;
};

/// A batch that is ready to draw.
struct Call {
    const Batch* batch = nullptr;
    const detail::ParticleProgram* program = nullptr;
    detail::Geometry* geometry = nullptr;
    std::size_t first_texture = 0; ///< In `State::bound`.
    detail::BatchBuffer buffer{};
};

/// Bytes that go to the frame's buffer.
struct Upload {
    const std::byte* data = nullptr;
    std::size_t bytes = 0;
    std::size_t offset = 0;
};

/// The texture units that a draw borrows beside unit 0: for a material's textures, the scene's
/// depth and the picture.
using Units = std::array<std::optional<detail::UnitScope>, limits::material_textures + 2>;

struct Renderer::State {
    detail::Context context;
    decltype(RendererOptions::find_texture) find_texture;
    detail::TextureCache textures;
    detail::MeshCache meshes;
    detail::ParticlePrograms programs{context};
    std::map<Layout, detail::Geometry> plain_geometry{};
    detail::SceneCopy scene{context};
    detail::Samplers samplers{context};
    detail::BufferObject records{context, detail::generate(glGenBuffers)};
    std::vector<Call> calls{};
    std::vector<BoundTexture> bound{};
    std::vector<Upload> uploads{};
    std::size_t record_bytes = 0;

    BoundTexture choose_texture(const Texture* texture, Status& status) {
        if (texture == nullptr) return {textures.fallback()};
        if (const GLuint hosts = find_texture ? find_texture(*texture) : 0) return {hosts, true};
        const Result<GLuint> loaded = textures.find(*texture);
        if (!loaded) keep_first(status, loaded.error());
        return {loaded ? *loaded : textures.fallback()};
    }

    /// Returns their place in the buffer. A world's batches follow each other in memory, and go up
    /// as one.
    std::size_t add_upload(const void* data, std::size_t bytes) {
        const Upload next{static_cast<const std::byte*>(data), bytes, record_bytes};
        if (!uploads.empty() && uploads.back().data + uploads.back().bytes == next.data) {
            uploads.back().bytes += bytes;
        } else if (bytes != 0) {
            uploads.push_back(next);
        }
        record_bytes += bytes;
        return next.offset;
    }

    detail::BatchBuffer place_records(const Batch& batch, std::size_t record_size) {
        if (batch.gpu.buffer != 0)
            return {batch.gpu.buffer, batch.gpu.offset, batch.gpu.extras_offset};
        const std::size_t first =
            add_upload(batch.data, (batch.count - 1) * batch.stride + record_size);
        return {records.name(), first, add_upload(batch.extras, batch.count * batch.extras_stride)};
    }

    detail::Geometry& geometry_for(const Batch& batch, Status& status) {
        if (batch.layout != Layout::mesh)
            return plain_geometry.try_emplace(batch.layout, context).first->second;
        detail::MeshCache::Entry& mesh = meshes.find(*batch.mesh);
        if (!mesh.status) keep_first(status, mesh.status.error());
        return mesh.geometry;
    }

    Status plan_batch(const Batch& batch, std::size_t record_size, ShaderOptions options) {
        Status status = check_batch(batch, record_size, context);
        if (!status) return status;
        detail::Geometry& geometry = geometry_for(batch, status);
        options.vertex_colors = geometry.has_colors();
        const detail::BatchBuffer buffer = place_records(batch, record_size);
        const bool has_two_passes = render_state(batch).far_side_first;
        Batch side = batch;
        for (const Cull cull : {Cull::front, Cull::back}) {
            if (has_two_passes) side.material.cull = cull;
            const auto program = programs.find(side, options);
            if (!program) return program.error();
            calls.push_back({&batch, *program, &geometry, bound.size(), buffer});
            if (!has_two_passes) break;
        }
        for (std::size_t i = 0; i < texture_count(batch); ++i)
            bound.push_back(choose_texture(batch_texture(batch, i).texture, status));
        return status;
    }

    /// Runs the host's callbacks, before any of its state is changed.
    Status plan(const DrawList& list, const DrawOptions& options) {
        calls.clear();
        bound.clear();
        uploads.clear();
        record_bytes = 0;
        programs.sweep();
        const ShaderOptions shading{.color_space = list.color_space,
                                    .scene_depth = options.depth_texture != 0,
                                    .fog = options.light.fog_distance > 0,
                                    .point_lights = !list.lights.empty()};
        Status status;
        for (const Batch& batch : list.batches) {
            const std::optional<std::size_t> size = detail::record_size(batch.layout);
            if (!size || (batch.count == 0 && batch.gpu.buffer == 0)) continue;
            if (const Status planned = plan_batch(batch, *size, shading); !planned)
                keep_first(status, planned.error());
        }
        return status;
    }

    /// Takes new storage, so that the driver need not wait for the last frame's draws.
    void upload_records() const {
        glBindBuffer(GL_ARRAY_BUFFER, records.name());
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(record_bytes), nullptr,
                     GL_STREAM_DRAW);
        for (const auto& [data, bytes, offset] : uploads)
            glBufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(offset),
                            static_cast<GLsizeiptr>(bytes), data);
    }

    detail::Sampling sampling_of(const Call& call, std::size_t index) {
        detail::Sampling sampling =
            detail::sampling_for(batch_texture(*call.batch, index), call.geometry->texture_span());
        const auto [name, is_hosts] = bound[call.first_texture + index];
        if (!is_hosts) return sampling;
        glBindTexture(GL_TEXTURE_2D, name);
        detail::take_filters_from_bound_texture(sampling);
        return sampling;
    }

    /// Unit 0 comes last, as it also serves to ask about the host's textures.
    TextureUse bind_textures(const Call& call, GLuint depth, GLuint picture, Units& units) {
        TextureUse use;
        const std::span<const ShaderSampler> wanted = call.program->samplers();
        for (auto unit = static_cast<GLuint>(wanted.size()); unit-- > 0;) {
            const auto& [name, role, index] = wanted[unit];
            GLuint texture = role == ShaderSampler::Role::scene ? picture : depth;
            detail::Sampling sampling;
            if (role == ShaderSampler::Role::scene_depth) sampling = {GL_NEAREST, GL_NEAREST};
            if (role == ShaderSampler::Role::texture) {
                texture = bound[call.first_texture + index].name;
                sampling = sampling_of(call, index);
                if (index == 0) use = detail::use_of(sampling, call.geometry->texture_span());
            }
            if (unit == 0) {
                glBindTexture(GL_TEXTURE_2D, texture);
            } else {
                std::optional<detail::UnitScope>& borrowed = units[unit - 1];
                (borrowed ? *borrowed : borrowed.emplace(unit, 0)).bind(texture);
            }
            glBindSampler(unit, samplers.find(sampling));
        }
        return use;
    }

    Status submit(const DrawList& list, const Camera& camera, const DrawOptions& options) {
        const detail::DrawScope scope(context);
        const FrameUniforms frame =
            frame_uniforms(list, camera, options.light, current_target(context));
        set_depth_test(options.depth_test, motes::detail::standard_view(camera, list.axes));
        upload_records();
        Status status;
        Units units;
        // Batches that distort share one copy of the picture, until another batch has changed it.
        GLuint picture = 0;
        const detail::ParticleProgram* in_use = nullptr;
        for (const Call& call : calls) {
            const Batch& batch = *call.batch;
            if (batch.material.distortion <= 0) {
                picture = 0;
            } else if (picture == 0) {
                const Result<GLuint> copy = scene.take();
                if (!copy) {
                    keep_first(status, copy.error());
                    continue;
                }
                picture = *copy;
            }
            if (std::exchange(in_use, call.program) != call.program) in_use->use(frame);
            const TextureUse use = bind_textures(call, options.depth_texture, picture, units);
            in_use->set_batch(batch_uniforms(batch, camera, use));
            set_state(render_state(batch), context);
            call.geometry->draw(batch, in_use->inputs(), call.buffer);
        }
        return status;
    }
};

Result<Renderer> Renderer::create(RendererOptions options) {
    const Result<detail::Context> context = detail::current_context();
    if (!context) return context.error();
    if (!options.load_texture) options.load_texture = load_texture;
    if (!options.load_mesh) options.load_mesh = load_mesh;
    auto state = std::make_unique<State>(
        State{*context, std::move(options.find_texture),
              detail::TextureCache(std::move(options.load_texture), *context),
              detail::MeshCache(std::move(options.load_mesh), *context)});
    if (const auto plain = state->programs.find({}, {}); !plain) return plain.error();
    return Renderer(std::move(state));
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Status Renderer::draw(const DrawList& list, const Camera& camera, const DrawOptions& options) {
    if (Status current = state_->context.check_current(); !current) return current;
    const Status planned = state_->plan(list, options);
    const Status drawn = state_->calls.empty() ? Status() : state_->submit(list, camera, options);
    return planned ? drawn : planned;
}

void Renderer::forget_textures() {
    state_->textures.clear();
    state_->meshes.clear();
}

} // namespace motes::gl
