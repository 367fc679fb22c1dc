#include "core/material/uniforms.hpp"
#include "core/render/asset_slots.hpp"
#include "core/render/first_error.hpp"
#include "core/render/record_uploads.hpp"
#include "core/render/reversed_depth.hpp"
#include "core/render/shader_slots.hpp"

#include <algorithm>
#include <limits>

namespace motes {
namespace detail {
namespace {

Status check_batch(const Batch& batch, std::size_t record_size) {
    constexpr std::size_t max_stride = 2048; // The least that a driver may allow.
    const bool on_gpu = batch.gpu.buffer != 0;
    if (on_gpu && batch.count != 0) return Error{"a batch has a count and records on the GPU"};
    if (!on_gpu && batch.data == nullptr) return Error{"a batch has a count and no data"};
    if (batch.stride < record_size || batch.stride > max_stride || batch.stride % 4 != 0) {
        return Error{"a batch's stride must be a multiple of 4, from " +
                     std::to_string(record_size) + " to 2048"};
    }
    if (batch.layout == Layout::ribbon_points && (on_gpu || batch.stride != record_size))
        return Error{"a batch of ribbon points must be on the CPU, with a stride of 32"};
    const bool lacks_extras = batch.extras_stride != 0 && !on_gpu && batch.extras == nullptr;
    if (lacks_extras || (batch.compiled_material != nullptr && batch.attributes.empty()))
        return Error{"a batch lacks the extras or the attributes that its world gave it"};
    if (batch.layout == Layout::mesh && batch.mesh == nullptr)
        return Error{"a batch of meshes names no mesh"};
    if (batch.count > static_cast<std::size_t>(std::numeric_limits<std::int32_t>::max()))
        return Error{"a batch has more records than one draw call can take"};
    if (batch.blend.destination == BlendFactor::source_alpha_saturate)
        return Error{"source_alpha_saturate can only be a blend's source factor"};
    return {};
}

DepthTest resolved(DepthTest test, const Camera& camera, Axes axes) {
    if (test != DepthTest::automatic) return test;
    return has_reversed_depth(camera, axes) ? DepthTest::reversed : DepthTest::standard;
}

constexpr TextureFilter one_texel{Filter::nearest, Filter::nearest, std::nullopt};

Sampling sampling_for(const BatchTexture& texture, const TextureFilter& filter,
                      const TextureSpan& span) {
    const auto wrap = [&](bool is_clamped) {
        if (!texture.repeat || is_clamped) return Wrap::clamp;
        return texture.mirror ? Wrap::mirror : Wrap::repeat;
    };
    return {texture.filter == Filter::nearest ? one_texel : filter,
            wrap(texture.clamp_u && span[0]), wrap(texture.clamp_v && span[1])};
}

TextureUse use_of(const Sampling& sampling, const TextureSpan& span) {
    const auto copy = [&](Wrap wrap, std::size_t axis) {
        return wrap == Wrap::clamp ? span[axis].value_or(0) : 0;
    };
    return {sampling.filter.mipmap.has_value(),
            {copy(sampling.wrap_u, 0), copy(sampling.wrap_v, 1)}};
}

/// The uniforms that an sRGB list would have had from a linear world.
FrameUniforms linearized_uniforms(DrawList list, const Camera& camera,
                                  const RenderPlanOptions& options, const RecordUploads& records) {
    std::array<PointLight, shaded_lights> lights{};
    const std::size_t count = std::min(list.lights.size(), lights.size());
    std::ranges::copy(list.lights.first(count), lights.begin());
    for (PointLight& each : lights) each.color = records.linearized(each.color);
    list.lights = std::span(lights).first(count);
    list.color_space = ColorSpace::linear;
    SceneLight light = options.light;
    // A colour that is left at its default has a linear one of its own.
    for (const auto color : {&SceneLight::color, &SceneLight::ambient, &SceneLight::fog}) {
        if (light.*color != SceneLight().*color) light.*color = records.linearized(light.*color);
    }
    return frame_uniforms(list, camera, light, options.target);
}

} // namespace
} // namespace detail

struct RenderPlanner::State {
    RenderPlannerOptions options;
    detail::ShaderSlots shaders{};
    detail::AssetSlots assets{};
    /// False if a loader threw in the last plan, whose new resources are then still owed.
    bool was_finished = true;

    // The plan that is being made.
    detail::RecordUploads records{};
    std::vector<DrawCall> draws{};
    std::vector<TextureBinding> bindings{};
    std::vector<std::size_t> binding_ends{}; ///< For each draw.
    Status status{};

    void start(bool linearizes) {
        if (std::exchange(was_finished, false)) {
            shaders.added.clear();
            assets.added_textures.clear();
            assets.added_meshes.clear();
        }
        shaders.sweep();
        records.start(linearizes);
        draws.clear();
        bindings.clear();
        binding_ends.clear();
        status = {};
    }

    TextureBinding bind(const Batch& batch, const ShaderSampler& sampler,
                        const detail::TextureSpan& span) {
        using Source = TextureBinding::Source;
        if (sampler.role == ShaderSampler::Role::scene_depth)
            return {Source::scene_depth, 0, {detail::one_texel}};
        if (sampler.role == ShaderSampler::Role::scene)
            return {Source::scene, 0, {{.mipmap = std::nullopt}}};
        const BatchTexture use = batch_texture(batch, sampler.texture);
        if (use.texture != nullptr && options.find_texture) {
            const auto [handle, filter] = options.find_texture(*use.texture);
            if (handle != 0) return {Source::host, handle, detail::sampling_for(use, filter, span)};
        }
        const auto& [slot, loaded] = assets.find(use.texture, options);
        detail::keep_first(status, loaded);
        return {Source::slot, slot, detail::sampling_for(use, {}, span)};
    }

    /// Adds the call, with the shader and the textures of one side of its batch.
    void add_draw(DrawCall call, const Batch& side, const detail::TextureSpan& span,
                  const ShaderOptions& shading, const Camera& camera) {
        const auto& shader = shaders.find(side, shading);
        TextureUse use;
        for (const ShaderSampler& sampler : shader.samplers) {
            bindings.push_back(bind(side, sampler, span));
            if (sampler.role == ShaderSampler::Role::texture && sampler.texture == 0)
                use = detail::use_of(bindings.back().sampling, span);
        }
        call.shader = shader.slot;
        call.uniforms = batch_uniforms(side, camera, use);
        // Batches that distort share one copy of the picture, until another batch has changed it.
        call.reads_scene = side.material.distortion > 0;
        call.copies_scene = call.reads_scene && (draws.empty() || !draws.back().reads_scene);
        draws.push_back(call);
        binding_ends.push_back(bindings.size());
    }

    void add_batch(const Batch& batch, std::size_t record_size, ShaderOptions shading,
                   const Camera& camera) {
        const auto [records_offset, extras_offset] =
            batch.gpu.buffer != 0
                ? detail::RecordUploads::Offsets{batch.gpu.offset, batch.gpu.extras_offset}
                : records.add(batch, record_size);
        const bool instanced = batch.layout != Layout::ribbon;
        // An instance of ribbon points is the quad from one to the next.
        const auto count = static_cast<std::uint32_t>(batch.count) -
                           (batch.layout == Layout::ribbon_points ? 1 : 0);
        DrawCall call{.batch = &batch,
                      .state = render_state(batch),
                      .records_offset = records_offset,
                      .extras_offset = extras_offset,
                      .instanced = instanced,
                      .vertex_count = instanced ? 4 : count,
                      .instance_count = instanced ? count : 1};
        detail::TextureSpan span{0, 0};
        if (batch.layout == Layout::mesh) {
            const auto& mesh = assets.find(*batch.mesh, options);
            detail::keep_first(status, mesh.status);
            call.mesh = mesh.slot;
            call.vertex_count = mesh.index_count;
            shading.vertex_colors = mesh.has_colors;
            span = mesh.span;
        }
        if (!std::exchange(call.state.far_side_first, false))
            return add_draw(call, batch, span, shading, camera);
        Batch side = batch;
        for (const Cull cull : {Cull::front, Cull::back}) {
            side.material.cull = cull;
            add_draw(call, side, span, shading, camera);
        }
    }

    RenderPlan finish() {
        for (std::size_t i = 0, first = 0; i < draws.size(); first = binding_ends[i++])
            draws[i].textures = std::span(bindings).subspan(first, binding_ends[i] - first);
        was_finished = true;
        return {.new_shaders = shaders.added,
                .new_textures = assets.added_textures,
                .new_meshes = assets.added_meshes,
                .record_bytes = records.bytes(),
                .uploads = records.uploads(),
                .draws = draws,
                .status = std::move(status)};
    }
};

RenderPlanner::RenderPlanner(RenderPlannerOptions options)
    : state_(std::make_unique<State>(State{std::move(options)})) {}
RenderPlanner::RenderPlanner(RenderPlanner&& other) noexcept = default;
RenderPlanner& RenderPlanner::operator=(RenderPlanner&& other) noexcept = default;
RenderPlanner::~RenderPlanner() = default;

RenderPlan RenderPlanner::plan(const DrawList& list, const Camera& camera,
                               const RenderPlanOptions& options) {
    const bool linearizes = options.linear_target && list.color_space == ColorSpace::srgb;
    const ShaderOptions shading{.language = state_->options.language,
                                .color_space = linearizes ? ColorSpace::linear : list.color_space,
                                .scene_depth = options.scene_depth,
                                .fog = options.light.fog_distance > 0,
                                .point_lights = !list.lights.empty()};
    state_->start(linearizes);
    for (const Batch& batch : list.batches) {
        const std::optional<std::size_t> size = detail::record_size(batch.layout);
        if (!size || (batch.count == 0 && batch.gpu.buffer == 0)) continue;
        const Status valid = detail::check_batch(batch, *size);
        detail::keep_first(state_->status, valid);
        if (valid) state_->add_batch(batch, *size, shading, camera);
    }
    RenderPlan plan = state_->finish();
    plan.frame_uniforms = linearizes
                              ? detail::linearized_uniforms(list, camera, options, state_->records)
                              : frame_uniforms(list, camera, options.light, options.target);
    plan.depth_test = detail::resolved(options.depth_test, camera, list.axes);
    return plan;
}

void RenderPlanner::forget_textures() {
    state_->assets = {};
}

void RenderPlanner::forget_shaders() {
    state_->shaders = {};
}

} // namespace motes
