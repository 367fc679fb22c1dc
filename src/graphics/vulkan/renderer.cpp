#include "core/render/erase_unused.hpp"
#include "core/render/file_loaders.hpp"
#include "core/render/first_error.hpp"
#include "graphics/vulkan/assets.hpp"
#include "graphics/vulkan/pipelines.hpp"
#include "graphics/vulkan/target_space.hpp"
#include "graphics/vulkan/view.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace motes::vulkan {
namespace {

using motes::detail::keep_first;

RenderPlannerOptions planner_options(const RendererOptions& options, const detail::Device& device) {
    RenderPlannerOptions own{.language = ShaderLanguage::glsl_vulkan,
                             .max_texture_side = device.properties.limits.maxImageDimension2D,
                             .load_texture = options.load_texture,
                             .load_mesh = options.load_mesh};
    if (options.find_texture) {
        own.find_texture = [find = options.find_texture](const Texture& texture) {
            const auto [view, filter] = find(texture);
            return HostTexture{std::bit_cast<std::uint64_t>(view), filter};
        };
    }
    return motes::detail::with_file_loaders(std::move(own));
}

Result<detail::CompiledShader> compile(const NewShader& added, const RendererOptions& options) {
    Result<SpirvShader> spirv =
        options.load_shader ? options.load_shader(added.key) : Result<SpirvShader>(Error{});
    if (!spirv && options.compile_shader) spirv = options.compile_shader(added.shader);
    if (!spirv) return spirv.error();
    return detail::CompiledShader{added.key, added.shader.inputs, *std::move(spirv)};
}

/// Tries again what was deferred, and then what is new. `create` returns whether it has succeeded.
template <class Resource, class Create>
void create_or_defer(std::span<const Resource> added, std::vector<Resource>& deferred,
                     Create create) {
    std::erase_if(deferred, create);
    for (const Resource& resource : added) {
        if (!create(resource)) deferred.push_back(resource);
    }
}

} // namespace

struct Renderer::State {
    std::unique_ptr<detail::Device> device;
    detail::Layouts layouts;
    RendererOptions options;
    RenderPlanner planner{planner_options(options, *device)};
    detail::Pipelines pipelines{*device, layouts};
    detail::Samplers samplers{*device};
    // By their slots.
    std::map<std::uint32_t, Result<detail::CompiledShader>> shaders;
    std::map<std::uint64_t, detail::DeviceImage> textures;
    std::map<std::uint32_t, detail::DeviceMesh> meshes;
    // Those that there has been no memory for yet.
    std::vector<NewTexture> deferred_textures;
    std::vector<NewMesh> deferred_meshes;
    std::vector<detail::Frame> frames;
    std::size_t frame_index = 0;
    std::map<std::uint32_t, detail::View> views;

    State(std::unique_ptr<detail::Device> opened, detail::Layouts made, RendererOptions given)
        : device(std::move(opened)), layouts(std::move(made)), options(std::move(given)) {
        while (frames.size() < options.frames_in_flight) frames.emplace_back(*device, layouts);
    }

    detail::Frame& frame() { return frames[frame_index]; }

    void forget_textures() {
        planner.forget_textures();
        deferred_textures.clear();
        deferred_meshes.clear();
        frame().retire(std::exchange(textures, {}));
        frame().retire(std::exchange(meshes, {}));
    }

    Status create_resources(VkCommandBuffer commands, const RenderPlan& plan) {
        for (const NewShader& added : plan.new_shaders)
            shaders.insert_or_assign(added.slot, compile(added, options));
        Status status;
        const auto keep = [&](auto& slots, std::uint32_t slot, auto made) {
            if (!made) keep_first(status, made.error());
            return made && slots.emplace(slot, *std::move(made)).second;
        };
        create_or_defer(plan.new_textures, deferred_textures, [&](const NewTexture& added) {
            return keep(textures, added.slot,
                        detail::upload_texture(*device, commands, frame(), added.levels));
        });
        create_or_defer(plan.new_meshes, deferred_meshes, [&](const NewMesh& added) {
            return keep(meshes, added.slot,
                        detail::upload_mesh(*device, commands, frame(), added.mesh));
        });
        return status;
    }

    [[nodiscard]] bool has_assets_of(const DrawCall& call) const {
        const auto is_there = [&](const TextureBinding& each) {
            return each.source != TextureBinding::Source::slot || textures.contains(each.handle);
        };
        return std::ranges::all_of(call.textures, is_there) &&
               (!call.mesh || meshes.contains(*call.mesh));
    }

    Result<VkDescriptorSet> bind_textures(const DrawCall& call, const SceneTexture& depth,
                                          const SceneTexture& picture) {
        std::array<VkDescriptorImageInfo, detail::max_samplers> images{};
        std::size_t count = 0;
        for (const auto& [source, handle, sampling] : call.textures) {
            using Source = TextureBinding::Source;
            const Result<VkSampler> sampler = samplers.find(sampling);
            if (!sampler) return sampler.error();
            SceneTexture image = source == Source::scene ? picture : depth;
            if (source == Source::slot) image = {textures.at(handle).view.handle};
            if (source == Source::host) image = {std::bit_cast<VkImageView>(handle)};
            images[count++] = {*sampler, image.view, image.layout};
        }
        return frame().texture_set(std::span(images).first(count));
    }

    Result<VkPipeline> pipeline_for(const DrawCall& call, DepthTest depth_test,
                                    const Attachments& attachments) {
        const Result<detail::CompiledShader>& shader = shaders.at(call.shader);
        if (!shader) return shader.error();
        return pipelines.find(
            *shader, {.blend = call.state,
                      .depth_test = depth_test,
                      .records_stride = static_cast<std::uint32_t>(call.batch->stride),
                      .extras_stride = static_cast<std::uint32_t>(call.batch->extras_stride),
                      .instanced = call.instanced,
                      .is_mesh = call.mesh.has_value(),
                      .attachments = attachments});
    }

    Status add_draw(detail::View& view, const DrawCall& call, const detail::Frame::Slice& records,
                    DepthTest depth_test, const DrawOptions& drawing) {
        if (call.batch->gpu.buffer != 0)
            return Error{"a batch's records are in OpenGL; play its effect on the CPU"};
        SceneTexture picture = drawing.color_texture;
        const bool reads_copy = call.reads_scene && picture.view == VK_NULL_HANDLE;
        if (reads_copy) {
            const Result<VkImageView> copy = view.scene.prepare(*device, frame(), drawing);
            if (!copy) return copy.error();
            picture = {*copy};
        }
        const Result<VkPipeline> pipeline = pipeline_for(call, depth_test, drawing.attachments);
        if (!pipeline) return pipeline.error();
        const Result<VkDescriptorSet> set = bind_textures(call, drawing.depth_texture, picture);
        if (!set) return set.error();
        detail::PreparedDraw& draw = view.draws.emplace_back(detail::PreparedDraw{
            .pipeline = *pipeline,
            .textures = *set,
            .uniforms = call.uniforms,
            .buffers = {records.buffer, records.buffer},
            .offsets = {records.offset + call.records_offset, records.offset + call.extras_offset},
            .vertex_count = call.vertex_count,
            .instance_count = call.instance_count,
            .copies_scene = reads_copy});
        if (!call.mesh) return {};
        const detail::DeviceMesh& mesh = meshes.at(*call.mesh);
        draw.buffers[2] = draw.buffers[3] = mesh.buffer.buffer.handle;
        draw.offsets[3] = mesh.colors_offset;
        draw.indices_offset = mesh.indices_offset;
        return {};
    }

    Status add_draws(detail::View& view, const RenderPlan& plan, const DrawOptions& drawing) {
        const Result<detail::Frame::Slice> records = frame().allocate(plan.record_bytes);
        if (!records) return records.error();
        for (const auto& [data, bytes, offset] : plan.uploads)
            std::memcpy(records->mapped + offset, data, bytes);
        const Result<VkDescriptorSet> uniforms = frame().uniform_set(plan.frame_uniforms);
        if (!uniforms) return uniforms.error();
        view.uniforms = *uniforms;

        Status status;
        // If the call that was to copy the picture fails, the next that reads it copies it.
        bool needs_copy = false;
        for (const DrawCall& call : plan.draws) {
            needs_copy = needs_copy || call.copies_scene;
            if (!has_assets_of(call)) continue;
            const Status added = add_draw(view, call, *records, plan.depth_test, drawing);
            keep_first(status, added);
            if (added && view.draws.back().copies_scene)
                view.draws.back().copies_scene = std::exchange(needs_copy, false);
        }
        return status;
    }
};

Result<Renderer> Renderer::create(HostDevice device, RendererOptions options) {
    constexpr std::uint32_t most_frames = 64;
    if (options.frames_in_flight < 1 || options.frames_in_flight > most_frames)
        return Error{"frames_in_flight must be from 1 to 64"};
    if (!options.load_shader && !options.compile_shader) {
        return Error{"the renderer needs its shaders; set compile_shader to motes::compile_spirv, "
                     "or load_shader to a function that calls motes::load_spirv"};
    }
    auto opened = detail::Device::open(std::move(device));
    if (!opened) return opened.error();
    auto layouts = detail::Layouts::create(**opened);
    if (!layouts) return layouts.error();
    return Renderer(
        std::make_unique<State>(*std::move(opened), *std::move(layouts), std::move(options)));
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::begin_frame() {
    State& state = *state_;
    state.frame_index = (state.frame_index + 1) % state.frames.size();
    state.frame().reset();
    state.pipelines.sweep(state.frame());
    motes::detail::erase_unused(state.views,
                                [&](auto view) { state.frame().retire(std::move(view)); });
}

Status Renderer::prepare(VkCommandBuffer commands, const DrawList& list, const Camera& camera,
                         const DrawOptions& options, std::uint32_t view) {
    State& state = *state_;
    if (commands == VK_NULL_HANDLE) return Error{"the command buffer is null"};
    detail::View& own = state.views[view];
    if (std::exchange(own.is_used, true)) {
        return Error{"this view has been prepared already; call begin_frame for each frame, and "
                     "give each list of a frame its own view"};
    }
    own.draws.clear();
    const auto setup =
        detail::set_up_view(camera, list.axes, options, state.device->properties.limits);
    if (!setup) return setup.error();
    own.viewport = setup->viewport;
    own.region = setup->region;
    own.scissor = setup->scissor;

    RenderPlan plan = state.planner.plan(list, setup->camera, setup->plan_options);
    keep_first(plan.status, state.create_resources(commands, plan));
    if (!plan.draws.empty()) keep_first(plan.status, state.add_draws(own, plan, options));
    return plan.status;
}

Status Renderer::draw(VkCommandBuffer commands, std::uint32_t view) {
    if (commands == VK_NULL_HANDLE) return Error{"the command buffer is null"};
    const auto found = state_->views.find(view);
    if (found == state_->views.end() || !found->second.is_used)
        return Error{"this view has not been prepared in this frame; call prepare first"};
    found->second.record(*state_->device, state_->layouts.pipeline.handle, commands);
    return {};
}

void Renderer::forget_render_pass(VkRenderPass render_pass) {
    state_->pipelines.forget(render_pass, state_->frame());
}

void Renderer::forget_textures() {
    state_->forget_textures();
}

} // namespace motes::vulkan
