#include "support/effects.hpp"

#include <motes/shader_variants.hpp>

namespace motes::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string with_material(const std::string& material, const std::string& draw = {}) {
    return burst_of(3, R"("draw": {)" + draw + R"("material": {)" + material + "}}");
}

Shader shader_of(const std::string& emitter, const std::string& effect = {},
                 const ShaderOptions& options = {}) {
    World world;
    world.play(effect_of(emitter, effect));
    world.step();
    return make_shader(world.draw_list({}).batches[0], options);
}

TEST(MaterialErrors, HaveTheLineAndTheColumnOfTheirPlaceInTheExpression) {
    const auto place_of = [](const std::string& color) {
        const Error error =
            read_effect("{\"motes\": 1, \"emitters\": [{\"draw\": {\"material\": {\n"
                        "\"textures\": {\"clouds\": \"builtin:noise\"},\n\"color\": \"" +
                        color + "\"}}}]}")
                .error();
        return std::to_string(error.line) + ":" + std::to_string(error.column) + " " +
               error.message;
    };
    // The expression starts in column 11.
    EXPECT_THAT(place_of("sample(cluods, uv)"),
                testing::StartsWith("3:18 unknown texture 'cluods'; did you mean 'clouds'?"));
    EXPECT_THAT(place_of("sample(clouds, 1)"),
                testing::StartsWith("3:26 'sample' takes a vector of 2"));
    EXPECT_THAT(place_of("1 + clouds"), testing::StartsWith("3:15 'clouds' is a texture"));
    EXPECT_THAT(place_of("1 - norml.z"),
                testing::StartsWith("3:15 unknown name 'norml'; did you mean 'normal'?"));
    EXPECT_THAT(place_of("gl_FragCoord.x"), testing::HasSubstr("use one of 'uv', "));
    EXPECT_THAT(place_of("1; discard"), testing::StartsWith("3:12 expected an operator"));
}

TEST(MaterialErrors, SayWhatIsMissingOrTooMuch) {
    EXPECT_THAT(refusal_of(R"x("start": {"size": "sample(texture, vec2(0))"})x"),
                HasSubstr("only in a 'material'"));
    EXPECT_THAT(refusal_of(with_material(R"("variables": {"a": "b", "b": "a + 1"}, "color": 1)")),
                HasSubstr("depends on itself"));
    EXPECT_THAT(refusal_of(with_material(R"("layers": ["disolve"])")),
                HasSubstr("did you mean 'dissolve'"));
    EXPECT_THAT(
        refusal_of(with_material(R"("layers": [{"type": "mask", "texture": "builtin:nose"}])")),
        HasSubstr("builtin:noise"));
    EXPECT_THAT(
        refusal_of(with_material(R"("layers": [{"type": "motion_vectors", "texture": "a.png"}])")),
        HasSubstr("needs a 'flipbook'"));
    EXPECT_THAT(refusal_of(with_material(R"("attributes": [{"name": "color"}])")),
                HasSubstr("already has 'color'"));
    std::string draws = "0";
    std::string samples = "0";
    for (std::size_t i = 0; i <= limits::material_numbers; ++i) draws += " + random() * uv.x";
    EXPECT_THAT(refusal_of(with_material(R"("color": ")" + draws + "\"")),
                HasSubstr("reads 21 numbers"));
    std::string textures;
    for (const char name : std::string("abcde")) {
        textures +=
            std::string(textures.empty() ? "\"" : ", \"") + name + R"(": ")" + name + ".png\"";
        samples += std::string(" + sample(") + name + ", uv) + sample(" + name + ", uv * 2)";
    }
    EXPECT_THAT(refusal_of(with_material(R"("textures": {)" + textures + R"(}, "color": ")" +
                                         samples + "\"")),
                HasSubstr("limit of 8"));
}

TEST(MaterialErrors, TheHostIsAskedAboutEveryTexture) {
    for (
        const std::string emitter :
        {R"("draw": {"material": {"textures": {"a": "lost.png"}, "color": 1}})",
         R"("head": {"material": {"layers": [{"type": "six_way", "negative_texture": "lost.png"}]}})"}) {
        const auto read =
            read_effect(effect_text(emitter), {.check_texture = [](const std::string& source) {
                            return Status(Error{"no " + source});
                        }});
        ASSERT_FALSE(read);
        EXPECT_EQ(read.error().message, "no lost.png");
        EXPECT_EQ(read.error().column, effect_text(emitter).find("\"lost") + 1);
    }
}

TEST(MaterialShaders, HoldNoTextOfTheFile) {
    const Shader shader = shader_of(
        with_material(R"x("name": "SECRET */ discard;", "textures": {"SECRET_a": "SECRET.png"},
                          "variables": {"SECRET_b": "uv.x * SECRET_c"}, "attributes": [{"name": "SECRET_c"}],
                          "color": "sample(SECRET_a, uv) * SECRET_b")x"),
        R"("parameters": {"SECRET_c": 1})");
    EXPECT_THAT(shader.vertex + shader.fragment, Not(HasSubstr("SECRET")));
    ASSERT_EQ(shader.samplers.size(), 1U);
    EXPECT_EQ(shader.samplers[0].texture, 1U);
}

TEST(MaterialShaders, LeaveToTheProcessorWhatIsTheSameOverAParticle) {
    const Shader shader =
        shader_of(with_material(R"x("color": "uv.x * sin(exp(age) + random())")x"));
    EXPECT_THAT(shader.fragment, Not(HasSubstr("sin(")));
    const ShaderInput one_number{ShaderInput::Source::extras, 0, 1};
    EXPECT_THAT(shader.inputs, testing::Contains(one_number));
}

TEST(MaterialShaders, OfAStripFindTheCellsOfNoiseAtEachPixel) {
    const std::string noise = R"x("color": "noise(vec2(age, uv.y))")x";
    const auto floors_in = [&](const std::string& type) {
        const CompiledEffect effect =
            effect_of(with_material(noise, R"("type": ")" + type + "\", "));
        const Batch batch = shader_variants(effect, ShaderLanguage::glsl).at(0).batch;
        return make_shader(batch, {}).fragment.find("floor(numbers_") != std::string::npos;
    };
    EXPECT_TRUE(floors_in("ribbon"));
    EXPECT_FALSE(floors_in("billboard"));
}

TEST(MaterialShaders, OfAPlainBatchReadOneTextureAndOnlyItsRecords) {
    const Shader shader = make_shader({}, {});
    EXPECT_EQ(shader.samplers.size(), 1U);
    EXPECT_THAT(shader.inputs,
                testing::Each(testing::Field(&ShaderInput::source, ShaderInput::Source::records)));
    EXPECT_THAT(shader.fragment, Not(HasSubstr("discard")));
}

TEST(MaterialShaders, NeedNoMoreThanTheSixteenInputsThatEveryDriverHas) {
    std::string draws = "texel.r";
    for (std::size_t i = 0; i < limits::material_numbers; ++i) draws += " + random() * uv.x";
    const Shader shader =
        shader_of(with_material(R"("layers": ["emission"], "color": ")" + draws + "\"",
                                R"("type": "mesh", "mesh": "builtin:cube", )"),
                  {}, {.vertex_colors = true});
    EXPECT_EQ(shader.inputs.size(), 16U);
}

TEST(MaterialBatches, InstancesShareADrawCallWhateverTheirParametersAndAges) {
    const CompiledEffect effect = effect_of(
        with_material(R"("color": "color * heat * uv.x", "layers": ["dissolve", "fresnel"])"),
        R"("parameters": {"heat": 1})");
    World world;
    for (int i = 0; i < 100; ++i) {
        world.set_parameter(world.play(effect), "heat", static_cast<float>(i));
        if (i % 10 == 0) world.step();
    }
    world.step();
    const DrawList list = world.draw_list({});
    ASSERT_EQ(list.batches.size(), 1U);
    EXPECT_EQ(list.batches[0].billboards().size(), 300U);
}

TEST(MaterialBatches, OfDifferentMaterialsStayApart) {
    World world;
    const std::array materials{R"("color": "uv.x")",
                               R"("color": "uv.y")",
                               R"("layers": ["mask"])",
                               R"("layers": [{"type": "mask", "texture": "builtin:star"}])",
                               R"("name": "a")",
                               R"("name": "b")",
                               R"("name": "b", "attributes": [{"name": "age"}])"};
    for (const char* material : materials) world.play(effect_of(with_material(material)));
    world.step();
    EXPECT_EQ(world.draw_list({}).batches.size(), materials.size());
}

TEST(MaterialBatches, OfMeshesWriteDepthOnlyIfNothingMakesThemClear) {
    const auto is_solid = [](const std::string& draw) {
        World world;
        world.play(effect_of(
            burst_of(1, R"("draw": {"type": "mesh", "mesh": "builtin:cube", )" + draw + "}")));
        world.step();
        return render_state(world.draw_list({}).batches[0]).writes_depth;
    };
    EXPECT_TRUE(is_solid(R"("material": {"layers": ["dissolve", "normal_map", "emission"]})"));
    EXPECT_TRUE(is_solid(R"("material": {"color": "normal"})"));
    EXPECT_FALSE(is_solid(R"("material": {"layers": ["mask"]})"));
    EXPECT_FALSE(is_solid(R"("material": {"color": "#fff8"})"));
    EXPECT_FALSE(is_solid(R"("additive": 0.5)"));
}

TEST(MaterialFiles, AreWrittenAsTheyWereRead) {
    const CompiledEffect effect = effect_of(with_material(
        R"x("textures": {"a": "#f00.png"}, "variables": {"b": [1, "uv.x"]}, "color": "sample(a, b)", "name": "Lava",
            "layers": ["mask", {"type": "flow", "scroll": [1, 0]}], "attributes": [{"name": "c", "value": "size", "kind": "number"}])x"));
    EXPECT_EQ(read_effect(*write_effect(effect.source()))->source(), effect.source());
}

} // namespace
} // namespace motes::test
