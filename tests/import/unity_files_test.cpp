#include "import/unity_test_base.hpp"
#include "support/tar.hpp"

namespace motes::test::unity {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using UnityFiles = UnityTest;

std::string change(char prefab, std::int64_t target, const std::string& path,
                   const std::string& value, const std::string& reference = local(0)) {
    return "{target: " + asset(prefab, target) + ", propertyPath: '" + path + "', value: '" +
           value + "', objectReference: " + reference + "}, ";
}

std::string instance_of(char prefab, std::int64_t id, const std::string& changes = "",
                        const std::string& more = "") {
    return object(1001, id,
                  "m_SourcePrefab: " + asset(prefab, 100100000) +
                      ", m_Modification: {m_Modifications: [" + changes + "], " + more + "}");
}

std::string packed(char digit, const std::string& path, const std::string& content) {
    return tar_entry(guid(digit) + "/asset", content, content.size()) +
           tar_entry("./" + guid(digit) + "/pathname", path + "\n00", path.size() + 3);
}

TEST_F(UnityFiles, OverridesReachThroughNestedPrefabs) {
    add_asset('a', "Inner.prefab", heading + System{}.text());
    add_asset('b', "Middle.prefab",
              heading +
                  instance_of('a', 0x100, change('a', 12, "InitialModule.startSize.scalar", "3")));
    // In the middle prefab, an inner object's id is its own XOR the instance's.
    const std::string changes =
        change('b', 0x100 ^ 12, "EmissionModule.m_Bursts.Array.data[1].time", "0.5") +
        change('b', 0x100 ^ 12, "EmissionModule.m_Bursts.Array.size", "2") +
        change('b', 0x100 ^ 11, "m_LocalPosition.z", "2") +
        change('b', 0x100 ^ 10, "m_Name", "Left") +
        change('b', 0x100 ^ 13, "m_Materials.Array.data[0]", "", builtin(10754));
    const CompiledEffect both =
        effect(object(4, 1, facing_x) +
               instance_of('b', 0x2000, changes, "m_TransformParent: {fileID: 1}") +
               instance_of('b', 0x4000, "", "m_TransformParent: {fileID: 1}"));
    const std::vector<Particle> left = particles_at(both, 1);
    ASSERT_EQ(left.size(), 2);
    EXPECT_THAT(left[1].position, is_near({2, 0, 0}));
    EXPECT_FLOAT_EQ(left[1].size, 3);
    const std::vector<Emitter>& emitters = both.source().emitters;
    EXPECT_EQ(emitters.at(0).name, "Left");
    EXPECT_EQ(emitters.at(0).draw.texture, "builtin:white");
    EXPECT_EQ(emitters.at(1).emit.bursts.size(), 1);
    EXPECT_EQ(emitters.at(1).draw.texture, "builtin:soft");
}

TEST_F(UnityFiles, PlaceholdersStandForNestedObjectsAndRemovedOnesAreGone) {
    add_asset('a', "Inner.prefab",
              heading + System{}.text() +
                  System{.transform = "m_Father: {fileID: 11}", .id = 20}.text());
    const System parent{.modules = on("Sub", "subEmitters: [{emitter: {fileID: 77}, type: 2}]"),
                        .id = 50,
                        .game_object = "m_Name: Rocket"};
    const Effect rocket =
        effect(parent.text() +
               "--- !u!198 &77 stripped\nParticleSystem: {m_CorrespondingSourceObject: " +
               asset('a', 12) + ", m_PrefabInstance: {fileID: 256}}\n" +
               instance_of('a', 256, "",
                           "m_TransformParent: {fileID: 51}, m_RemovedGameObjects: [" +
                               asset('a', 20) + "]"))
            .source();
    ASSERT_EQ(rocket.emitters.size(), 2);
    EXPECT_EQ(rocket.emitters[0].on.at(0).spawn, "Sparks");
}

TEST_F(UnityFiles, AVariantIsAnEffectAndAPrefabWithNoParticlesIsNone) {
    add_asset('a', "Inner.prefab", heading + System{}.text());
    EXPECT_TRUE(is_foreign_effect(write("Variant.prefab", heading + instance_of('a', 256))));
    EXPECT_FALSE(is_foreign_effect(write("Crate.prefab", heading + object(1, 1, "m_Name: Crate"))));
    EXPECT_THAT(error_of(heading + object(1, 1, "m_Name: Crate")),
                HasSubstr("has no ParticleSystem"));
    EXPECT_THAT(warnings(System{}.text() + instance_of('c', 256)),
                HasSubstr("a nested prefab is left out"));
}

TEST_F(UnityFiles, AnySystemsLineEndsAndAByteOrderMarkReadTheSame) {
    const std::string plain = heading + System{.initial = "startSpeed: 3"}.text();
    for (const std::string end : {"\r\n", "\r"}) {
        std::string text = "\xEF\xBB\xBF";
        for (const char c : plain) text += c == '\n' ? end : std::string(1, c);
        EXPECT_EQ(import_bytes(text).effect.source(), import_bytes(plain).effect.source());
    }
}

TEST_F(UnityFiles, DamageIsNamedWithItsPlace) {
    EXPECT_THAT(error_of(heading + System{.modules = "lengthInSec: fast"}.text()),
                HasSubstr("effect.prefab:8:10: 'lengthInSec' is 'fast'"));
    EXPECT_THAT(error_of(heading + "--- !u!198 &1\nParticleSystem:\n  a: {b\n  c: [\n"),
                HasSubstr("effect.prefab:6:"));
    EXPECT_THAT(error_of(heading + System{}.text() + "<<<<<<< HEAD\n"),
                HasSubstr(":11:1: the file has a merge conflict"));
}

TEST_F(UnityFiles, BinaryFilesAndVfxGraphsSayWhatTheyAre) {
    const std::string old =
        "\0\0\0\0\0\0\0\0\0\0\0\x11\0\0\0\0\0\0\0\0"s + "5.6.3f1" + std::string(64, '\0');
    const std::string recent = "\0\0\0\0\0\0\0\0\0\0\0\x16"s + std::string(36, '\0') +
                               "2021.3.6f1" + std::string(64, '\0');
    for (const std::string& binary : {old, recent})
        EXPECT_THAT(error_of(binary), HasSubstr("Asset Serialization to Force Text"));
    EXPECT_THAT(error_of(heading + "--- !u!2058629511 &1\nVisualEffectResource:\n  m_Name: a\n"),
                HasSubstr("this is a VFX Graph"));
    EXPECT_THAT(error_of(heading + "--- !u!2083052967 &1\nVisualEffect:\n  m_Enabled: 1\n"),
                HasSubstr("plays a VFX Graph"));
}

TEST_F(UnityFiles, BombsAndCirclesAreRefused) {
    EXPECT_THAT(error_of(heading + object(198, 1, "a: &a [1, 1], b: [*a, *a]")),
                HasSubstr("YAML alias"));
    EXPECT_THAT(error_of(heading + object(198, 1, "a: " + std::string(100000, '['))),
                HasSubstr("nests deeper"));
    EXPECT_THAT(error_of(heading + System{.transform = "m_Father: {fileID: 11}"}.text()),
                HasSubstr("its own ancestor"));
    add_asset('a', "a.prefab", heading + System{}.text());
    EXPECT_THAT(
        error_of(heading + instance_of('a', 256, change('a', 12, "b.Array.size", "2000000000"))),
        HasSubstr("more than the limit"));
    add_asset('b', "b.prefab", heading + System{}.text() + instance_of('b', 256));
    EXPECT_THAT(error_of(heading + instance_of('b', 256)), HasSubstr("inside itself"));
    // Each holds the next a hundred times.
    add_asset('1', "1.prefab", heading + System{}.text());
    std::string many;
    for (char level = '2'; level <= '7'; ++level) {
        many = heading;
        for (std::int64_t i = 1; i <= 100; ++i)
            many += instance_of(static_cast<char>(level - 1), i << (8 * (level - '1')));
        add_asset(level, level + ".prefab"s, many);
    }
    EXPECT_THAT(error_of(many), HasSubstr("more than the limit"));
}

TEST_F(UnityFiles, APackageIsAProject) {
    const std::string material =
        heading +
        object(
            21, 2100000,
            "m_Shader: " + builtin(10720) +
                ", m_SavedProperties: {m_TexEnvs: [{first: {name: _MainTex}, second: {m_Texture: " +
                asset('c', 2800000) + "}}]}");
    const std::filesystem::path package = write(
        "pack.unitypackage",
        gzipped_tar(
            packed('a', "Assets/Fx/Fire.prefab",
                   heading +
                       System{.renderer = "m_Materials: [" + asset('b', 2100000) + "]"}.text()) +
            packed('b', "Assets/Fire.mat", material) +
            packed('c', "Assets/Fire.png", plain_png(2, 2, green))));
    for (const std::filesystem::path& path : {package, package / "Assets/Fx/Fire.prefab"}) {
        const Result<Imported> imported = import_effect(path);
        ASSERT_TRUE(imported) << imported.error().text();
        EXPECT_EQ(sprites_at(imported->effect, 1).at(0).texel, green);
    }
}

TEST_F(UnityFiles, APackageCannotLeadOutOrExpandWithoutEnd) {
    file_name = "pack.unitypackage";
    for (const char* path :
         {"../Fire.prefab", "/tmp/Fire.prefab", "Assets/../../Fire.prefab", "C:\\Fire.prefab"})
        EXPECT_THAT(error_of(gzipped_tar(packed('a', path, heading + System{}.text()))),
                    HasSubstr("does not lead to a file inside"));
    EXPECT_THAT(error_of(gzipped_tar(tar_entry(guid('a') + "/asset", "", 4'000'000'000))),
                HasSubstr("expands to more than"));
    const std::string whole =
        gzipped_tar(packed('a', "Assets/Fire.prefab", heading + System{}.text()));
    EXPECT_THAT(error_of(gzipped_tar(whole)), HasSubstr("more than once"));
    EXPECT_THAT(error_of(whole.substr(0, whole.size() / 2)), HasSubstr("damaged"));
}

TEST_F(UnityFiles, AHostsReaderNeedsNoDisk) {
    const std::map<std::string, std::string> files{
        {"Assets/Fx/Variant.prefab", heading + instance_of('a', 256)},
        {"Assets/Base.prefab", heading + System{}.text()},
        {"Assets/Base.prefab.meta", "guid: " + guid('a')}};
    for (const auto& entry : files) options.files.push_back(entry.first);
    options.reader = [&](std::string_view path) -> Result<std::string> {
        const auto found = files.find(std::string(path));
        return found != files.end() ? Result<std::string>(found->second) : Error{"no such file"};
    };
    const Result<Imported> imported = import_effect("Assets/Fx/Variant.prefab", options);
    ASSERT_TRUE(imported) << imported.error().text();
    EXPECT_EQ(particles_at(imported->effect, 1).size(), 1);
}

TEST_F(UnityFiles, ACompressedFileOfAnotherKindIsNoEffect) {
    const std::string other = gzipped_tar("BLENDER-v279");
    EXPECT_FALSE(is_foreign_effect(write("rock.blend", other)));
    EXPECT_FALSE(is_foreign_effect(write("notes.tar.gz", gzipped_tar(tar_entry("notes", "a", 1)))));
    EXPECT_TRUE(is_foreign_effect(write("damaged.UnityPackage", other)));
    EXPECT_TRUE(is_foreign_effect(write(
        "download", gzipped_tar(packed('a', "Assets/Fire.prefab", heading + System{}.text())))));
}

} // namespace
} // namespace motes::test::unity
