#include "mesh/meshes.hpp"

namespace motes::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string gltf_refusal(const std::string& from, const std::string& to) {
    return refusal_in({{"a.gltf", seed_with("squares.gltf", {{from, to}})}});
}

TEST(Gltf, NodesPlaceTheirMeshesAndAMirrorKeepsTheFrontOutside) {
    for (const char* name : {"squares.gltf", "squares.glb"}) {
        const Result<ModelData> model = model_in({{"a.glb", seed_with(name)}});
        ASSERT_TRUE(model) << model.error().text();
        const MeshData& strips = model->parts.at(0).mesh;
        ASSERT_EQ(strips.indices.size(), 12U);
        const std::vector corners = corners_of(strips);
        EXPECT_THAT(std::vector(corners.begin(), corners.begin() + 3),
                    ElementsAre(Vec3{0, 0, 5}, Vec3{0, -1, 5}, Vec3{1, 0, 5}));
        EXPECT_EQ(corners[7], (Vec3{-3, -2, 8}));
        for (std::size_t i = 0; i < 4; ++i)
            EXPECT_THAT(area_of(strips, i), is_near({0, 0, i < 2 ? 0.5F : 2}));
        for (const MeshVertex& vertex : strips.vertices)
            EXPECT_THAT(vertex.normal, is_near({0, 0, 1}));
        EXPECT_EQ(std::pair(strips.vertices[1].u, strips.vertices[1].v), std::pair(1.0F, 1.0F));
        // The fan's sparse accessor moves its far corner from (1, 1) to (2, 2).
        EXPECT_THAT(corners_of(model->parts.at(1).mesh),
                    testing::Contains(Vec3{2, -2, 5}).Times(2));
    }
}

TEST(Gltf, LinearColoursBecomeSrgbAndAlphaStays) {
    const ModelData model = *model_in(
        {{"a.gltf",
          seed_with("squares.gltf", {{"[1, 0.2, 0, 0.5]", "[0.214, 1, 0.001, 0.214]"},
                                     {R"(Factor": [0, 1, 0])", R"(Factor": [0, 0.214, 0])"}})}});
    const Color color = model.parts.at(0).color;
    EXPECT_THAT((Vec3{color.r, color.g, color.b}), is_near({0.5F, 1, 0.01292F}, 1e-3F));
    EXPECT_EQ(color.a, 0.214F);
    EXPECT_TRUE(model.parts.at(1).glows);
    EXPECT_NEAR(model.parts.at(1).color.g, 0.5, 1e-3);
    EXPECT_EQ(model.parts.at(1).texture_bytes.size(), 12U);
}

TEST(Gltf, UrisArePercentDecoded) {
    const std::string folder = "tests/compat/samples/meshes/";
    const std::string buffer = fuzz::source_file(folder + "triangle.bin");
    for (const auto& [uri, file] : {std::pair{"my%20model.bin", "my model.bin"},
                                    {"my model.bin", "my model.bin"},
                                    {"data%2Fcaf%C3%a9.bin", "data/café.bin"},
                                    {"x100%.bin", "x100%.bin"},
                                    {"x%2520.bin", "x%20.bin"},
                                    {"x%20.bin", "x%20.bin"}}) {
        std::string text = fuzz::source_file(folder + "triangle.gltf");
        text.replace(text.find("triangle.bin"), 12, uri);
        EXPECT_EQ(refusal_in({{"a.gltf", text}, {file, buffer}}), "accepted") << uri;
        EXPECT_THAT(refusal_in({{"a.gltf", text}}), HasSubstr(".bin: there is no such file"));
    }
    EXPECT_EQ(model_in({{"a.gltf", seed_with("squares.gltf")}})->parts.at(0).texture,
              "red brick.png");
}

TEST(Gltf, ManyPrimitivesMayShareManyVertices) {
    std::string primitives = R"({"attributes": {"POSITION": 0}, "indices": 1})";
    for (int i = 0; i < 8; ++i) primitives += ',' + primitives;
    const std::string text = R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "zeros.bin"}],
        "bufferViews": [{"buffer": 0, "byteLength": 120000}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 10000, "type": "VEC3"},
                      {"bufferView": 0, "componentType": 5123, "count": 3, "type": "SCALAR"}],
        "meshes": [{"primitives": [)" +
                             primitives + "]}]}";
    EXPECT_EQ(refusal_in({{"a.gltf", text}, {"zeros.bin", std::string(120'000, '\0')}}),
              "accepted");
}

TEST(Gltf, ABadOneGivesThePlaceAndTheCause) {
    EXPECT_THAT(gltf_refusal(R"({"POSITION": 0, "TEXCOORD_0": 1}, "mode": 5)", R"({}, "mode": 2)"),
                testing::MatchesRegex(
                    "a.gltf:13:[0-9]+: cannot read the mesh: 'POSITION' is missing here"));
    EXPECT_THAT(gltf_refusal("[1, 2]", "[1, 0]"), HasSubstr("inside itself"));
    EXPECT_THAT(gltf_refusal("[1, 2]", "[1, 3]"), HasSubstr("the index 3 is out of range"));
    EXPECT_THAT(gltf_refusal(R"("count": 4)", R"("count": 4294967295)"),
                HasSubstr("past the end of its view"));
    EXPECT_THAT(gltf_refusal(R"("bufferView": 0, "componentType": 5126, "count": 4)",
                             R"("componentType": 5126, "count": 9999999)"),
                HasSubstr("far more numbers"));
    EXPECT_THAT(gltf_refusal(R"("byteLength": 64)", R"("byteLength": 85)"),
                HasSubstr("past the 84 bytes"));
    EXPECT_THAT(gltf_refusal(R"("componentType": 5121, "count": 4)",
                             R"("componentType": 5123, "count": 4)"),
                HasSubstr("out of range"));
    EXPECT_THAT(gltf_refusal("[0, 0, 5]", "[0, 1e39, 5]"), HasSubstr("not finite"));
    EXPECT_THAT(gltf_refusal(R"("scene": 0)", R"("extras": )" + std::string(100'000, '[')),
                HasSubstr("nest deeper"));
    for (const char* version : {R"("1.0")", "1"})
        EXPECT_THAT(gltf_refusal(R"("2.0")", version), HasSubstr("not glTF 2"));
    EXPECT_THAT(
        gltf_refusal(R"("scene": 0)", R"("extensionsRequired": ["KHR_draco_mesh_compression"])"),
        HasSubstr("export it with no compression"));
}

TEST(Gltf, ACutShortBinaryOneIsRefused) {
    const std::string file = seed_with("squares.glb");
    for (std::size_t size = 0; size < file.size(); ++size)
        EXPECT_THAT(refusal_in({{"a.glb", file.substr(0, size)}}), HasSubstr("cannot read"))
            << size;
}

} // namespace
} // namespace motes::test
