#include "editor/editing.hpp"
#include "model/completion.hpp"
#include "model/curve_keys.hpp"
#include "model/field_view.hpp"
#include "model/preferences.hpp"
#include "model/samples.hpp"
#include "model/values.hpp"

#include <motes/texture.hpp>

namespace motes::editor {
namespace {

/// A value other than the one that it has, as its control would give.
JsonValue another_value(const FieldView& view, const std::string& path, const FieldInfo& field) {
    JsonValue value = view.initial(path, field).value_or(initial_value(field, view.text(), path));
    if (field.kind == FieldInfo::Kind::flag) return JsonValue::boolean(value.text != "true");
    JsonValue& number = value.children.empty() ? value : value.children[0];
    if (number.type != JsonValue::Type::number) return value;
    const double step = field.kind == FieldInfo::Kind::whole ? 1 : 0.25;
    number = JsonValue::number(number.as_number() +
                               (number.as_number() + step <= field.max ? step : -step));
    return value;
}

void expect_offered_fields_to_take(const Document& document, const std::string& path,
                                   const FieldInfo& section) {
    const FieldView view(document, 0, "");
    for (const FieldView::Group& group : view.groups(path, section)) {
        for (const FieldInfo* field : group.fields) {
            const std::string member = member_path(path, field->name);
            if (field->kind == FieldInfo::Kind::section && field->name != "flipbook")
                expect_offered_fields_to_take(document, member, *field);
            if (field->kind > FieldInfo::Kind::flag) continue;
            EffectText text = document.text();
            ASSERT_TRUE(text.set(member, another_value(view, member, *field)));
            const Result<CompiledEffect> effect = document.compile(text.text());
            EXPECT_TRUE(effect) << effect.error().text() << document.text().text();
        }
    }
}

TEST_F(Editing, EveryDrawFieldThatIsOfferedCanBeSet) {
    for (const char* draw :
         {R"("type": "billboard")", R"("type": "disc", "facing": "velocity")",
          R"("type": "ribbon")", R"("type": "trail")", R"("type": "beam", "blend": "add")",
          R"("type": "light")", R"("type": "mesh", "mesh": "builtin:ring")", R"("flipbook": {})"}) {
        const Document document = open_emitters(std::string(R"({"draw": {)") + draw + "}}");
        expect_offered_fields_to_take(document, "emitters[0].draw", *emitter_format().find("draw"));
    }
}

TEST_F(Editing, AFieldThatCannotApplyIsHiddenButFoundAndIsRefused) {
    Document document = open_emitters(R"({"draw": {"type": "trail"}})");
    const std::string stretch = "emitters[0].draw.stretch";
    const FieldInfo& field = *field_at(document.text(), stretch);
    EXPECT_FALSE(FieldView(document, 0, "").shows(stretch, field));
    EXPECT_TRUE(FieldView(document, 0, "stretch").shows(stretch, field));
    EXPECT_THAT(set_field(document, stretch, json("1")).error().message, HasSubstr("needs"));
    EXPECT_FALSE(document.modified());
    EXPECT_EQ(FieldView(document, 0, "").initial("emitters[0].draw.texture", {})->text,
              "builtin:beam");
}

TEST_F(Editing, ADragThroughAValueThatVoidsAFieldDoesNotLoseIt) {
    Document document =
        open_emitters(R"({"draw": {"type": "beam", "beam": {"jitter": 1, "jitter_rate": 9}}})");
    for (const char* jitter : {"0", "2"}) {
        EXPECT_TRUE(set_field(document, "emitters[0].draw.beam.jitter", json(jitter)));
        EXPECT_FALSE(document.error());
    }
    EXPECT_TRUE(has(document, "emitters[0].draw.beam", R"({"jitter": 2, "jitter_rate": 9})"));
}

TEST_F(Editing, EachBuiltInTextureBringsItsFlipbookAndTakesAwayTheLast) {
    Document document = open_emitters(R"({"draw": {"scroll": [1, 0]}})");
    ASSERT_TRUE(set_asset(document, "emitters[0].draw.texture", "builtin:billow"));
    EXPECT_TRUE(
        has(document, "emitters[0].draw.flipbook", R"({"columns": 4, "rows": 4, "blend": true})"));
    for (const BuiltinTexture& texture : builtin_textures()) {
        ASSERT_TRUE(set_asset(document, "emitters[0].draw.texture", std::string(texture.source)));
        EXPECT_EQ(document.effect().source().emitters[0].draw.flipbook.value_or(Flipbook()).rows,
                  texture.cells)
            << texture.source;
    }
}

TEST_F(Editing, EveryLayerCanBeAddedAndHasAThumbnail) {
    const FieldInfo& layer =
        *field_at(*EffectText::parse("{}"), "emitters[0].draw.material.layers[0]");
    for (const FieldInfo& type : layer.fields) {
        Document document = Document::blank(3);
        ASSERT_TRUE(add_element(document, "emitters[0].draw.material.layers", layer, type.name))
            << type.name;
        const Effect& effect = document.effect().source();
        EXPECT_TRUE(
            compile(material_sample(effect, effect.emitters[0], effect.emitters[0].draw, 1).effect))
            << type.name;
    }
}

TEST(FieldTables, NameWhatEachCurveRunsOverAndWhatDirectionCanBe) {
    const EffectText none = *EffectText::parse("{}");
    EXPECT_THAT(field_at(none, "emitters[0].draw.ribbon.width")->curve_axis,
                HasSubstr("head to tail"));
    EXPECT_EQ(field_at(none, "emitters[0].start.size")->curve_axis, "duration");
    EXPECT_EQ(field_at(none, "emitters[0].over_life.size")->curve_axis, "life");
    EXPECT_EQ(field_at(none, "emitters[0].delay")->curve_axis, "");
    EXPECT_THAT(field_at(none, "emitters[0].start.direction")->suggestions,
                testing::Contains("outward"));
}

TEST(TypedNumbers, MayBeArithmeticAndShowAllTheirDigits) {
    for (const auto& [text, number] :
         std::initializer_list<std::pair<const char*, double>>{{"3*2", 6},
                                                               {"0.1 * 3", 0.3},
                                                               {"-(1+2)/4", -0.75},
                                                               {"*2", 10},
                                                               {"/2", 2.5},
                                                               {"+=1+1", 7},
                                                               {"-3", -3},
                                                               {"+3", 3},
                                                               {"0,5", 0.5},
                                                               {"max(1, 2)", 2},
                                                               {"4000000001", 4000000001}})
        EXPECT_EQ(*typed_number(text, 5), number) << text;
    for (const char* text : {"3*", "3 apples", "1/0", "nan", "inf", "1e999"})
        EXPECT_FALSE(typed_number(text, 5)) << text;
    EXPECT_EQ(shown_number(16777215), "16777215");
}

TEST_F(Editing, CompletionOffersTheNamesThatTheFieldCanRead) {
    const Document document = open_emitters(R"({"start": {"attributes": {"texture_share": 1}}})",
                                            R"("parameters": {"tension": 1}, )");
    const auto offered = [&](const char* path, std::string_view typed) {
        std::vector<std::string> texts;
        for (const Completion& one :
             completions_of(terms_at(document.text(), path), name_before(typed, typed.size())))
            texts.push_back(one.text());
        return texts;
    };
    EXPECT_THAT(offered("emitters[0].over_life.size", "2 * te"),
                testing::ElementsAre("tension", "texture_share"));
    EXPECT_THAT(offered("emitters[0].draw.material.color", "te"), testing::Contains("texel"));
    EXPECT_THAT(offered("emitters[0].over_life.size", "smooth"),
                testing::ElementsAre("smoothstep("));
    for (const char* none : {"position.x", "1e", "#fa", "age"})
        EXPECT_TRUE(offered("emitters[0].over_life.size", none).empty()) << none;
}

TEST(ExpressionText, IsTheSameAfterItIsWrappedForDisplay) {
    const std::string expression = "mix(a, b, t)  + a_very_long_name_indeed *\n  2 \n+ 1";
    for (std::size_t columns = 1; columns < 50; ++columns)
        EXPECT_EQ(unwrapped(wrapped(expression, columns)), expression);
    EXPECT_EQ(std::ranges::count(wrapped("aaa + bbb + ccc", 6), '\n'), 2);
}

TEST_F(Editing, EveryPresetCurveFitsANumberAVectorOrAColourAtItsHeight) {
    Document document = open_emitters(R"({"over_life": {"size": 3}, "update": ["gravity"]})");
    const auto expect_to_fit = [&](const std::string& path, const JsonValue& value,
                                   const CurvePreset& preset) {
        EXPECT_TRUE(set_field(document, path,
                              with_preset(value, preset.curve, *field_at(document.text(), path))))
            << preset.name;
    };
    for (const CurvePreset& preset : gradient_presets())
        expect_to_fit("emitters[0].over_life.color", json("\"#fff\""), preset);
    for (const CurvePreset& preset : curve_presets()) {
        expect_to_fit("emitters[0].update[0].acceleration", json("[0, -9, 0]"), preset);
        expect_to_fit("emitters[0].over_life.size", json("3"), preset);
        const JsonValue& curve = *document.text().root().find("emitters[0].over_life.size");
        EXPECT_NEAR(curve_at(curve, 0.4)[0], 3 * curve_at(preset.curve, 0.4)[0], 1e-2)
            << preset.name;
    }
}

TEST_F(Editing, TwoEditorsKeepEachOthersSwatchesGradientsAndPanels) {
    Preferences one;
    one.swatches = {json("\"#f80\"")};
    one.panels.tree = 300;
    ASSERT_TRUE(one.save(folder.path()));
    Preferences other;
    other.swatches = {json("[4, 2, 0, 1]")};
    other.gradients = {gradient_presets()[1].curve};
    other.scene.sky = Sky::night;
    Preferences merged = Preferences::load(folder.path());
    merged.merge({}, other);
    ASSERT_TRUE(merged.save(folder.path()));
    other.swatches.insert(other.swatches.begin(), one.swatches[0]);
    other.panels = one.panels;
    EXPECT_TRUE(Preferences::load(folder.path()) == other);
    folder.write(
        "editor.json",
        R"({"panels": {"tree": 1e99}, "scene": {"sky": -4}, "swatches": [{}, "x"], "gradients": [{"curve": [[0]]}, 1]})");
    EXPECT_TRUE(Preferences::load(folder.path()) == Preferences{});
}

} // namespace
} // namespace motes::editor
