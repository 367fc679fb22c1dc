#include "support/effects.hpp"
#include "support/scratch_folder.hpp"

#include <motes/import.hpp>
#include <motes/mesh_file.hpp>

#include <sys/stat.h>

namespace motes::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view square_obj =
    "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";

/// The triangle (0, 0, 0), (1, 0, 0), (0, 1, 0), in a node that is moved by 5 along z.
constexpr std::string_view triangle_gltf =
    R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
    "nodes": [{"mesh": 0, "translation": [0, 0, 5]}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36,
    "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})";

class MeshFile : public testing::Test {
protected:
    Result<MeshData> load(const char* name, std::string_view text) const {
        return load_mesh(folder.write(name, text).string());
    }

    ScratchFolder folder;
};

TEST_F(MeshFile, AnObjQuadBecomesTrianglesWithNormalsAndItsTexturesTopAtZero) {
    const MeshData mesh = *load("é square.OBJ", square_obj);
    EXPECT_EQ(mesh.indices.size(), 6U);
    ASSERT_EQ(mesh.vertices.size(), 4U);
    for (const MeshVertex& vertex : mesh.vertices) {
        EXPECT_THAT(vertex.normal, is_near({0, 0, 1}));
        EXPECT_EQ(vertex.u, vertex.position.x / 2);
        EXPECT_EQ(vertex.v, 1 - vertex.position.y / 2);
    }
}

TEST_F(MeshFile, AGltfNodePlacesItsMesh) {
    const MeshData mesh = *load("a.gltf", triangle_gltf);
    ASSERT_EQ(mesh.indices.size(), 3U);
    EXPECT_EQ(mesh.vertices[mesh.indices[1]].position, (Vec3{1, 0, 5}));
}

TEST_F(MeshFile, AnObjReadsTheSameHoweverItWasTypedOrSaved) {
    for (const char* text : {"\xEF\xBB\xBFv 1 0 0\nv 2 0 0\nv 0 3 0\nv 9 9 9\nf 1 2 3\n",
                             "  v 1 0 0\n\tv 2 0 0\nv 0 3 0\nv 9 9 9\nv 8 9 9\n f 1 2 3",
                             "v 1 0 0 # a\r\nv 2 0 0\r\nv 0 3 0\r\nf 1 2 \\\r\n3 # a face\r\n"}) {
        const Result<MeshData> mesh = load("a.obj", text);
        ASSERT_TRUE(mesh) << mesh.error().text();
        std::vector<Vec3> corners(mesh->indices.size());
        std::ranges::transform(mesh->indices, corners.begin(),
                               [&](std::uint32_t i) { return mesh->vertices[i].position; });
        EXPECT_EQ(corners, (std::vector<Vec3>{{1, 0, 0}, {2, 0, 0}, {0, 3, 0}})) << text;
    }
}

TEST_F(MeshFile, ATexturesNameFollowsItsOptions) {
    const auto file =
        folder.write("a.obj", "mtllib b.mtl a.mtl\nusemtl red\n" + std::string(square_obj));
    folder.write("b.mtl", "newmtl other");
    folder.write("a.mtl", "newmtl red\nmap_Kd -s 1 -1 1 -clamp on -bm 2 art\\red 2.png");
    EXPECT_EQ(load_model(file.string())->parts.at(0).texture,
              (folder.path() / "art/red 2.png").generic_string());
}

TEST_F(MeshFile, IsNotNeededForABuiltinWithTheShapeThatItsSourceHolds) {
    const Result<MeshData> mesh = load_mesh("builtin:ring?arc=90&edge_fade=0.2");
    ASSERT_TRUE(mesh) << mesh.error().text();
    EXPECT_EQ(mesh->colors.size(), mesh->vertices.size());
    EXPECT_EQ(mesh->colors.at(0).a, 0);
}

TEST_F(MeshFile, APipeThatAMeshNamesIsNotWaitedFor) {
    ASSERT_EQ(mkfifo((folder.path() / "a.mtl").c_str(), S_IRWXU), 0);
    const auto file = folder.write("a.obj", "mtllib a.mtl\n" + std::string(square_obj));
    EXPECT_TRUE(load_mesh(file.string()));
    EXPECT_THAT(load_model(file.string()).error().text(), HasSubstr("not an ordinary file"));
}

TEST_F(MeshFile, BlanksAtTheEndOfALineAreNoPartOfAName) {
    folder.write("a.mtl", "\xEF\xBB\xBFnewmtl Wall #2 \nKd 1 0.5 0 \nmap_Kd red brick.png \t\n");
    const auto file =
        folder.write("a.obj", "mtllib a.mtl \nusemtl Wall #2\n" + std::string(square_obj));
    const Result<ModelData> model = load_model(file.string());
    ASSERT_TRUE(model) << model.error().text();
    EXPECT_EQ(model->parts.at(0).color, (Color{1, 0.5F, 0, 1}));
    EXPECT_EQ(model->parts.at(0).texture, (folder.path() / "red brick.png").generic_string());
}

TEST_F(MeshFile, AMaterialIsFoundOnlyByItsWholeName) {
    const auto file = folder.write("a.obj", "mtllib a.mtl\nusemtl red\n" + std::string(square_obj));
    for (const char* library : {"newmtl dark_red\n", "newmtl red 2\n", "newmtlred\n"}) {
        folder.write("a.mtl", library);
        const Result<ModelData> model = load_model(file.string());
        EXPECT_THAT(model ? "" : model.error().text(), HasSubstr("a.mtl: it lacks")) << library;
    }
    folder.write("a.mtl", "newmtl dark_red\nnewmtl\t red\nKd 1 0 0\n");
    EXPECT_EQ(load_model(file.string())->parts.at(0).color, (Color{1, 0, 0, 1}));
}

TEST_F(MeshFile, WhatComesBeforeTheFirstMaterialBelongsToNone) {
    const auto file = folder.write("a.obj", "mtllib a.mtl\nusemtl red\n" + std::string(square_obj));
    const std::string stray = "Kd 0 0 1\nmap_Kd blue.png\nd 0.5\nNs 10\nillum 2\nbump b.png\n";
    folder.write("a.mtl", stray);
    EXPECT_TRUE(load_mesh(file.string()));
    const Result<ModelData> lacking = load_model(file.string());
    EXPECT_THAT(lacking ? "" : lacking.error().text(), HasSubstr("a.mtl: it lacks"));

    folder.write("a.mtl", stray + "newmtl red\nKd 1 0 0\n");
    const Result<ModelData> model = load_model(file.string());
    ASSERT_TRUE(model) << model.error().text();
    EXPECT_EQ(model->parts.at(0).color, (Color{1, 0, 0, 1}));
    EXPECT_EQ(model->parts.at(0).texture, "");
}

TEST_F(MeshFile, ABadOneGivesItsNameAndTheCause) {
    const auto refusal = [&](const char* name, std::string_view text) {
        const Result<MeshData> mesh = load(name, text);
        EXPECT_EQ(mesh ? "" : mesh.error().file, (folder.path() / name).string()) << text;
        return mesh ? "" : mesh.error().message;
    };
    EXPECT_THAT(refusal("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n"),
                HasSubstr("out of range"));
    EXPECT_THAT(refusal("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2\n"), HasSubstr("no triangles"));
    EXPECT_THAT(refusal("a.obj", "v nan 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"),
                HasSubstr("not finite"));
    EXPECT_THAT(refusal("a.png", square_obj), HasSubstr("must be an .obj"));
    EXPECT_THAT(refusal("a.fbx", "Kaydara FBX Binary"), HasSubstr("cannot read"));
    EXPECT_THAT(refusal("a.obj", "\xFF\xFEv"), HasSubstr("UTF-16"));
    EXPECT_THAT(refusal("a.gltf", "OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n"),
                HasSubstr("not of the format that its extension names"));
    for (std::size_t kept = 0; kept < triangle_gltf.size(); kept += 37) {
        EXPECT_THAT(refusal("a.gltf", triangle_gltf.substr(0, kept)), HasSubstr("cannot read"));
    }
}

TEST_F(MeshFile, AnEffectPointsAtTheFieldThatNamesABadOne) {
    folder.write("bad.obj", "nothing of the kind");
    for (const char* fields : {"\"draw\": {\"type\": \"mesh\",\n\"mesh\": \"bad.obj\"}",
                               "\"shape\": {\"type\": \"mesh\",\n\"file\": \"bad.obj\"}"}) {
        const auto effect = import_effect(folder.write("e.json", effect_text(fields)));
        ASSERT_FALSE(effect);
        EXPECT_THAT(effect.error().text(),
                    testing::ContainsRegex("e.json:2:9: cannot use the mesh: .*bad.obj"));
    }
}

TEST_F(MeshFile, AnEffectSavedElsewhereStillFindsIt) {
    folder.write("art/a.obj", square_obj);
    const auto file = folder.write(
        "art/e.json",
        effect_text(burst_of(
            9,
            R"("shape": {"type": "mesh", "file": "a.obj"}, "draw": {"type": "mesh", "mesh": "a.obj"})")));
    const CompiledEffect first = import_effect(file)->effect;
    ASSERT_TRUE(save_effect(first.source(), folder.path() / "moved.json"));
    const auto moved = import_effect(folder.path() / "moved.json");
    ASSERT_TRUE(moved) << moved.error().text();
    EXPECT_EQ(moved->effect.source().emitters[0].draw.mesh, "art/a.obj");
    EXPECT_EQ(after_steps(moved->effect, 1), after_steps(first, 1));
}

} // namespace
} // namespace motes::test
