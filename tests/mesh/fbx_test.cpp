#include "mesh/meshes.hpp"

namespace motes::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string fbx_property(const std::string& name, const std::string& values) {
    return "P: \"" + name + R"(", "", "", "", )" + values + "\n";
}

/// Where the point (1, 2, 3) of a model comes to be.
Vec3 placed_by(const std::string& settings, const std::string& model = {}) {
    const std::string text = "FBXHeaderExtension: { FBXVersion: 7400 }\n"
                             "GlobalSettings: { Properties70: {\n" +
                             settings +
                             "} }\n"
                             "Objects: { Model: 1 { Properties70: {\n" +
                             model +
                             "} }\n"
                             "Geometry: 2 { Vertices: *9 { a: 1,2,3,0,0,0,1,0,0 } "
                             "PolygonVertexIndex: *3 { a: 0,1,-3 } } }\n"
                             "Connections: { C: \"OO\",1,0 C: \"OO\",2,1 }";
    return corners_of(model_in({{"a.fbx", text}})->parts.at(0).mesh).at(0);
}

TEST(Fbx, TextAndBinaryGiveTheSameModel) {
    for (const char* name : {"house_text.fbx", "house_7400.fbx", "house_7500.fbx"}) {
        const Result<ModelData> model = model_in({{"a.fbx", seed_with(name)}});
        ASSERT_TRUE(model) << model.error().text();
        ASSERT_EQ(model->parts.size(), 2U);
        const ModelData::Part& floor = model->parts[0];
        EXPECT_EQ(floor.color, (Color{0.5F, 0.25F, 0, 1}));
        EXPECT_EQ(floor.texture_bytes, "pixels");
        EXPECT_THAT(area_of(floor.mesh, 0), is_near({0, -2, 0}, 1e-4F));
        EXPECT_THAT(floor.mesh.vertices.at(1).normal, is_near({0, -1, 0}, 1e-4F));
        EXPECT_EQ(floor.mesh.vertices.at(1).v, 0.75F);
        EXPECT_TRUE(model->parts[1].glows);
        EXPECT_THAT(corners_of(model->parts[1].mesh),
                    ElementsAre(is_near({10, 2, 0}, 1e-4F), is_near({9, 8, 1}, 1e-4F),
                                is_near({10, 2, 2}, 1e-4F)));
    }
}

TEST(Fbx, AnyUpAxisBecomesYAndTheUnitStays) {
    const std::string z_up = fbx_property("UpAxis", "2");
    EXPECT_EQ(placed_by(""), (Vec3{1, 2, 3}));
    EXPECT_EQ(placed_by(z_up), (Vec3{1, 3, -2}));
    EXPECT_EQ(
        placed_by(z_up + fbx_property("FrontAxis", "1") + fbx_property("FrontAxisSign", "-1")),
        (Vec3{1, 3, -2}));
    EXPECT_EQ(placed_by(fbx_property("UpAxis", "0") + fbx_property("CoordAxis", "1") +
                        fbx_property("CoordAxisSign", "-1")),
              (Vec3{-2, 1, 3}));
    for (const char* unit : {"1", "2.54", "100"})
        EXPECT_EQ(placed_by(z_up + fbx_property("UnitScaleFactor", unit)), (Vec3{1, 3, -2}));
}

TEST(Fbx, AModelTurnsInItsOrderAboutItsPivot) {
    const std::string turns = fbx_property("Lcl Rotation", "90,0,90");
    EXPECT_THAT(placed_by("", turns), is_near({3, 1, 2}, 1e-4F));
    EXPECT_THAT(placed_by("", turns + fbx_property("RotationOrder", "5")),
                is_near({-2, -3, 1}, 1e-4F));
    EXPECT_THAT(placed_by("", turns + fbx_property("PostRotation", "90,0,90")),
                is_near({1, 2, 3}, 1e-4F));
    EXPECT_THAT(placed_by("", fbx_property("Lcl Rotation", "0,0,90") +
                                  fbx_property("RotationPivot", "1,0,0")),
                is_near({-1, 0, 3}, 1e-4F));
    EXPECT_THAT(
        placed_by("", fbx_property("Lcl Scaling", "2,2,2") + fbx_property("ScalingPivot", "0,0,3")),
        is_near({2, 4, 3}, 1e-4F));
}

TEST(Fbx, ABadOneGivesTheLineAndTheCause) {
    const auto refusal = [](const std::string& from, const std::string& to) {
        return refusal_in({{"a.fbx", seed_with("house_text.fbx", {{from, to}})}});
    };
    EXPECT_THAT(refusal("Layer: 0", "Layer:"),
                testing::MatchesRegex("a.fbx:43: cannot read the mesh: 'Layer' lacks a number"));
    EXPECT_THAT(refusal("0,1,-5", "0,1,-6"), HasSubstr("out of range"));
    EXPECT_THAT(refusal("0,1,-5", "0,1,4"), HasSubstr("does not end its last polygon"));
    EXPECT_THAT(refusal("0,1,1,0,0,1,-1", "0,1,2"), HasSubstr("out of range"));
    EXPECT_THAT(refusal("1,1,3", "1,x,3"), HasSubstr("'x' in place of a number"));
    EXPECT_THAT(refusal("7400", "6100"), HasSubstr("too old"));
    std::string nested;
    for (int i = 0; i < 100'000; ++i) nested += "A: {";
    EXPECT_THAT(refusal("Objects:", nested), HasSubstr("nest deeper"));
    EXPECT_EQ(refusal(R"("OO", 7, 6)", R"("OO", 9007199254740992, 3)"), "accepted");
}

TEST(Fbx, ACutShortOneIsRefused) {
    for (const char* name : {"house_text.fbx", "house_7400.fbx", "house_7500.fbx"}) {
        const std::string file = seed_with(name);
        // A binary file may lack the zeros that end it.
        for (std::size_t size = 0; size + 25 < file.size(); ++size)
            EXPECT_THAT(refusal_in({{"a.fbx", file.substr(0, size)}}),
                        testing::StartsWith("a.fbx:"))
                << size;
    }
}

} // namespace
} // namespace motes::test
