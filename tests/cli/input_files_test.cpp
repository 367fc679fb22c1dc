#include "cli/program.hpp"

#include <motes/image.hpp>

#include <map>

namespace motes::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* refusal = "the effect reads this file";

class InputFiles : public Program {
protected:
    InputFiles() {
        for (const char* name : {"spark.png", "mask.png", "skin.png", "f1.png", "a.png", "b.png"})
            folder.write(name, *encode_png({1, 1, {255, 255, 255, 255}}));
        folder.write("rock.mtl", "newmtl skin\nmap_Kd skin.png\n");
        folder.write("rock.obj",
                     "mtllib rock.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl skin\nf 1 2 3\n");
        write_effect("spark.json",
                     R"({"emit": {"rate": 9}, "draw": {"texture": "spark.png"},
                         "shape": {"type": "image", "file": "mask.png"}},
                        {"draw": {"type": "mesh", "mesh": "rock.obj", "texture": "f1.png"}})");
        folder.write("pixi.json", R"({"lifetime": {"min": 1, "max": 1}, "behaviors": [
            {"type": "textureRandom", "config": {"textures": ["a.png", "b.png"]}}]})");
    }

    [[nodiscard]] std::map<fs::path, std::string> all_files() const {
        std::map<fs::path, std::string> files;
        for (const fs::path& file : fs::recursive_directory_iterator(folder.path())) {
            if (fs::is_regular_file(file)) files[file] = contents_of(file);
        }
        return files;
    }

    void expect_no_harm(const std::string& arguments) const {
        const auto before = all_files();
        expect_refusal(arguments, 1, refusal);
        EXPECT_TRUE(all_files() == before) << arguments;
    }

    /// Makes "link" + `extension` another name of the file.
    [[nodiscard]] std::string link_to(const char* file, const std::string& extension,
                                      bool hard) const {
        const fs::path link = folder.path() / ("link" + extension);
        fs::remove(link);
        hard ? fs::create_hard_link(folder.path() / file, link) : fs::create_symlink(file, link);
        return link.filename().string();
    }
};

TEST_F(InputFiles, NoCommandWritesOverAVectorField) {
    folder.write("wind.fga", "1,1,1, -1,-1,-1, 1,1,1, 0,1,0");
    write_effect(
        "blown.json",
        R"({"emit": {"rate": 9}, "update": [{"type": "vector_field", "file": "wind.fga"}]})");
    expect_no_harm("render blown.json -o " + link_to("wind.fga", ".png", false));
    expect_no_harm("bake blown.json --loop -o " + link_to("wind.fga", ".png", true));
}

TEST_F(InputFiles, NoCommandWritesOverATexture) {
    fs::create_directory(folder.path() / "sub");
    fs::create_directory_symlink(".", folder.path() / "here");
    for (const std::string name : {"spark.png", "mask.png", "sub/../spark.png", "here/spark.png"}) {
        expect_no_harm("render spark.json -o " + name);
        expect_no_harm("bake spark.json -o " + name);
        expect_no_harm("play spark.json --frames 1 --screenshot " + name);
        expect_no_harm("edit spark.json --control-map " + name);
    }
    expect_no_harm("bake spark.json -o 'f#.png'");
}

TEST_F(InputFiles, NoLinkLeadsToAFileThatTheEffectOrItsMeshReads) {
    for (const char* file : {"spark.json", "spark.png", "rock.obj", "rock.mtl", "skin.png"}) {
        for (const bool hard : {false, true}) {
            SCOPED_TRACE(file);
            expect_no_harm("render spark.json -o " + link_to(file, ".png", hard));
            expect_no_harm("bake spark.json -o " + link_to(file, ".gif", hard));
            expect_no_harm("bake spark.json -o " + link_to(file, ".webp", hard));
            expect_no_harm("import spark.json --force -o " + link_to(file, ".json", hard));
        }
    }
}

TEST_F(InputFiles, TheBufferOfAGltfIsKept) {
    for (const char* name : {"triangle.gltf", "triangle.bin"})
        fs::copy(fs::path(MOTES_SOURCE_DIR) / "tests/compat/samples/meshes" / name, folder.path());
    write_effect("e.json", R"({"shape": {"type": "mesh", "file": "triangle.gltf"}})");
    expect_no_harm("render e.json -o " + link_to("triangle.bin", ".png", false));
}

TEST_F(InputFiles, AnotherToolsFileAndTheImagesThatWerePackedAreKept) {
    expect_no_harm("render pixi.json -o b.png");
    expect_no_harm("bake pixi.json -o a.png");
    expect_no_harm("bake pixi.json -o " + link_to("pixi.json", ".png", false));
}

TEST_F(InputFiles, OneImportDoesNotReplaceAnImageOfAnother) {
    fs::create_directory(folder.path() / "out");
    fs::create_symlink("../a.png", folder.path() / "out/spark.json");
    const std::string image = contents_of(folder.path() / "a.png");
    const Outcome outcome = motes("import spark.json pixi.json -o out --force");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::HasSubstr(refusal));
    EXPECT_EQ(contents_of(folder.path() / "a.png"), image);
}

TEST_F(InputFiles, EveryCommandTakesAFolderOfImages) {
    fs::create_directory(folder.path() / "far away");
    for (const char* name : {"a.png", "b.png"})
        fs::rename(folder.path() / name, folder.path() / "far away" / name);
    EXPECT_THAT(motes("check pixi.json").err, testing::HasSubstr("cannot use the texture"));
    for (const std::string command : {"check", "simulate", "render --size 8x8 -o r.png",
                                      "bake -q --size 8x8 -o s.png", "import -o own.json"}) {
        (void)output_of(command + " --images 'far away' pixi.json");
    }
    expect_no_harm("play --images 'far away' pixi.json --screenshot 'far away/a.png'");
    expect_no_harm("edit --images 'far away' pixi.json --control-map 'far away/a.png'");
    expect_refusal("check pixi.json --images nowhere", 2, "nowhere");
}

} // namespace
} // namespace motes::test
