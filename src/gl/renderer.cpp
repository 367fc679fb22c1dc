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

/// Alpha records how much of the background is hidden: none by a blend that keeps all of the
/// picture, and otherwise the fragment's share. So an opaque picture stays opaque.
detail::BlendState gl_blend(const Batch& batch) {
    if (batch.material.distortion > 0) return {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE};
    const Blend& blend = batch.blend;
    detail::BlendState state{gl_factor(blend.source), gl_factor(blend.destination), GL_ZERO,
                             GL_ONE};
    if (blend.destination != BlendFactor::one) {
        state.alpha_source = GL_ONE;
        state.alpha_destination = GL_ONE_MINUS_SRC_ALPHA;
    }
    return state;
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

/// A batch that is ready to draw.
struct Call {
    const Batch* batch = nullptr;
    const detail::ParticleProgram* program = nullptr;
    detail::Geometry* geometry = nullptr;
    GLuint texture = 0;
    bool texture_is_hosts = false;
    std::size_t bytes = 0;  ///< Of its records, without what follows the last.
    std::size_t offset = 0; ///< Of its records in the frame's buffer.
};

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
    std::size_t record_bytes = 0;

    void choose_texture(Call& call, Status& status) {
        const Batch& batch = *call.batch;
        if (batch.texture != nullptr && find_texture) call.texture = find_texture(*batch.texture);
        call.texture_is_hosts = call.texture != 0;
        if (call.texture == 0 && batch.texture != nullptr) {
            const Result<GLuint> loaded = textures.find(*batch.texture);
            if (loaded) call.texture = *loaded;
            if (!loaded) keep_first(status, loaded.error());
        }
        if (call.texture == 0) call.texture = textures.fallback();
    }

    detail::Geometry& geometry_for(const Batch& batch, Status& status) {
        if (batch.layout != Layout::mesh)
            return plain_geometry.try_emplace(batch.layout, context).first->second;
        detail::MeshCache::Entry& mesh = meshes.find(*batch.mesh);
        if (!mesh.status) keep_first(status, mesh.status.error());
        return mesh.geometry;
    }

    /// Runs the host's callbacks, before any of its state is changed.
    Status plan(const DrawList& list, const DrawOptions& options) {
        Status status;
        calls.clear();
        record_bytes = 0;
        for (const Batch& batch : list.batches) {
            const std::optional<std::size_t> size = detail::record_size(batch.layout);
            if (!size || (batch.count == 0 && batch.gpu.buffer == 0)) continue;
            const Status valid = check_batch(batch, *size, context);
            const auto program =
                valid ? programs.find(batch, options.depth_texture != 0) : valid.error();
            if (!program) {
                keep_first(status, program.error());
                continue;
            }
            calls.push_back(
                {.batch = &batch,
                 .program = *program,
                 .geometry = &geometry_for(batch, status),
                 .bytes = batch.count != 0 ? (batch.count - 1) * batch.stride + *size : 0,
                 .offset = record_bytes});
            choose_texture(calls.back(), status);
            record_bytes += batch.count * batch.stride;
        }
        return status;
    }

    /// Takes new storage, so that the driver need not wait for the last frame's draws. A world's
    /// batches follow each other in memory, and go up as one.
    void upload_records() const {
        glBindBuffer(GL_ARRAY_BUFFER, records.name());
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(record_bytes), nullptr,
                     GL_STREAM_DRAW);
        for (auto call = calls.begin(); call != calls.end();) {
            const auto* data = static_cast<const std::byte*>(call->batch->data);
            const std::size_t offset = call->offset;
            std::size_t bytes = 0;
            for (; call != calls.end() && call->offset == offset + bytes &&
                   call->batch->data == data + bytes;
                 ++call)
                bytes += call->bytes;
            if (bytes == 0) continue;
            glBufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(offset),
                            static_cast<GLsizeiptr>(bytes), data);
        }
    }

    void bind_texture(const Call& call) {
        const detail::TextureSpan& span = call.geometry->texture_span();
        detail::Sampling sampling = detail::sampling_for(call.batch->material, span);
        glBindTexture(GL_TEXTURE_2D, call.texture);
        if (call.texture_is_hosts) detail::take_filters_from_bound_texture(sampling);
        glBindSampler(0, samplers.find(sampling));
        call.program->set_sampling(sampling, span);
    }

    Status submit(const Camera& camera, const DrawOptions& options) {
        const detail::DrawScope scope(context);
        const detail::ClipSpace clip = detail::current_clip_space(context);
        set_depth_test(options.depth_test, camera);
        std::optional<detail::UnitScope> depth;
        if (options.depth_texture != 0)
            depth.emplace(detail::depth_unit, samplers.find({GL_NEAREST, GL_NEAREST}))
                .bind(options.depth_texture);
        upload_records();
        Status status;
        // Batches that distort share one copy of the picture, until another batch has changed it.
        std::optional<detail::UnitScope> copied;
        const detail::ParticleProgram* in_use = nullptr;
        for (const Call& call : calls) {
            const Batch& batch = *call.batch;
            if (batch.material.distortion <= 0) {
                copied.reset();
            } else if (!copied) {
                const Result<GLuint> copy = scene.take();
                if (!copy) {
                    keep_first(status, copy.error());
                    continue;
                }
                copied.emplace(detail::scene_unit, samplers.find({})).bind(*copy);
            }
            if (std::exchange(in_use, call.program) != call.program)
                in_use->use(camera, options.light, clip);
            in_use->set_batch(batch, camera);
            bind_texture(call);
            glDepthMask(batch.material.solid ? GL_TRUE : GL_FALSE);
            detail::set_blend(gl_blend(batch), context);
            call.geometry->draw(batch, records.name(), call.offset);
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
    if (const auto plain = state->programs.find({}, false); !plain) return plain.error();
    return Renderer(std::move(state));
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Status Renderer::draw(const DrawList& list, const Camera& camera, const DrawOptions& options) {
    if (Status current = state_->context.check_current(); !current) return current;
    const Status planned = state_->plan(list, options);
    const Status drawn = state_->calls.empty() ? Status() : state_->submit(camera, options);
    return planned ? drawn : planned;
}

void Renderer::forget_textures() {
    state_->textures.clear();
    state_->meshes.clear();
}

} // namespace motes::gl
