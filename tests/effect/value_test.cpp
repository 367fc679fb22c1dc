#include "core/effect/asset.hpp"
#include "core/effect/suggest.hpp"

#include <motes/result.hpp>
#include <motes/value.hpp>

#include <gtest/gtest.h>

#include <array>

namespace motes::detail {
namespace {

TEST(Value, ReadsEachSpellingOfAColour) {
    EXPECT_EQ(parse_color("#f00"), (Color{1, 0, 0, 1}));
    EXPECT_EQ(parse_color("#F303"), (Color{1, 0.2F, 0, 0.2F}));
    EXPECT_EQ(parse_color("#ff3366"), (Color{1, 0.2F, 0.4F, 1}));
    EXPECT_EQ(parse_color("#ff336600"), (Color{1, 0.2F, 0.4F, 0}));
    for (const char* text :
         {"", "#", "f00", "#ff", "#fffff", "#ggg", "#-1-1-1", "#0x1234", "# ff"}) {
        EXPECT_FALSE(parse_color(text)) << text;
    }
}

TEST(Value, TextIsAColourOrAnExpression) {
    EXPECT_EQ(Value("#00f"), Value(0, 0, 1, 1));
    EXPECT_EQ(Value("age").form, Value::Form::text);
}

TEST(Value, DiffersInAnyPartOfItsForm) {
    const std::array values{Value(),
                            Value(0),
                            Value("age"),
                            Value(0, 1),
                            Value(0, 1, 0),
                            Value::range(0, 1),
                            Value::choose({0, 1}),
                            Value::curve({{0, 0}, {1, 1}}),
                            Value::curve({{0, 0}, {2, 1}}),
                            Value::curve({{0, 0}, {1, 1}}, Ease::step),
                            Value::curve({{0, 0}, {1, 1}}, Ease::linear, "age")};
    for (std::size_t i = 0; i < values.size(); ++i) {
        for (std::size_t j = 0; j < values.size(); ++j) EXPECT_EQ(values[i] == values[j], i == j);
    }
}

TEST(Error, TextHasWhatIsKnownOfThePlace) {
    EXPECT_EQ((Error{"bad", "a.json", 3, 7, "loop"}).text(), "a.json:3:7: bad");
    EXPECT_EQ((Error{"bad", "", 3, 7}).text(), "3:7: bad");
    EXPECT_EQ((Error{"bad", "a.json", 0, 0, "loop"}).text(), "a.json: loop: bad");
    EXPECT_EQ((Error{"bad", "a\x1b.json"}).text(), "a\\x1b.json: bad");
    EXPECT_EQ(Error{"bad"}.text(), "bad");
}

TEST(Suggest, QuotedTextIsSafeAndShort) {
    EXPECT_EQ(quote("é\n\x1b[2J\xff\xc2\x9b"), "'é\\x0a\\x1b[2J\\xff\\xc2\\x9b'");
    EXPECT_EQ(quote(std::string(1000, 'a')), "'" + std::string(60, 'a') + "...'");
}

TEST(Suggest, OffersOnlyANameThatIsNear) {
    constexpr std::array<std::string_view, 3> known{"life", "speed", "spread"};
    for (const char* typed : {"sped", "spede", "SPEED", "start_speed"}) {
        EXPECT_TRUE(unknown_name("field", typed, known).ends_with("did you mean 'speed'?"))
            << typed;
    }
    EXPECT_EQ(unknown_name("field", "mass", known),
              "unknown field 'mass'; use one of 'life', 'speed', 'spread'");
}

TEST(AssetSource, JoinsOnlyRelativePathsToTheFolder) {
    EXPECT_EQ(asset_source("a.png", "fx"), "fx/a.png");
    EXPECT_EQ(asset_source("art\\火.png", "fx"), "fx/art/火.png");
    EXPECT_EQ(asset_source("a.png", ""), "a.png");
    EXPECT_EQ(asset_source("/a.png", "fx"), "/a.png");
    EXPECT_EQ(asset_source("builtin:glow", "fx"), "builtin:glow");
    EXPECT_EQ(asset_source("data:;base64,AA", "fx"), "data:;base64,AA");
    EXPECT_EQ(asset_source("a.png", "data:x"), "./data:x/a.png");
}

TEST(AssetName, LeadsFromTheFolderToTheFile) {
    EXPECT_EQ(asset_name("fx/a.png", "fx"), "a.png");
    EXPECT_EQ(asset_name("art/火.png", "fx/new/"), "../../art/火.png");
    EXPECT_EQ(asset_name("fx/a.png", ""), "fx/a.png");
    EXPECT_EQ(asset_name("fx/builtin:glow", "fx"), "./builtin:glow");
}

} // namespace
} // namespace motes::detail
