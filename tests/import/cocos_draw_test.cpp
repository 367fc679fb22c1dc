#include "core/effect/base64.hpp"
#include "image/sample_files.hpp"
#include "import/import_test_base.hpp"

#include <motes/effect_file.hpp>
#include <motes/image.hpp>

#include <algorithm>

namespace motes::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Image opaque_image() {
    return {1, 1, {10, 20, 30, 255}};
}

std::string embedded(const std::string& bytes) {
    return xml_string(detail::encode_base64(bytes));
}

/// What a renderer is given for the effect after half a second.
struct Drawn {
    Image texture;
    Blend blend;
    std::array<float, 4> oldest_color;
};

Drawn draw(const CompiledEffect& effect) {
    World world;
    world.play(effect);
    for (int step = 0; step < 31; ++step) world.step();
    const Batch batch = world.draw_list({}).batches.front();
    const auto alpha = [](const Billboard& billboard) { return unpack_color(billboard)[3]; };
    return {*load_texture(batch.texture->source), batch.blend,
            unpack_color(std::ranges::min(batch.billboards(), {}, alpha))};
}

class CocosDraw : public ImportTest {
protected:
    Image texture_of(const PlistKeys& keys) { return draw(import_keys(keys).effect).texture; }

    Blend blend_of(int source, int destination, const Image& image = sample_image()) {
        return emitter_of({{"blendFuncSource", std::to_string(source)},
                           {"blendFuncDestination", std::to_string(destination)},
                           {"textureImageData", embedded(tiff_file(image))}})
            .draw.blend;
    }
};

TEST_F(CocosDraw, TheEmbeddedImageIsUsedWithNoFileNameOrUnderAWrongOne) {
    EXPECT_EQ(texture_of({}), sample_image());
    const PlistKeys named{{"textureFileName", xml_string("a_tiff.png")}};
    EXPECT_EQ(texture_of(named), sample_image());
    EXPECT_THAT(warnings_of(named), IsEmpty());
}

TEST_F(CocosDraw, AnEmbeddedImageMayBeGzipZlibOrPlain) {
    const std::string png = *encode_png(opaque_image());
    for (const std::string& bytes : {gzip_stream(png), zlib_stream(png), png}) {
        EXPECT_EQ(texture_of({{"textureImageData", embedded(bytes)}}), opaque_image());
    }
}

TEST_F(CocosDraw, TwoFilesWithOneTextureNameKeepTheirOwnImagesWhenSavedInOneFolder) {
    const std::map<std::string, Image> images{{"a.json", sample_image()},
                                              {"b.json", opaque_image()}};
    for (const auto& [name, image] : images) {
        const Imported imported = import_keys({{"textureFileName", xml_string("texture.png")},
                                               {"textureImageData", embedded(tiff_file(image))}});
        ASSERT_TRUE(save_effect(imported.effect.source(), folder / name));
    }
    for (const auto& [name, image] : images) {
        EXPECT_EQ(draw(import_effect(folder / name)->effect).texture, image);
    }
}

TEST_F(CocosDraw, AnExternalImageIsFoundBesideTheFileByItsName) {
    write("dot.png", *encode_png(opaque_image()));
    write("dot.tiff", tiff_file(opaque_image()));
    for (const char* path : {"dot.png", "dot.tiff", "../../art/dot.png", "C:\\Art\\dot.png"}) {
        EXPECT_EQ(texture_of({{"textureFileName", xml_string(path)}, {"textureImageData", ""}}),
                  opaque_image());
    }
}

TEST_F(CocosDraw, AFileBesideTheEffectComesBeforeTheEmbeddedImageUnlessItIsDamaged) {
    const PlistKeys keys{{"textureFileName", xml_string("dot.png")}};
    write("dot.png", *encode_png(opaque_image()));
    EXPECT_EQ(texture_of(keys), opaque_image());
    EXPECT_THAT(warnings_of(keys), ElementsAre(HasSubstr("the embedded image is ignored")));
    write("dot.png", "not an image");
    EXPECT_EQ(texture_of(keys), sample_image());
}

TEST_F(CocosDraw, AMissingOrDamagedImageGivesAWarningAndTheDefaultTexture) {
    const std::string stream = gzip_stream(tiff_file(sample_image()));
    const std::string huge = gzip_stream(std::string((std::size_t{32} << 20U) + 1, '\0'));
    const std::vector<std::pair<PlistKeys, std::string>> cases{
        {{{"textureImageData", ""}}, "the file has no texture"},
        {{{"textureImageData", ""}, {"textureFileName", xml_string("gone.png")}}, "'gone.png'"},
        {{{"textureImageData", embedded(stream.substr(0, 40))}}, "cut short"},
        {{{"textureImageData", embedded(gzip_stream("words"))}}, "not a PNG"},
        {{{"textureImageData", embedded(huge)}}, "past the limit of 32 MiB"},
    };
    for (const auto& [keys, cause] : cases) {
        const Imported imported = import_keys(keys);
        EXPECT_EQ(imported.effect.source().emitters[0].draw.texture, Draw{}.texture);
        ASSERT_EQ(imported.warnings.size(), 1);
        EXPECT_GT(imported.warnings[0].line, 0);
        EXPECT_THAT(imported.warnings[0].message, AllOf(HasSubstr(cause), HasSubstr("default")));
    }
}

TEST_F(CocosDraw, Blend1And771FadesOutAsAlphaFalls) {
    const Drawn drawn = draw(import_keys({{"finishColorAlpha", "0"}}).effect);
    EXPECT_EQ(drawn.blend, blend::alpha);
    EXPECT_THAT(drawn.oldest_color, testing::Each(testing::FloatNear(0.5F, 0.01F)));
}

TEST_F(CocosDraw, OtherPairsTakeTheColourStraight) {
    const Drawn drawn = draw(
        import_keys(
            {{"finishColorAlpha", "0"}, {"blendFuncSource", "770"}, {"blendFuncDestination", "1"}})
            .effect);
    EXPECT_EQ(drawn.blend, (Blend{BlendFactor::source_alpha, BlendFactor::one, false}));
    EXPECT_THAT(drawn.oldest_color, ElementsAre(1, 1, 1, testing::FloatNear(0.5F, 0.01F)));

    using enum BlendFactor;
    EXPECT_EQ(blend_of(1, 1), (Blend{one, one, false}));
    EXPECT_EQ(blend_of(770, 771), (Blend{source_alpha, one_minus_source_alpha, false}));
    EXPECT_EQ(blend_of(774, 0), (Blend{destination_color, zero, false}));
    EXPECT_EQ(blend_of(775, 768), (Blend{one_minus_destination_color, source_color, false}));
    EXPECT_EQ(blend_of(772, 769), (Blend{destination_alpha, one_minus_source_color, false}));
    EXPECT_EQ(blend_of(776, 773),
              (Blend{source_alpha_saturate, one_minus_destination_alpha, false}));
}

TEST_F(CocosDraw, TheUsualPairsOnAnOpaqueTextureAreNamedBlends) {
    EXPECT_EQ(blend_of(770, 1, opaque_image()), blend::add);
    EXPECT_EQ(blend_of(770, 771, opaque_image()), blend::alpha);
    EXPECT_EQ(blend_of(1, 771, opaque_image()), blend::alpha);
}

TEST_F(CocosDraw, AnUnknownBlendFactorIsOneWithAWarning) {
    EXPECT_EQ(blend_of(42, 776), (Blend{BlendFactor::one, BlendFactor::one, false}));
    EXPECT_THAT(warnings_of({{"blendFuncSource", "42"}}), ElementsAre(HasSubstr("cannot be 42")));
}

TEST_F(CocosDraw, AnAlphaOfZeroThroughoutAddsItsColorUnderThePremultipliedBlend) {
    PlistKeys keys{{"blendFuncSource", "1"},
                   {"blendFuncDestination", "771"},
                   {"startColorAlpha", "0"},
                   {"finishColorAlpha", "0"}};
    const Drawn drawn = draw(import_keys(keys).effect);
    EXPECT_EQ(drawn.blend, (Blend{BlendFactor::one, BlendFactor::one_minus_source_alpha, false}));
    EXPECT_THAT(drawn.oldest_color, ElementsAre(1, 1, 1, 0));
    EXPECT_THAT(warnings_of(keys), ElementsAre(HasSubstr("added as light")));
    keys["blendFuncSource"] = "770";
    EXPECT_THAT(warnings_of(keys), ElementsAre(HasSubstr("nothing shows")));
}

} // namespace
} // namespace motes::test
