#include "cli/program.hpp"

#include <motes/image.hpp>

#include <set>

namespace motes::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string legacy_config = R"({"lifetime": {"min": 1, "max": 2}, "frequency": 0.1,
    "speed": {"start": 100, "end": 20}, "startRotation": {"min": 0, "max": 360}})";

std::string pex_with_texture(const std::string& name) {
    return R"(<particleEmitterConfig><maxParticles value="9"/><particleLifeSpan value="1"/>
        <blendFuncSource value="1"/><blendFuncDestination value="1"/><texture name=")" +
           name + R"("/></particleEmitterConfig>)";
}

std::string png_of_width(std::uint32_t width) {
    return *encode_png({width, 1, std::vector<std::uint8_t>(std::size_t{4} * width, 255)});
}

class ImportCommand : public Program {
protected:
    [[nodiscard]] std::string text_of(const std::string& name) const {
        return contents_of(folder.path() / name);
    }

    [[nodiscard]] std::set<std::string> files() const {
        std::set<std::string> names;
        for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
            if (!entry.is_directory())
                names.insert(entry.path().lexically_relative(folder.path()).string());
        }
        return names;
    }
};

TEST_F(ImportCommand, ConvertsAProjectsEffectsAndCountsThemOff) {
    const std::string node = "[node name=\"Dust\" type=\"CPUParticles\"]\n";
    folder.write("game/project.godot", "");
    folder.write("game/fx/a.tscn", "[gd_scene format=2]\n[sub_resource type=\"PrismMesh\" id=1]\n" +
                                       node + "mesh = SubResource(1)\n");
    folder.write("game/fx/b.tscn", "[gd_scene format=2]\n" + node);
    folder.write("game/menu.tscn", "[gd_scene format=2]\n[node name=\"M\" type=\"Control\"]\n");
    const Outcome outcome = motes("import game -o out");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(split(outcome.out), ElementsAre(HasSubstr("[1/2] game/fx/a.tscn -> out/fx/a.json"),
                                                HasSubstr("[2/2] "), HasSubstr("imported 2 of 2")));
    EXPECT_THAT(files(), testing::IsSupersetOf({"out/fx/Dust.obj", "out/fx/a.json"}));
}

TEST_F(ImportCommand, WritesAnEffectThatPlaysTheSameAndReportsWhatIsLost) {
    folder.write("old.json", legacy_config);
    const Outcome outcome = motes("import old.json -o new.json");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "old.json -> new.json (pixi, 1 warning)\n");
    EXPECT_THAT(outcome.err,
                testing::StartsWith("old.json:1:1: warning: the config names no texture"));
    EXPECT_EQ(output_of("simulate new.json --dump particles"),
              motes("simulate old.json --dump particles").out);
}

TEST_F(ImportCommand, TakesAScaleAndATexture) {
    folder.write("old.json", legacy_config);
    folder.write("art/dot.png", png_of_width(10));
    EXPECT_THAT(output_of("import --texture art/dot.png old.json -o out/new.json --scale 0.5"),
                HasSubstr("0 warnings"));
    EXPECT_THAT(text_of("out/new.json"),
                testing::AllOf(HasSubstr(R"("size": 5)"), HasSubstr("[[0, 50], [1, 10]]"),
                               HasSubstr(R"("texture": "dot.png")")));
    EXPECT_EQ(text_of("out/dot.png"), png_of_width(10));
    expect_refusal("import old.json -o b.json --scale 0", 2, "--scale");
    expect_refusal("import out/new.json -o b.json --scale 2", 1, "a motes effect already");
}

TEST_F(ImportCommand, ConvertsAFolderAndCarriesOnPastABadFile) {
    folder.write("in/bad.pex", "<particleEmitterConfig><speed");
    folder.write("in/fire.json", legacy_config);
    folder.write("in/fire.pex", pex_with_texture("dot.png"));
    folder.write("in/dot.png", png_of_width(1));
    folder.write("in/deep/ice.txt", legacy_config);
    const Outcome outcome = motes("import in -o out");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("in/bad.pex:1:"));
    EXPECT_THAT(outcome.out, HasSubstr("imported 3 of 4 effects; passed over 1 other file\n"));
    fs::remove_all(folder.path() / "in");
    EXPECT_THAT(files(), ElementsAre("out/deep/ice.json", "out/dot.png", "out/fire-2.json",
                                     "out/fire.json"));
    EXPECT_EQ(output_of("check out/fire-2.json"), "out/fire-2.json: ok\n");
}

TEST_F(ImportCommand, TwoTexturesOfOneNameAreBothKept) {
    for (const auto& [name, width] : {std::pair<std::string, int>{"a", 1}, {"b", 2}}) {
        folder.write(fs::path(name) / (name + ".pex"), pex_with_texture("dot.png"));
        folder.write(name + "/dot.png", png_of_width(width));
    }
    EXPECT_THAT(output_of("import a/a.pex b/b.pex -o out"), HasSubstr("imported 2 of 2"));
    EXPECT_EQ(text_of("out/dot.png"), png_of_width(1));
    EXPECT_EQ(text_of("out/dot-2.png"), png_of_width(2));
    EXPECT_THAT(text_of("out/b.json"), HasSubstr("dot-2.png"));
    expect_refusal("import a/a.pex b/b.pex -o one.json", 2, "name a folder");
}

TEST_F(ImportCommand, ReplacesAFileOnlyByForceAndNeverItsInput) {
    folder.write("old.json", legacy_config);
    folder.write("new.json", "mine");
    expect_refusal("import old.json -o new.json", 1, "--force");
    EXPECT_EQ(text_of("new.json"), "mine");
    EXPECT_EQ(motes("import old.json -o new.json --force").status, 0);
    EXPECT_THAT(text_of("new.json"), HasSubstr("emitters"));
    expect_refusal("import old.json -o . --force", 1, "never replaced");
    EXPECT_EQ(text_of("old.json"), legacy_config);
}

TEST_F(ImportCommand, ATexturesNameCannotLeadOutOfTheOutputFolder) {
    folder.write("in/dot.sh", png_of_width(1));
    for (const std::string& name : {std::string("../dot.sh"), std::string("..\\..\\dot.sh"),
                                    (folder.path() / "dot.sh").string()}) {
        folder.write("in/a.pex", pex_with_texture(name));
        EXPECT_THAT(output_of("import in/a.pex -o far/out/a.json --force"),
                    HasSubstr("0 warnings"));
        EXPECT_THAT(files(),
                    ElementsAre("far/out/a.json", "far/out/dot.png", "in/a.pex", "in/dot.sh"));
    }
}

} // namespace
} // namespace motes::test
