#include "core/material/compiled_material.hpp"
#include "core/material/glsl_functions.hpp"
#include "core/material/shading.hpp"
#include "core/material/uniforms.hpp"
#include "core/program/hashing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <functional>

namespace motes {
namespace detail {
namespace {

/// Part of every key. It rises whenever the text for a key changes, so that a game that has
/// exported its shaders finds none, and not stale ones.
constexpr std::uint64_t shader_revision = 1;

/// The least that OpenGL ES 3.0 has. OpenGL 3.3 and Vulkan have as many or more.
constexpr std::size_t max_varyings = 15;

bool is_quad(Layout layout) {
    return layout == Layout::billboard || layout == Layout::sprite;
}

bool has_transform(Layout layout) {
    return layout == Layout::sprite || layout == Layout::mesh;
}

ShaderFeatures features_of(const Batch& batch, const ShaderOptions& options) {
    const Material& material = batch.material;
    const bool strip_frames =
        batch.layout == Layout::ribbon && batch.find_attribute("frame") != nullptr;
    const bool lit = material.lighting > 0;
    return {.layout = batch.layout,
            .language = options.language,
            .cull = has_transform(batch.layout) ? material.cull : Cull::none,
            .disc = material.disc && is_quad(batch.layout),
            .rounded = material.rounded && batch.layout != Layout::mesh,
            .frames = has_transform(batch.layout) || strip_frames,
            .framed = (has_transform(batch.layout) && !material.repeat) || strip_frames,
            .solid = material.solid,
            .soft = material.softness > 0 && options.scene_depth,
            .lit = lit,
            .glossy = lit && material.specular > 0,
            .point_lights = lit && options.point_lights,
            .distorting = material.distortion > 0,
            .fog = material.fog > 0 && options.fog,
            .linear = options.color_space == ColorSpace::linear,
            .vertex_colors = batch.layout == Layout::mesh && options.vertex_colors};
}

struct NamedInput {
    std::string name;
    ShaderInput input;
};

/// Something that the vertex shader passes on.
struct Varying {
    std::string name;
    std::size_t parts;
    bool is_flat;
    std::string value;
};

std::string vector_type(std::size_t parts) {
    return parts == 1 ? "float" : fmt::format("vec{}", parts);
}

/// Joins a batch's traced shading to the functions, inputs and samplers that it turns out to use.
class ShaderLinker {
public:
    ShaderLinker(const Batch& batch, const ShaderFeatures& features)
        : batch_(batch), features_(features), material_(batch.compiled_material) {
        list_record_inputs();
        list_extras();
        list_varyings();
    }

    Shader link() && {
        const std::string main = "\nlayout(location = 0) out vec4 fragment;\n\nvoid main() {\n" +
                                 print_shading(features_, material_) + "}\n";
        std::string fragment = fragment_functions(glsl_functions::framed_texel).link(main);
        const auto is_read = [&](const Varying& each) { return mentions(fragment, each.name); };
        if (static_cast<std::size_t>(std::ranges::count_if(varyings_, is_read)) > max_varyings)
            fragment = fragment_functions(glsl_functions::framed_texel_without_bounds).link(main);
        std::erase_if(varyings_, std::not_fn(is_read));
        const std::string vertex = vertex_functions().link(vertex_main());
        std::erase_if(inputs_,
                      [&](const NamedInput& each) { return !mentions(vertex, each.name); });
        choose_samplers(vertex + fragment);
        const std::string version(version_line(features_.language));
        shader_.vertex = version + declare_inputs() + declare_varyings("out") +
                         declare_samplers(vertex) + vertex;
        shader_.fragment = version + declare_varyings("in") + declare_samplers(fragment) + fragment;
        return std::move(shader_);
    }

private:
    using Source = ShaderInput::Source;

    [[nodiscard]] bool is_vulkan() const {
        return features_.language == ShaderLanguage::glsl_vulkan;
    }
    [[nodiscard]] bool has_points() const { return features_.layout == Layout::ribbon_points; }
    [[nodiscard]] bool is_strip() const {
        return features_.layout == Layout::ribbon || has_points();
    }

    void add_input(std::string name, std::size_t offset, std::size_t parts,
                   Source source = Source::records, AttributeType type = AttributeType::float32) {
        inputs_.push_back(
            {std::move(name),
             {source, static_cast<std::uint32_t>(offset), static_cast<std::uint8_t>(parts), type}});
    }

    void add_attribute(std::string name, std::string_view attribute) {
        const VertexAttribute* found = batch_.find_attribute(attribute);
        if (found == nullptr) return;
        add_input(std::move(name), found->offset, found->parts,
                  found->stream == VertexStream::extras ? Source::extras : Source::records,
                  found->type);
    }

    // Neighbouring members share an input, since a driver need have only 16.
    void list_record_inputs() {
        add_attribute("a_color",
                      material_ != nullptr && material_->own_tint ? extra::tint : "color");
        add_attribute("a_position", "position");
        add_input("a_size", offsetof(Billboard, width), 2);
        add_input("a_rotation", offsetof(Billboard, rotation), 1);
        add_input("a_uv", offsetof(RibbonVertex, u), 2);
        add_input("a_erosion_width", offsetof(RibbonVertex, erosion), 2, Source::records,
                  AttributeType::float16);
        for (std::size_t i = 0; i < 3; ++i) add_input(fmt::format("a_transform_{}", i), 16 * i, 4);
        add_attribute("a_frame", "frame");
        add_attribute("a_next_frame", "next_frame");
        add_attribute("a_frame_mix", "frame_mix");
        add_input("a_mix_erosion", offsetof(Sprite, frame_mix), 2);
        for (const auto& [end, first] :
             {std::pair("older", std::size_t{0}), {"newer", sizeof(RibbonPoint)}}) {
            add_input(fmt::format("a_{}_position_u", end), first, 4);
            add_input(fmt::format("a_{}_across_scale", end), first + offsetof(RibbonPoint, across),
                      4, Source::records, AttributeType::float16);
            add_input(fmt::format("a_{}_color", end), first + offsetof(RibbonPoint, color), 4,
                      Source::records, AttributeType::float16);
        }
        static_assert(sizeof(MeshVertex) == 32);
        add_input("a_vertex_0", 0, 4, Source::mesh_vertices);
        add_input("a_vertex_1", 16, 4, Source::mesh_vertices);
        add_input("a_vertex_color", 0, 4, Source::mesh_colors);
    }

    void list_extras() {
        if (material_ == nullptr) return;
        add_attribute("a_glow", extra::glow);
        add_attribute("a_strip_uv", extra::uv);
        for (std::size_t first = 0; first < material_->numbers; first += 4) {
            const std::string name = fmt::format("numbers_{}", first / 4);
            const std::size_t parts = std::min<std::size_t>(material_->numbers - first, 4);
            add_input("a_" + name, first * sizeof(float), parts, Source::extras);
            // GLSL 3.30 has no `.x` of a float.
            varyings_.push_back({name, std::max<std::size_t>(parts, 2), !is_strip(),
                                 parts == 1 ? fmt::format("vec2(a_{})", name) : "a_" + name});
        }
    }

    void list_varyings() {
        const bool flat = !is_strip();
        const std::string size = "textureSize(image_0, 0)";
        varyings_.insert(
            varyings_.end(),
            {{"uv", 2, false, "own_uv"},
             {"weight", 1, false, "own_weight"},
             {"strip_uv", 2, false, "a_strip_uv * vec2(1.0, own_weight)"},
             {"tint", 4, flat, has_points() ? "own_color" : "a_color"},
             {"glow", 3, flat, "a_glow.rgb"},
             {"vertex_color", 4, false,
              features_.linear ? "vec4(from_srgb(a_vertex_color.rgb), 1.0) * a_vertex_color.a"
                               : "vec4(a_vertex_color.rgb, 1.0) * a_vertex_color.a"},
             {"mix_erosion", 2, true, "a_mix_erosion"},
             {"strip_erosion", 1, false, has_points() ? "0.0" : "a_erosion_width.x"},
             {"strip_frame_mix", 1, true, "a_frame_mix"},
             {"frame", 4, true, "a_frame"},
             {"next_frame", 4, true, "a_next_frame"},
             {"bounds", 4, true, fmt::format("bounds_of({}, a_frame)", size)},
             {"next_bounds", 4, true, fmt::format("bounds_of({}, a_next_frame)", size)},
             {"last_levels", 2, true,
              fmt::format("vec2(last_level_of({0}, a_frame), last_level_of({0}, a_next_frame))",
                          size)},
             {"place", 3, false, "middle.xyz + offset"},
             {"mesh_point", 3, false, "a_vertex_0.xyz"},
             {"right_axis", 3, true, "own_axes[0]"},
             {"up_axis", 3, true, "own_axes[1]"},
             {"front_axis", 3, features_.layout != Layout::mesh, "own_axes[2]"}});
    }

    [[nodiscard]] GlslLibrary common_functions() const {
        GlslLibrary library;
        define_uniforms(library, features_.language);
        library.add_functions(glsl_functions::common);
        return library;
    }

    [[nodiscard]] GlslLibrary vertex_functions() const {
        GlslLibrary library = common_functions();
        library.add("VERTEX_INDEX", is_vulkan() ? "#define VERTEX_INDEX gl_VertexIndex"
                                                : "#define VERTEX_INDEX gl_VertexID");
        // A disc's quad is a pixel wider all round, to hold its smooth edge.
        library.add("MARGIN", features_.disc ? "#define MARGIN 1.0" : "#define MARGIN 0.0");
        library.add_functions(glsl_functions::quad_corner);
        return library;
    }

    [[nodiscard]] GlslLibrary fragment_functions(std::string_view framed_texel) const {
        namespace f = glsl_functions;
        const Layout layout = features_.layout;
        GlslLibrary library = common_functions();
        library.add("WEIGHT", is_strip() ? "#define WEIGHT weight" : "#define WEIGHT 1.0");
        library.add("erosion",
                    is_strip() ? "#define erosion strip_erosion" : "#define erosion mix_erosion.y");
        library.add("frame_mix", is_strip() ? "#define frame_mix strip_frame_mix"
                                            : "#define frame_mix mix_erosion.x");
        library.add_functions(f::sight);
        library.add_functions(is_quad(layout) ? f::quad_shape
                              : is_strip()    ? f::strip_shape
                                              : f::mesh_shape);
        if (!is_quad(layout)) library.add_functions(f::derived_tangents);
        library.add_functions(!features_.rounded ? f::flat_normal
                              : is_strip()       ? f::tube_normal
                                                 : f::ball_normal);
        library.add_functions(is_strip() ? f::strip_frame_coordinates : f::frame_coordinates);
        library.add_functions(features_.frames ? f::frames : f::no_frames);
        library.add_functions(features_.disc     ? f::disc_texel
                              : features_.framed ? framed_texel
                              : features_.frames ? f::repeating_texel
                                                 : f::whole_texel);
        return library;
    }

    [[nodiscard]] std::string vertex_main() const {
        namespace f = glsl_functions;
        std::string text = "\nvoid main() {";
        if (has_transform(features_.layout)) {
            text += f::read_transform;
            text += (features_.layout == Layout::mesh ? f::place_mesh : f::place_sprite).substr(1);
        } else {
            text += has_points() ? f::place_ribbon_points
                    : is_strip() ? f::place_strip
                                 : f::place_billboard;
        }
        text += "    gl_Position = u_projection * middle + u_projection * vec4(offset, 0.0);\n";
        for (const Varying& each : varyings_)
            text += fmt::format("    {} = {};\n", each.name, each.value);
        return text + "}\n";
    }

    void choose_samplers(std::string_view code) {
        using Role = ShaderSampler::Role;
        std::vector<ShaderSampler>& samplers = shader_.samplers;
        for (std::size_t i = 0; i < texture_count(batch_); ++i)
            samplers.push_back({fmt::format("image_{}", i), Role::texture, i});
        samplers.push_back({"scene_depth", Role::scene_depth});
        samplers.push_back({"scene", Role::scene});
        std::erase_if(samplers,
                      [&](const ShaderSampler& each) { return !mentions(code, each.name); });
    }

    std::string declare_inputs() {
        std::string text;
        for (const auto& [name, input] : inputs_) {
            text += fmt::format("layout(location = {}) in {} {};\n", shader_.inputs.size(),
                                vector_type(input.parts), name);
            shader_.inputs.push_back(input);
        }
        return text;
    }

    [[nodiscard]] std::string declare_varyings(std::string_view way) const {
        std::string text;
        for (std::size_t i = 0; i < varyings_.size(); ++i) {
            const Varying& each = varyings_[i];
            if (is_vulkan()) text += fmt::format("layout(location = {}) ", i);
            text += fmt::format("{}{} {} {};\n", each.is_flat ? "flat " : "", way,
                                vector_type(each.parts), each.name);
        }
        return text;
    }

    [[nodiscard]] std::string declare_samplers(std::string_view code) const {
        std::string text;
        for (std::size_t i = 0; i < shader_.samplers.size(); ++i) {
            if (!mentions(code, shader_.samplers[i].name)) continue;
            if (is_vulkan()) text += fmt::format("layout(set = 1, binding = {}) ", i);
            text += fmt::format("uniform sampler2D {};\n", shader_.samplers[i].name);
        }
        return text;
    }

    const Batch& batch_;
    ShaderFeatures features_;
    const CompiledMaterial* material_;
    std::vector<NamedInput> inputs_;
    std::vector<Varying> varyings_;
    Shader shader_;
};

} // namespace
} // namespace detail

std::uint64_t shader_key(const Batch& batch, const ShaderOptions& options) {
    const CompiledMaterial* material = batch.compiled_material;
    static_assert(std::has_unique_object_representations_v<detail::ShaderFeatures> &&
                      alignof(detail::ShaderFeatures) == 1,
                  "its bytes are the same on every platform");
    const auto bytes = std::bit_cast<std::array<char, sizeof(detail::ShaderFeatures)>>(
        detail::features_of(batch, options));
    return detail::combine((material != nullptr ? material->code_id : 0) + detail::shader_revision,
                           std::string_view(bytes.data(), bytes.size()));
}

Shader make_shader(const Batch& batch, const ShaderOptions& options) {
    return detail::ShaderLinker(batch, detail::features_of(batch, options)).link();
}

} // namespace motes
