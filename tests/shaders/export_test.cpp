#include "support/effects.hpp"
#include "support/scratch_folder.hpp"

#include <motes/presets.hpp>
#include <motes/shaders.hpp>

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <rapidjson/document.h>
#include <spirv-tools/libspirv.hpp>

#include <cstring>
#include <map>
#include <regex>
#include <set>

namespace motes::test {
namespace {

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

void expect_bindings(const rapidjson::Value& shader, const Files& files, ShaderTarget target) {
    const bool is_hlsl = target == ShaderTarget::hlsl;
    const auto expect_in_stages = [&](const rapidjson::Value& bound, const std::string& before,
                                      const std::string& after) {
        const std::regex declaration(before + std::to_string(bound["binding"].GetUint()) + after);
        for (const auto& stage : bound["stages"].GetArray())
            EXPECT_TRUE(
                std::regex_search(files.at(shader[stage.GetString()].GetString()), declaration))
                << before;
    };
    for (const auto& block : shader["uniforms"].GetArray()) {
        const std::string type = block["name"] == "frame_uniforms" ? "Frame" : "Batch";
        expect_in_stages(block, type + (is_hlsl ? R"( : register\(b)" : R"(& \w+ \[\[buffer\()"),
                         R"(\))");
    }
    for (const auto& sampler : shader["samplers"].GetArray()) {
        const std::string name = sampler["name"].GetString();
        EXPECT_FALSE(sampler["stages"].Empty());
        expect_in_stages(sampler, name + (is_hlsl ? R"( : register\(t)" : R"( \[\[texture\()"),
                         R"(\))");
    }
    if (!is_hlsl) return;
    // Direct3D joins the stages by the order of their members.
    const std::string& vertex = files.at(shader["vertex"].GetString());
    EXPECT_EQ(signature_of(vertex, "SPIRV_Cross_Output"),
              signature_of(files.at(shader["fragment"].GetString()), "SPIRV_Cross_Input"));
    EXPECT_EQ(signature_of(vertex, "SPIRV_Cross_Input").size(), shader["inputs"].Size());
}

TEST(ShaderDescriptions, HaveTheBindingsOfTheFiles) {
    const CompiledEffect effect = crowded(R"("type": "billboard", "distortion": 1)");
    for (const ShaderTarget target : {ShaderTarget::hlsl, ShaderTarget::msl}) {
        const Files files = exported({&effect, 1}, target, {ColorSpace::srgb, true, true, true});
        rapidjson::Document json;
        json.Parse(files.at(target == ShaderTarget::hlsl ? "effect.hlsl.json" : "effect.msl.json")
                       .c_str());
        ASSERT_EQ(json["shaders"].MemberCount(), 1U);
        expect_bindings(json["shaders"][json["draws"][0]["variants"][0]["shader"]], files, target);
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
    rapidjson::Document json;
    json.Parse(exported({&effect, 1}, ShaderTarget::glsl).at("effect.glsl.json").c_str());
    const rapidjson::Value& draw = json["draws"][0];
    EXPECT_STREQ(draw["emitter"].GetString(), R"(a "b")");
    EXPECT_EQ(draw["strides"]["records"].GetUint(), batch.stride);
    EXPECT_EQ(draw["strides"]["extras"].GetUint(), batch.extras_stride);
    EXPECT_STREQ(draw["state"]["color_destination"].GetString(), "one");
    EXPECT_STREQ(draw["textures"][1]["source"].GetString(), "builtin:noise");
    EXPECT_EQ(draw["variants"][0]["shader"].GetString(), shader_name(shader_key(batch, {})));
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
