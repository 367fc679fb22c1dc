#include "support/effects.hpp"
#include "support/scratch_folder.hpp"

#include <motes/import.hpp>
#include <motes/mesh_file.hpp>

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
