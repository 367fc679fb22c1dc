#include "gl/billboards.hpp"
#include "gl/context.hpp"
#include "gl/object.hpp"
#include "gl/saved_state.hpp"
#include "gl/texture_cache.hpp"

#include <motes/gl.hpp>
#include <motes/image.hpp>

#include <limits>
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
detail::BlendState gl_blend(const Blend& blend) {
    detail::BlendState state{gl_factor(blend.source), gl_factor(blend.destination), GL_ZERO,
                             GL_ONE};
    if (blend.destination != BlendFactor::one) {
        state.alpha_source = GL_ONE;
        state.alpha_destination = GL_ONE_MINUS_SRC_ALPHA;
    }
    return state;
}

Status check_batch(const Batch& batch) {
    constexpr std::size_t max_stride = 2048; // The least that a driver may allow.
    if (batch.data == nullptr) return Error{"a batch has a count and no data"};
    if (batch.stride < sizeof(Billboard) || batch.stride > max_stride || batch.stride % 4 != 0) {
        return Error{"a batch's stride must be a multiple of 4, from 32 to 2048"};
    }
    if (batch.count > static_cast<std::size_t>(std::numeric_limits<GLsizei>::max())) {
        return Error{"a batch has more records than one draw call can take"};
    }
    if (batch.blend.destination == BlendFactor::source_alpha_saturate) {
        return Error{"source_alpha_saturate can only be a blend's source factor"};
    }
    return {};
}

/// A batch that is ready to draw.
struct Call {
    const Batch* batch = nullptr;
    GLuint texture = 0;
    std::size_t offset = 0; ///< Of its records in the frame's buffer.
};

void keep_first(Status& status, const Error& error) {
    if (status) status = error;
}

} // namespace

struct Renderer::State {
    detail::Features features;
    decltype(RendererOptions::find_texture) find_texture;
    detail::TextureCache textures;
    detail::BillboardPass billboards;
    detail::BufferObject records{detail::generate(glGenBuffers)};
    std::vector<Call> calls{};
    std::size_t record_bytes = 0;

    GLuint texture_for(const Batch& batch, Status& status) {
        if (batch.texture == nullptr) return textures.fallback();
        if (const GLuint own = find_texture ? find_texture(*batch.texture) : 0) return own;
        const Result<GLuint> loaded = textures.find(*batch.texture);
        if (loaded) return *loaded;
        keep_first(status, loaded.error());
        return textures.fallback();
    }

    /// Runs the host's callbacks, before any of its state is changed.
    Status plan(const DrawList& list) {
        Status status;
        calls.clear();
        record_bytes = 0;
        for (const Batch& batch : list.batches) {
            if (batch.layout != Layout::billboard || batch.count == 0) continue;
            if (const Status valid = check_batch(batch); !valid) {
                keep_first(status, valid.error());
                continue;
            }
            calls.push_back({&batch, texture_for(batch, status), record_bytes});
            record_bytes += batch.count * batch.stride;
        }
        return status;
    }

    /// Takes new storage, so that the driver need not wait for the last frame's draws.
    void upload_records() const {
        glBindBuffer(GL_ARRAY_BUFFER, records.name());
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(record_bytes), nullptr,
                     GL_STREAM_DRAW);
        for (const Call& call : calls) {
            const Batch& batch = *call.batch;
            const std::size_t bytes = (batch.count - 1) * batch.stride + sizeof(Billboard);
            glBufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(call.offset),
                            static_cast<GLsizeiptr>(bytes), batch.data);
        }
    }

    void submit(const Camera& camera, const DrawOptions& options) const {
        const detail::DrawScope scope(features);
        if (options.depth_test != DepthTest::none) {
            glEnable(GL_DEPTH_TEST);
            glDepthFunc(options.depth_test == DepthTest::reversed ? GL_GEQUAL : GL_LEQUAL);
        }
        upload_records();
        billboards.begin(camera);
        for (const Call& call : calls) {
            glBindTexture(GL_TEXTURE_2D, call.texture);
            detail::set_blend(gl_blend(call.batch->blend), features);
            billboards.draw(*call.batch, call.offset, camera);
        }
    }
};

Result<Renderer> Renderer::create(RendererOptions options) {
    const Result<detail::Features> features = detail::query_features();
    if (!features) return features.error();
    auto billboards = detail::BillboardPass::create(*features);
    if (!billboards) return billboards.error();
    if (!options.load_texture) options.load_texture = load_texture;
    return Renderer(std::make_unique<State>(State{
        *features, std::move(options.find_texture),
        detail::TextureCache(std::move(options.load_texture), *features), std::move(*billboards)}));
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Status Renderer::draw(const DrawList& list, const Camera& camera, const DrawOptions& options) {
    if (!detail::context_is_current()) return detail::check_context();
    Status status = state_->plan(list);
    if (!state_->calls.empty()) state_->submit(camera, options);
    return status;
}

void Renderer::forget_textures() {
    state_->textures.clear();
}

} // namespace motes::gl
