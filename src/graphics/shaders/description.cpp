#include "graphics/shaders/description.hpp"

#include "graphics/shaders/bindings.hpp"

#include <motes/version.hpp>

#include <fmt/format.h>
#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>

#include <set>

namespace motes::detail {
namespace {

// Each is in the order of its enumeration.
constexpr std::array layout_words{"billboard", "sprite", "mesh", "ribbon", "ribbon_points"};
constexpr std::array stream_words{"records", "extras", "mesh_vertices", "mesh_colors"};
constexpr std::array type_words{"float32", "float16"};
constexpr std::array role_words{"texture", "scene_depth", "scene"};
constexpr std::array factor_words{"zero",
                                  "one",
                                  "source_color",
                                  "one_minus_source_color",
                                  "source_alpha",
                                  "one_minus_source_alpha",
                                  "destination_alpha",
                                  "one_minus_destination_alpha",
                                  "destination_color",
                                  "one_minus_destination_color",
                                  "source_alpha_saturate"};
constexpr std::array file_endings{"", "", ".spv", ".hlsl", ".metal"};

template <class Words, class Enum>
std::string_view word_for(const Words& words, Enum value) {
    return words[static_cast<std::size_t>(value)];
}

/// Writes members of objects, so that the code has the shape of the file.
class JsonWriter {
public:
    JsonWriter() { writer_.SetIndent(' ', 2); }

    void text(std::string_view value) {
        writer_.String(value.empty() ? "" : value.data(),
                       static_cast<rapidjson::SizeType>(value.size()));
    }
    void text(std::string_view name, std::string_view value) {
        text(name);
        text(value);
    }
    void number(std::string_view name, std::size_t value) {
        text(name);
        writer_.Uint64(value);
    }
    void flag(std::string_view name, bool value) {
        text(name);
        writer_.Bool(value);
    }
    template <class Members>
    void object(Members members) {
        writer_.StartObject();
        members();
        writer_.EndObject();
    }
    template <class Members>
    void object(std::string_view name, Members members) {
        text(name);
        object(members);
    }
    template <class Elements>
    void list(std::string_view name, Elements elements) {
        text(name);
        writer_.StartArray();
        elements();
        writer_.EndArray();
    }
    /// A list of objects, whose members `members` writes for each index.
    template <class Members>
    void objects(std::string_view name, std::size_t count, Members members) {
        list(name, [&] {
            for (std::size_t i = 0; i < count; ++i) object([&] { members(i); });
        });
    }

    [[nodiscard]] std::string result() const { return std::string(buffer_.GetString()) + '\n'; }

private:
    rapidjson::StringBuffer buffer_;
    rapidjson::PrettyWriter<rapidjson::StringBuffer> writer_{buffer_};
};

class Describer {
public:
    Describer(const CompiledEffect& effect, const PrintedShaders& printed, ShaderTarget target)
        : effect_(effect), printed_(printed), target_(target) {}

    std::string describe(std::span<const EmitterShaders> emitters) && {
        json_.object([&] {
            json_.number("motes_shaders", 1);
            json_.text("motes_version", version());
            json_.text("effect", effect_.name());
            json_.text("language", word_for(shader_target_names, target_));
            json_.objects("draws", emitters.size(), [&](std::size_t i) { draw(emitters[i]); });
            json_.object("shaders", [&] { shaders(emitters); });
        });
        return json_.result();
    }

private:
    [[nodiscard]] bool is_glsl() const {
        return source_language(target_) != ShaderLanguage::glsl_vulkan;
    }

    void draw(const EmitterShaders& emitter) {
        const Batch& batch = emitter.batch;
        json_.text("emitter", effect_.emitter_name(emitter.emitter));
        json_.text("section", emitter.is_head ? "head" : "draw");
        json_.text("layout", word_for(layout_words, batch.layout));
        if (batch.mesh != nullptr) json_.text("mesh", batch.mesh->source);
        if (!batch.host_material.empty()) json_.text("host_material", batch.host_material);
        json_.object("strides", [&] {
            json_.number("records", batch.stride);
            json_.number("extras", batch.extras_stride);
            if (batch.mesh == nullptr) return;
            json_.number("mesh_vertices", sizeof(MeshVertex));
            json_.number("mesh_colors", sizeof(Color));
        });
        json_.objects("attributes", batch.attributes.size(), [&](std::size_t i) {
            const VertexAttribute& attribute = batch.attributes[i];
            json_.text("name", attribute.name);
            format(attribute.stream, attribute);
        });
        json_.object("state", [&] { state(render_state(batch)); });
        json_.objects("textures", texture_count(batch),
                      [&](std::size_t i) { texture(batch_texture(batch, i), batch.layout); });
        json_.objects("variants", emitter.variants.size(),
                      [&](std::size_t i) { variant(emitter.variants[i], batch); });
    }

    template <class Stream, class Attribute>
    void format(Stream stream, const Attribute& attribute) {
        json_.text("stream", word_for(stream_words, stream));
        json_.number("offset", attribute.offset);
        json_.text("type", word_for(type_words, attribute.type));
        json_.number("parts", attribute.parts);
    }

    void state(const RenderState& state) {
        json_.text("color_source", word_for(factor_words, state.color_source));
        json_.text("color_destination", word_for(factor_words, state.color_destination));
        json_.text("alpha_source", word_for(factor_words, state.alpha_source));
        json_.text("alpha_destination", word_for(factor_words, state.alpha_destination));
        json_.flag("writes_depth", state.writes_depth);
        json_.flag("far_side_first", state.far_side_first);
    }

    void texture(const BatchTexture& texture, Layout layout) {
        const auto wrap = [&](bool is_clamped) {
            if (texture.repeat && is_clamped && layout == Layout::mesh)
                return "repeat_if_mesh_tiles";
            return !texture.repeat || is_clamped ? "clamp" : texture.mirror ? "mirror" : "repeat";
        };
        const std::string_view source = texture.texture->source;
        json_.text("source", source.starts_with("data:") ? "data:" : source);
        json_.flag("premultiplied", texture.texture->premultiplied);
        json_.text("filter", texture.filter == Filter::nearest ? "nearest" : "linear");
        json_.text("wrap_u", wrap(texture.clamp_u));
        json_.text("wrap_v", wrap(texture.clamp_v));
    }

    /// It names only the options that choose between this draw's shaders.
    void variant(const ShaderVariant& variant, const Batch& whole) {
        json_.text("shader", shader_name(variant.key));
        const Cull cull = variant.batch.material.cull;
        if (cull != whole.material.cull) json_.text("side", cull == Cull::front ? "far" : "near");
        json_.text("color_space",
                   variant.options.color_space == ColorSpace::linear ? "linear" : "srgb");
        for (const auto& [name, option] : {std::pair("scene_depth", &ShaderOptions::scene_depth),
                                           {"fog", &ShaderOptions::fog},
                                           {"point_lights", &ShaderOptions::point_lights},
                                           {"vertex_colors", &ShaderOptions::vertex_colors}}) {
            ShaderOptions other = variant.options;
            other.*option = !(other.*option);
            if (shader_key(variant.batch, other) != variant.key)
                json_.flag(name, variant.options.*option);
        }
    }

    void shaders(std::span<const EmitterShaders> emitters) {
        std::set<std::uint64_t> described;
        for (const EmitterShaders& emitter : emitters) {
            for (const ShaderVariant& each : emitter.variants) {
                if (!described.insert(each.key).second) continue;
                json_.object(shader_name(each.key), [&] { shader(each.key, each.batch.layout); });
            }
        }
    }

    void shader(std::uint64_t key, Layout layout) {
        const Shader& shader = printed_.find(key)->second;
        json_.text("vertex", shader_file_name(key, ShaderStage::vertex, target_));
        json_.text("fragment", shader_file_name(key, ShaderStage::fragment, target_));
        json_.text("entry_point", target_ == ShaderTarget::msl ? "main0" : "main");
        json_.text("topology", layout == Layout::mesh ? "triangle_list" : "triangle_strip");
        json_.objects("inputs", shader.inputs.size(), [&](std::size_t i) {
            const ShaderInput& input = shader.inputs[i];
            const bool per_vertex =
                layout == Layout::ribbon || input.source >= ShaderInput::Source::mesh_vertices;
            json_.number("location", i);
            if (target_ == ShaderTarget::hlsl) json_.text("semantic", fmt::format("TEXCOORD{}", i));
            format(input.source, input);
            json_.text("step", per_vertex ? "vertex" : "instance");
        });
        json_.objects("uniforms", 2, [&](std::size_t i) { uniforms(shader, i == 0); });
        json_.objects("samplers", shader.samplers.size(),
                      [&](std::size_t i) { sampler(shader, i); });
    }

    void uniforms(const Shader& shader, bool of_frame) {
        const std::string_view name = of_frame ? "frame_uniforms" : "batch_uniforms";
        json_.text("name", name);
        json_.number("bytes", of_frame ? sizeof(FrameUniforms) : sizeof(BatchUniforms));
        if (target_ == ShaderTarget::spirv) {
            json_.flag("push_constants", !of_frame);
            if (of_frame) json_.number("set", 0);
            if (of_frame) json_.number("binding", 0);
        } else if (!is_glsl()) {
            json_.number("binding", of_frame ? uniform_slot::frame : uniform_slot::batch);
        }
        stages(shader, fmt::format("vec4 {}[", name));
    }

    void sampler(const Shader& shader, std::size_t index) {
        const auto& [name, role, texture] = shader.samplers[index];
        json_.text("name", name);
        if (target_ == ShaderTarget::spirv) json_.number("set", 1);
        json_.number("binding", index);
        json_.text("role", word_for(role_words, role));
        if (role == ShaderSampler::Role::texture) json_.number("texture", texture);
        stages(shader, fmt::format("uniform sampler2D {};", name));
    }

    /// A stage declares only what it reads.
    void stages(const Shader& shader, const std::string& declaration) {
        json_.list("stages", [&] {
            if (shader.vertex.find(declaration) != std::string::npos) json_.text("vertex");
            if (shader.fragment.find(declaration) != std::string::npos) json_.text("fragment");
        });
    }

    const CompiledEffect& effect_;
    const PrintedShaders& printed_;
    ShaderTarget target_;
    JsonWriter json_;
};

} // namespace

std::string shader_file_name(std::uint64_t key, ShaderStage stage, ShaderTarget target) {
    return fmt::format("{}.{}{}", shader_name(key), stage == ShaderStage::vertex ? "vert" : "frag",
                       word_for(file_endings, target));
}

std::string describe_shaders(const CompiledEffect& effect, std::span<const EmitterShaders> emitters,
                             const PrintedShaders& printed, ShaderTarget target) {
    return Describer(effect, printed, target).describe(emitters);
}

} // namespace motes::detail
