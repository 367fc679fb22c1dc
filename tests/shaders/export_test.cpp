#include "core/effect/tree.hpp"
#include "support/effects.hpp"
#include "support/scratch_folder.hpp"

#include <motes/presets.hpp>
#include <motes/shaders.hpp>

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <spirv-tools/libspirv.hpp>

#include <cstring>
#include <map>
#include <regex>
#include <set>

namespace motes::test {
namespace {

using detail::Node;
using testing::HasSubstr;
using Files = std::map<std::string, std::string>;

/// The most inputs, varyings and textures that a draw of this kind can have.
CompiledEffect crowded(const std::string& draw) {
    std::string color = "texel.r + dot(vertex, normal)";
    for (std::size_t i = 0; i < limits::material_numbers; ++i) color += " + random() * uv.x";
    return effect_of(burst_of(
        1, R"("start": {"speed": 1}, "draw": {)" + draw + R"(, "softness": 1, "erosion": 0.5,
        "flipbook": {"columns": 2, "rows": 2, "blend": true}, "material": {"color": ")" +
               color + R"(", "layers": ["emission", "normal_map", "six_way"]}})"));
}

std::vector<CompiledEffect> presets_and_crowded_effects() {
    std::vector effects{crowded(R"("type": "billboard", "distortion": 1)"),
                        crowded(R"("type": "trail")"),
                        crowded(R"("type": "mesh", "mesh": "builtin:cube")")};
    for (const Preset& preset : presets()) effects.push_back(*load_preset(preset.name));
    return effects;
}

Files exported(std::span<const CompiledEffect> effects, ShaderTarget target,
               const ShaderFilter& filter = {}) {
    const auto files = export_shaders(effects, target, filter);
    if (!files) throw std::runtime_error(files.error().text());
    Files named;
    for (const auto& [name, bytes] : *files) EXPECT_TRUE(named.emplace(name, bytes).second) << name;
    return named;
}

/// Each distinct stage of every variant of those effects, by the name of one of its files.
Files all_stages(ShaderTarget target) {
    Files stages = exported(presets_and_crowded_effects(), target);
    std::set<std::string> seen;
    std::erase_if(stages, [&](const auto& file) {
        return file.first.ends_with(".json") || !seen.insert(file.second).second;
    });
    EXPECT_GT(stages.size(), presets().size());
    return stages;
}

/// What glslang has against a stage. It is empty for a good one.
std::string complaints(const std::string& name, const std::string& source) {
    static const bool is_ready = glslang::InitializeProcess();
    EXPECT_TRUE(is_ready);
    const EShLanguage stage =
        name.find(".vert") != std::string::npos ? EShLangVertex : EShLangFragment;
    const auto rules = static_cast<EShMessages>(
        name.ends_with(".hlsl") ? EShMsgReadHlsl | EShMsgSpvRules | EShMsgVulkanRules
                                : EShMsgDefault);
    glslang::TShader shader(stage);
    const char* text = source.c_str();
    shader.setStrings(&text, 1);
    if (name.ends_with(".hlsl")) shader.setEntryPoint("main");
    const bool parsed = shader.parse(GetDefaultResources(), 100, false, rules);
    return std::string(parsed ? "" : "refused: ") + shader.getInfoLog();
}

TEST(ExportedShaders, AreValidSpirv) {
    spvtools::SpirvTools validator(SPV_ENV_VULKAN_1_0);
    validator.SetMessageConsumer(
        [](auto, const char*, const auto&, const char* message) { ADD_FAILURE() << message; });
    for (const auto& [name, bytes] : all_stages(ShaderTarget::spirv)) {
        std::vector<std::uint32_t> words(bytes.size() / 4);
        std::memcpy(words.data(), bytes.data(), bytes.size());
        EXPECT_TRUE(validator.Validate(words)) << name;
    }
}

TEST(ExportedShaders, AreValidHlsl) {
    for (const auto& [name, text] : all_stages(ShaderTarget::hlsl))
        EXPECT_EQ(complaints(name, text), "") << text;
}

TEST(ExportedShaders, AreValidGlslWithinTheLeastLimits) {
    for (const ShaderTarget target : {ShaderTarget::glsl, ShaderTarget::glsl_es}) {
        for (const auto& [name, text] : all_stages(target)) {
            EXPECT_EQ(complaints(name, text), "") << text;
            std::istringstream lines(text);
            int varyings = 0;
            for (std::string line; std::getline(lines, line);)
                varyings += line.starts_with("in ") || line.starts_with("flat in ") ? 1 : 0;
            EXPECT_LE(varyings, 15) << text;
            EXPECT_THAT(text, testing::Not(HasSubstr("location = 16")));
        }
    }
}

/// Plays an effect with all that a host can change, and gives the key of each draw call.
std::set<std::uint64_t> keys_met(const CompiledEffect& effect, unsigned choices) {
    const auto chosen = [=](unsigned bit) { return (choices >> bit & 1U) != 0; };
    World world =
        *World::create({.color_space = chosen(0) ? ColorSpace::linear : ColorSpace::srgb});
    const Instance instance = world.play(effect, {.scale = 2, .seed = 1});
    world.set_mirror(instance, chosen(1));
    if (chosen(2)) world.set_tint(instance, {1, 0, 0, 0.5F});
    std::set<std::uint64_t> keys;
    for (int frame = 0; frame < 30; ++frame) {
        world.move_to(instance, {static_cast<float>(frame), 0, 0});
        world.advance(0.1);
        const DrawList list = world.draw_list({}, {.motion_vectors = chosen(3)});
        const ShaderOptions options{.color_space = list.color_space,
                                    .scene_depth = chosen(1),
                                    .fog = chosen(2),
                                    .point_lights = chosen(3),
                                    .vertex_colors = chosen(4)};
        for (Batch batch : list.batches) {
            keys.insert(shader_key(batch, options));
            if (!render_state(batch).far_side_first) continue;
            for (const Cull cull : {Cull::front, Cull::back}) {
                batch.material.cull = cull;
                keys.insert(shader_key(batch, options));
            }
        }
    }
    return keys;
}

TEST(ExportedShaders, CoverEveryBatchThatAnEffectDraws) {
    std::vector effects = presets_and_crowded_effects();
    // The second emitter's added light joins the first one's batch, and is then drawn by sides.
    const std::string cube = R"("draw": {"type": "mesh", "mesh": "builtin:cube", "solid": false)";
    effects.push_back(
        effect_of(burst_of(1, cube + "}}, {") + burst_of(1, cube + R"(, "blend": "add"})")));
    for (const CompiledEffect& effect : effects) {
        const Files files = exported({&effect, 1}, ShaderTarget::glsl);
        for (const unsigned choices : {0b00000U, 0b11111U, 0b01010U, 0b10101U, 0b00110U}) {
            const std::set<std::uint64_t> keys = keys_met(effect, choices);
            EXPECT_FALSE(keys.empty()) << effect.name();
            for (const std::uint64_t key : keys)
                EXPECT_TRUE(files.contains(shader_name(key) + ".frag")) << effect.name();
        }
    }
}

TEST(ExportedShaders, AreNarrowedByAFilter) {
    const CompiledEffect effect = effect_of(R"("draw": {"softness": 1, "lighting": 1})");
    const auto count = [&](const ShaderFilter& filter) {
        return shader_variants(effect, ShaderLanguage::glsl, filter).at(0).variants.size();
    };
    EXPECT_EQ(count({}), 16U);
    EXPECT_EQ(count({.fog = true}), 8U);
    EXPECT_EQ(count({ColorSpace::linear, true, false, false}), 1U);
}

TEST(ExportedShaders, LoadWithNoCompiler) {
    const CompiledEffect effect = *load_preset("dissolve");
    const ScratchFolder folder;
    for (const auto& [name, bytes] : exported({&effect, 1}, ShaderTarget::spirv))
        folder.write(name, bytes);
    World world;
    world.play(effect);
    take_steps(world, 30);
    const Batch batch = world.draw_list({}).batches[0];
    const ShaderOptions options{.language = ShaderLanguage::glsl_vulkan};
    const Result<SpirvShader> loaded = load_spirv(folder.path(), shader_key(batch, options));
    ASSERT_TRUE(loaded) << loaded.error().text();
    EXPECT_EQ(loaded->fragment, compile_spirv(make_shader(batch, options))->fragment);
}

/// The lines of HLSL that have a semantic of the kind TEXCOORD, in a struct.
std::vector<std::string> signature_of(const std::string& text, const std::string& name) {
    std::istringstream lines(text.substr(text.find("struct " + name)));
    std::vector<std::string> members;
    for (std::string line; std::getline(lines, line) && line != "};";) {
        if (line.find("TEXCOORD") != std::string::npos) members.push_back(line);
    }
    return members;
}

/// The value at the end of a path of keys and indices.
const Node& at(const Node& root, std::initializer_list<std::string> path) {
    const Node* node = &root;
    for (const std::string& step : path) {
        node = node->type == Node::Type::list ? &node->children.at(std::stoul(step))
                                              : node->find(step);
        if (node == nullptr) throw std::runtime_error("the description has no " + step);
    }
    return *node;
}

void expect_bindings(const Node& shader, const Files& files, ShaderTarget target) {
    const bool is_hlsl = target == ShaderTarget::hlsl;
    const auto text_of = [&](const std::string& stage) {
        return files.at(at(shader, {stage}).text);
    };
    const auto expect_in_stages = [&](const Node& bound, const std::string& before) {
        const std::regex declaration(before + at(bound, {"binding"}).text + R"(\))");
        EXPECT_FALSE(at(bound, {"stages"}).children.empty());
        for (const Node& stage : at(bound, {"stages"}).children)
            EXPECT_TRUE(std::regex_search(text_of(stage.text), declaration)) << before;
    };
    for (const Node& block : at(shader, {"uniforms"}).children) {
        const std::string type = at(block, {"name"}).text == "frame_uniforms" ? "Frame" : "Batch";
        expect_in_stages(block, type + (is_hlsl ? R"( : register\(b)" : R"(& \w+ \[\[buffer\()"));
    }
    for (const Node& sampler : at(shader, {"samplers"}).children) {
        expect_in_stages(sampler, at(sampler, {"name"}).text +
                                      (is_hlsl ? R"( : register\(t)" : R"( \[\[texture\()"));
    }
    if (!is_hlsl) return;
    // Direct3D joins the stages by the order of their members.
    EXPECT_EQ(signature_of(text_of("vertex"), "SPIRV_Cross_Output"),
              signature_of(text_of("fragment"), "SPIRV_Cross_Input"));
    EXPECT_EQ(signature_of(text_of("vertex"), "SPIRV_Cross_Input").size(),
              at(shader, {"inputs"}).children.size());
}

TEST(ShaderDescriptions, HaveTheBindingsOfTheFiles) {
    const CompiledEffect effect = crowded(R"("type": "billboard", "distortion": 1)");
    for (const ShaderTarget target : {ShaderTarget::hlsl, ShaderTarget::msl}) {
        const Files files = exported({&effect, 1}, target, {ColorSpace::srgb, true, true, true});
        const Node json = *detail::parse_tree(
            files.at(target == ShaderTarget::hlsl ? "effect.hlsl.json" : "effect.msl.json"));
        const std::string key = at(json, {"draws", "0", "variants", "0", "shader"}).text;
        expect_bindings(at(json, {"shaders", key}), files, target);
    }
}

TEST(ShaderDescriptions, HaveTheStridesAndTheStateOfTheBatch) {
    const CompiledEffect effect =
        effect_of(burst_of(1, R"("name": "a \"b\"", "draw": {"blend": "add",
        "material": {"layers": ["dissolve"]}})"));
    World world;
    world.play(effect);
    world.step();
    const Batch batch = world.draw_list({}).batches[0];
    const Node json =
        *detail::parse_tree(exported({&effect, 1}, ShaderTarget::glsl).at("effect.glsl.json"));
    const Node draw = at(json, {"draws", "0"});
    EXPECT_EQ(at(draw, {"emitter"}).text, R"(a "b")");
    EXPECT_EQ(at(draw, {"strides", "records"}).text, std::to_string(batch.stride));
    EXPECT_EQ(at(draw, {"strides", "extras"}).text, std::to_string(batch.extras_stride));
    EXPECT_EQ(at(draw, {"state", "color_destination"}).text, "one");
    EXPECT_EQ(at(draw, {"textures", "1", "source"}).text, "builtin:noise");
    EXPECT_EQ(at(draw, {"variants", "0", "shader"}).text, shader_name(shader_key(batch, {})));
}

TEST(ShaderDescriptions, LeaveToAMeshWhetherItsTextureRepeats) {
    const auto wrap_of = [](const std::string& draw) {
        const CompiledEffect effect = effect_of(R"("draw": {)" + draw + "}");
        const Files files = exported({&effect, 1}, ShaderTarget::glsl);
        const Node json = *detail::parse_tree(files.at("effect.glsl.json"));
        return at(json, {"draws", "0", "textures", "0", "wrap_u"}).text;
    };
    EXPECT_EQ(wrap_of(R"("type": "mesh", "mesh": "wall.obj")"), "repeat_if_mesh_tiles");
    EXPECT_EQ(wrap_of(R"("type": "mesh", "mesh": "wall.obj", "wrap": "clamp")"), "clamp");
    EXPECT_EQ(wrap_of(R"("scroll": [0, 1])"), "clamp");
    EXPECT_EQ(wrap_of(R"("scroll": [1, 0])"), "repeat");
}

TEST(ShaderDescriptions, OfEffectsWithOneNameAreAllKept) {
    const CompiledEffect plain = effect_of(R"("name": "a")");
    const Files files =
        exported(std::array{plain, effect_of(R"("name": "b")"), plain}, ShaderTarget::glsl);
    EXPECT_THAT(files.at("effect.glsl.json"), HasSubstr(R"("emitter": "a")"));
    EXPECT_THAT(files.at("effect-2.glsl.json"), HasSubstr(R"("emitter": "b")"));
    EXPECT_FALSE(files.contains("effect-3.glsl.json"));
}

} // namespace
} // namespace motes::test
