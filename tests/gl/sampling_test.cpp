#include "gl/canvas.hpp"
#include "support/effects.hpp"

#include <random>

namespace motes::test {
namespace {

/// One particle of an effect, with the texture "image" and the mesh "sheet.obj".
class Sampling : public Canvas {
protected:
    Image show(const Image& image, const std::string& emitter, int steps = 1) {
        renderer = *gl::Renderer::create({.load_texture = [&](auto) { return image; },
                                          .load_mesh = [this](auto) { return sheet; }});
        World world;
        world.play(effect_of(emitter));
        take_steps(world, steps);
        const auto batches = world.draw_list(camera).batches;
        clear({0, 0, 0, 1});
        return draw({batches.begin(), batches.end()});
    }

    static std::string particle(const std::string& draw, float side = 32) {
        return burst_of(1, R"("start": {"life": 9, "size": )" + std::to_string(side) +
                               R"(}, "draw": {"texture": "image", )" + draw + "}");
    }

    /// Makes the mesh a square that shows this part of the texture.
    void map_sheet(TextureRect part) {
        sheet = {.indices = {0, 1, 2, 2, 1, 3}};
        for (const float v : {1.0F, 0.0F}) {
            for (const float u : {0.0F, 1.0F})
                sheet.vertices.push_back({{u - 0.5F, 0.5F - v},
                                          {0, 0, 1},
                                          part.x + u * part.width,
                                          part.y + v * part.height});
        }
    }

    /// The reds at the middles of the four quarters of the particle's width.
    static std::vector<int> quarters(const Image& picture) {
        std::vector<int> reds;
        for (const int x : {20, 28, 36, 44}) reds.push_back(pixel_at(picture, x, 24)[0]);
        return reds;
    }

    const std::string as_mesh = R"("type": "mesh", "mesh": "sheet.obj")";
    const Image two_columns = image_of(2, {black, white});
    const Image two_rows = image_of(1, {black, white});
    MeshData sheet;
};

INSTANTIATE_TEST_SUITE_P(On, Sampling, testing::Values(gl::Api::opengl, gl::Api::opengl_es),
                         api_name);

TEST_P(Sampling, NearestGivesOnlyTheTexelsOwnColoursAtAnySize) {
    std::vector<Pixel> checker(std::size_t{16} * 16, red);
    for (std::size_t i = 0; i < checker.size(); ++i)
        checker[i] = (i + i / 16) % 2 == 0 ? red : green;
    map_sheet({});
    for (const std::string& more :
         {std::string(R"("layer": 0)"), std::string(R"("flipbook": {"columns": 2})"),
          std::string(R"("scroll": [1, 1])"), as_mesh}) {
        for (const float side : {5.0F, 41.0F}) {
            const Image picture =
                show(image_of(16, checker), particle(R"("filter": "nearest", )" + more, side));
            EXPECT_NE(box_of(picture, green), Box{}) << more;
            EXPECT_EQ(
                box_where(picture, [](Pixel p) { return p != red && p != green && p != black; }),
                Box{})
                << more;
        }
    }
}

TEST_P(Sampling, WrapChoosesWhatLiesPastTheEdges) {
    const auto tiled = [&](const std::string& wrap) {
        return quarters(
            show(two_columns, particle(R"("filter": "nearest", "tiles": [2, 1])" + wrap)));
    };
    EXPECT_THAT(tiled(""), testing::ElementsAre(0, 255, 0, 255));
    EXPECT_THAT(tiled(R"(, "wrap": "repeat")"), testing::ElementsAre(0, 255, 0, 255));
    EXPECT_THAT(tiled(R"(, "wrap": "mirror")"), testing::ElementsAre(0, 255, 255, 0));
    EXPECT_THAT(tiled(R"(, "wrap": "clamp")"), testing::ElementsAre(0, 255, 255, 255));
}

TEST_P(Sampling, AScrollDoesNotJumpWhenItHasMovedAWholeTexture) {
    const auto after = [&](int steps, const std::string& wrap) {
        return quarters(show(two_columns,
                             particle(R"("filter": "nearest", "scroll": [-1, 0], "wrap": )" + wrap),
                             steps));
    };
    EXPECT_THAT(after(75, R"("repeat")"), testing::ElementsAre(0, 255, 255, 0));
    EXPECT_THAT(after(75, R"("mirror")"), testing::ElementsAre(255, 0, 0, 0));
    EXPECT_THAT(after(75, R"("clamp")"), testing::ElementsAre(255, 255, 255, 255));
}

TEST_P(Sampling, AMeshShowsNothingOfTheOppositeEdgeUnlessItTilesThatWay) {
    for (const TextureRect part :
         {TextureRect{}, {0, 0, 4, 1}, {0, -1, 1, 1}, {0, -0.001F, 1, 1}}) {
        map_sheet(part);
        for (const char* more : {"", R"(, "scroll": [1, 0])", R"(, "tiles": [3, 1])"}) {
            const Image picture = show(two_rows, particle(as_mesh + more));
            EXPECT_EQ(pixel_at(picture, 32, 8), black) << more;
            EXPECT_EQ(pixel_at(picture, 32, 39), white) << more;
        }
    }
    map_sheet({0, 0, 2, 1});
    EXPECT_THAT(quarters(show(two_columns, particle(as_mesh + R"(, "filter": "nearest")"))),
                testing::ElementsAre(0, 255, 0, 255));
    map_sheet({});
    EXPECT_GT(pixel_at(show(two_rows, particle(as_mesh + R"(, "wrap": "repeat")")), 32, 8)[0], 100);
}

TEST_P(Sampling, ATiledStripRepeatsAlongItsLengthAndNotAcrossIt) {
    const std::string strip =
        burst_of(2, R"("start": {"size": 32, "position": ["16 - 32 * id", 0, 0]},
        "draw": {"type": "ribbon", "texture": "image", "ribbon": {"tile_length": 16}})");
    const std::vector<int> reds = quarters(show(two_columns, strip));
    EXPECT_TRUE(reds[0] < 30 && reds[1] > 225 && reds[2] < 30 && reds[3] > 225);
    const Image across = show(two_rows, strip);
    EXPECT_THAT((std::array{pixel_at(across, 32, 8), pixel_at(across, 32, 39)}),
                testing::UnorderedElementsAre(black, white));
}

/// Red inside the frames, and green in every texel that is not wholly inside one.
Image red_frames(std::uint32_t width, std::uint32_t height,
                 const std::vector<TextureRect>& frames) {
    std::vector<Pixel> pixels;
    for (std::uint32_t y = 0; y < height; ++y) {
        for (std::uint32_t x = 0; x < width; ++x) {
            const auto holds = [](float from, float length, double at, double side) {
                return at > from * side - 1e-3 && at + 1 < (from + length) * side + 1e-3;
            };
            const bool inside = std::ranges::any_of(frames, [&](const TextureRect& frame) {
                return holds(frame.x, frame.width, x, width) &&
                       holds(frame.y, frame.height, y, height);
            });
            pixels.push_back(inside ? red : green);
        }
    }
    return image_of(width, pixels);
}

TEST_P(Sampling, AFrameTakesNothingFromOutsideItAtAnySize) {
    std::mt19937 random(1);
    for (int round = 0; round < 60; ++round) {
        const bool even = round % 4 == 0;
        const auto side = [&] {
            return static_cast<std::uint32_t>(even ? 32U << random() % 4 : 30 + random() % 200);
        };
        const auto cell = [&] {
            const auto count = static_cast<unsigned>(even ? 4 : 1 + random() % 7);
            const auto share = 1 / static_cast<float>(count);
            return std::pair{static_cast<float>(random() % count) * share, share};
        };
        std::vector<TextureRect> frames;
        for (int i = 0; i < 2; ++i) {
            const auto [x, width] = cell();
            const auto [y, height] = cell();
            frames.push_back({x, y, width, height});
        }
        const std::uint32_t width = side();
        const Texture* texture =
            add_texture(std::to_string(round), red_frames(width, side(), frames));
        std::vector<Sprite> sprites;
        for (const float span : {1.0F, 1.4F, 2.0F, 2.7F, 3.8F, 5.4F, 7.5F, 10.5F, 14.8F}) {
            const float x = 3 * span - 30;
            for (const float mix : {0.0F, 0.4F})
                sprites.push_back({{x + span / 2, 55 * mix - 11},
                                   {span, 0.3F},
                                   {0, span},
                                   {},
                                   pack_color({}),
                                   frames[0],
                                   frames[1],
                                   mix});
        }
        clear({0, 0, 0, 1});
        const Image picture = draw({{.texture = texture,
                                     .layout = Layout::sprite,
                                     .data = sprites.data(),
                                     .stride = sizeof(Sprite),
                                     .count = sprites.size()}});
        ASSERT_NE(box_of(picture, red), Box{});
        ASSERT_EQ(box_where(picture, [](Pixel p) { return p[1] != 0; }), Box{}) << round;
    }
}

TEST_P(Sampling, AFineFrameOfAnySizeAveragesOutWhenSmall) {
    for (const std::uint32_t side : {64, 100, 101}) {
        std::vector<Pixel> stripes(std::size_t{3} * side * side, black);
        for (std::size_t i = 0; i < stripes.size(); ++i)
            stripes[i] = i % (std::size_t{3} * side) % 2 == 0 ? white : black;
        const Image picture = show(image_of(3 * side, stripes),
                                   particle(R"("flipbook": {"columns": 3, "start": 1})", 4));
        for (int x = 30; x < 34; ++x) EXPECT_NEAR(pixel_at(picture, x, 24)[0], 128, 8) << side;
    }
}

TEST_P(Sampling, TheHostsTextureKeepsItsOwnFilterAndTakesTheMaterialsWrap) {
    glGenTextures(1, &host_texture);
    glBindTexture(GL_TEXTURE_2D, host_texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 two_columns.pixels.data());
    const std::vector one{billboard({}, 32, 32)};
    EXPECT_EQ(box_of(draw({solid(one)}), white), (Box{40, 8, 48, 40}));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    EXPECT_EQ(box_of(draw({solid(one)}), white), (Box{32, 8, 48, 40}));
}

TEST(Wrap, OnlyAWholeTextureRepeats) {
    EXPECT_THAT(refusal_of(R"("draw": {"wrap": "mirror", "flipbook": {"columns": 2}})"),
                testing::HasSubstr("'wrap' needs a whole texture"));
    EXPECT_EQ(refusal_of(R"("draw": {"wrap": "clamp", "flipbook": {"columns": 2}})"), "accepted");
}

} // namespace
} // namespace motes::test
