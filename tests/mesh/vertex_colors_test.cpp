#include "mesh/meshes.hpp"

namespace motes::test {
namespace {

/// Those of the first part, three for each triangle.
std::vector<Color> corner_colors(const MeshFolder& files) {
    const Result<ModelData> model = model_in(files);
    if (!model) throw std::runtime_error(model.error().text());
    const MeshData& mesh = model->parts.at(0).mesh;
    std::vector<Color> colors;
    for (const std::uint32_t index : mesh.indices) {
        if (!mesh.colors.empty()) colors.push_back(mesh.colors.at(index));
    }
    return colors;
}

constexpr Color pure_red{1, 0, 0, 1};
constexpr Color clear_blue{0, 0, 1, 0.5F};

TEST(VertexColors, FollowAnObjsPositionsAsSharesOrBytes) {
    for (const char* text : {"v 0 0 0 1 0 0\nv 1 0 0 0 0 1 0.5 # blue\nv 0 1 0\nf 1 2 3",
                             "v 0 0 0 255 0 0\r\nv 1 0 0 0 0 255 127.5\r\nv 0 1 0 0.3\r\nf 1 2 3"})
        EXPECT_EQ(corner_colors({{"a.obj", text}}), (std::vector{pure_red, clear_blue, Color{}}));
    EXPECT_THAT(corner_colors({{"a.obj", "v 0 0 0\nv 1 0 0 1\nv 0 1 0 1 1 1\nf 1 2 3"}}),
                testing::IsEmpty());
    EXPECT_THAT(refusal_in({{"a.obj", "v 0 0 0 nan 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"}}),
                testing::HasSubstr("not finite"));
}

TEST(VertexColors, OfAnFbxKeepCornersApartThatDifferOnlyInThem) {
    const auto with = [](const std::string& colors) {
        return corner_colors(
            {{"a.fbx", "FBXHeaderExtension: { FBXVersion: 7400 }\n"
                       "Objects: { Model: 1 { }\n Geometry: 2 { Vertices: *12 { a: "
                       "0,0,0,1,0,0,1,1,0,0,1,0 } "
                       "PolygonVertexIndex: *6 { a: 0,1,-3,0,2,-4 } LayerElementColor: 0 { "
                       "MappingInformationType: \"ByPolygonVertex\"\n"
                       "ReferenceInformationType: \"IndexToDirect\"\n Colors: *8 { a: " +
                           colors +
                           " } ColorIndex: *6 { a: 0,0,0,1,1,1 } } } }\n"
                           "Connections: { C: \"OO\",1,0 C: \"OO\",2,1 }"}});
    };
    EXPECT_EQ(with("1,0,0,1,0,0,1,0.5"),
              (std::vector{pure_red, pure_red, pure_red, clear_blue, clear_blue, clear_blue}));
    EXPECT_THAT(with("0,0,0,0,0,0,0,0"), testing::IsEmpty()) << "a layer that was never painted";
}

TEST(VertexColors, OfAGltfBecomeSrgb) {
    const std::array<float, 9> positions{0, 0, 0, 1, 0, 0, 0, 0.214F, 0};
    std::string bytes(reinterpret_cast<const char*>(positions.data()), sizeof positions);
    bytes.append("\xff\0\0\xff\0\0\xff\x33\xff\xff\xff\xff", 12);
    const auto with = [&](int accessor) {
        return corner_colors(
            {{"b.bin", bytes},
             {"a.gltf", R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "b.bin"}],
            "bufferViews": [{"buffer": 0, "byteLength": 48}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                          {"bufferView": 0, "byteOffset": 36, "componentType": 5121, "normalized": true, "count": 3, "type": "VEC4"}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": )" +
                            std::to_string(accessor) + "}}]}]}"}});
    };
    EXPECT_NEAR(with(0).at(2).g, 0.5, 1e-3);
    EXPECT_NEAR(with(1).at(0).r, 1, 1e-6);
    EXPECT_EQ(with(1).at(1).a, 0.2F);
}

TEST(VertexColors, AreWhiteInThePartsOfAMeshThatHaveNone) {
    const FileReader reader = [](std::string_view) -> Result<std::string> {
        return std::string("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1 1 0 0\nusemtl a\nf 1 2 3\nusemtl "
                           "b\nf 1 2 4\nusemtl c\nf 3 2 1");
    };
    const MeshData mesh = *load_mesh_from(reader, "a.obj");
    ASSERT_EQ(mesh.colors.size(), 9U);
    for (std::size_t i = 0; i < 9; ++i)
        EXPECT_EQ(mesh.colors[i], mesh.vertices[i].position.z == 1 ? pure_red : Color{});
}

} // namespace
} // namespace motes::test
