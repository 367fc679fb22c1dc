#include "cli/program.hpp"

#include <motes/effect_file.hpp>
#include <motes/presets.hpp>
#include <motes/version.hpp>
#include <motes/world.hpp>

#include <algorithm>

namespace motes::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

using CommandLine = Program;
using CheckCommand = Program;
using NewCommand = Program;

constexpr std::array commands{"play", "render", "bake",   "simulate", "check",
                              "list", "new",    "schema", "info",     "shaders"};

TEST_F(CommandLine, EachCommandHasHelpAndEachFlagIsInTheDocs) {
    const std::string overview = output_of("--help");
    const std::string docs = contents_of(MOTES_SOURCE_DIR "/docs/reference/commands.md");
    for (const std::string command : commands) {
        EXPECT_THAT(overview, HasSubstr("\n  " + command + " "));
        const std::string help = output_of(command + " --help");
        EXPECT_THAT(help, HasSubstr("Usage: motes " + command));
        for (const std::string& line : split(help)) {
            if (!line.starts_with("  -")) continue;
            const std::size_t start = line.find("--");
            const std::string flag = line.substr(start, line.find(' ', start) - start);
            EXPECT_NE(docs.find(flag), std::string::npos) << command << " " << flag;
        }
    }
}

TEST_F(CommandLine, AWrongCallExitsWith2AndSaysWhy) {
    expect_refusal("", 2, "a command is required");
    expect_refusal("simulat fire", 2, "unknown command 'simulat'");
    expect_refusal("list --long", 2, "--long");
    expect_refusal("list info", 2, "info");
    expect_refusal("simulate", 2, "see 'motes simulate --help'");
    expect_refusal("check", 2, "FILE");
    expect_refusal("new fire", 2, "--output");
    expect_refusal("render fire -o a.png --size 0x10", 2, "--size");
    expect_refusal("render fire -o a.png --size 100", 2, "such as 640x480");
    expect_refusal("render fire -o a.png --background reddish", 2, "'reddish'");
}

TEST_F(CommandLine, AFileMayHaveTheNameOfACommand) {
    write_effect("list", "{}");
    EXPECT_EQ(output_of("check fire list"), "fire: ok\nlist: ok\n");
}

TEST_F(CommandLine, OutputThatIsLostIsAFailure) {
    for (const std::string call : {"list", "schema", "--help", "check fire", "simulate fire",
                                   "simulate fire --dump particles"})
        expect_refusal(call + " >/dev/full", 1, "cannot write to standard output: No space");
}

TEST_F(CommandLine, ControlCharactersDoNotReachTheTerminal) {
    expect_refusal(shell_word("\x1b[2J\xc2\x9b"), 2, R"('\x1b[2J\x9b')");
    write_effect("\x1b[2J.json", "{}");
    EXPECT_EQ(output_of("check ./*.json"), "./\\x1b[2J.json: ok\n");
}

TEST_F(CommandLine, AFileHidesAPresetOfItsNameAndAFolderDoesNot) {
    write_effect("fire", R"({"name": "mine"})");
    std::filesystem::create_directory(folder.path() / "snow");
    EXPECT_THAT(output_of("simulate fire"), HasSubstr(R"("name":"mine")"));
    EXPECT_EQ(output_of("check snow"), "snow: ok\n");
}

TEST_F(CommandLine, AnUnknownEffectIsAFailure) {
    expect_refusal("simulate fier", 1, "'fire'");
    expect_refusal("simulate absent.json", 1, "absent.json: ");
}

TEST_F(CommandLine, ListDescribesEachPreset) {
    const std::vector<std::string> lines = split(output_of("list"));
    ASSERT_EQ(lines.size(), presets().size());
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::string name(presets()[i].name);
        EXPECT_THAT(lines[i], StartsWith(name + " "));
        EXPECT_THAT(lines[i], testing::EndsWith(" " + load_preset(name)->source().description));
    }
}

TEST_F(CommandLine, SchemaPrintsTheSchemaOrTheReference) {
    EXPECT_EQ(output_of("schema"), effect_schema());
    EXPECT_EQ(output_of("schema --markdown"), effect_reference());
}

TEST_F(CommandLine, InfoGivesTheVersionTheTargetsAndTheDriver) {
    const Outcome info = motes("info");
    EXPECT_EQ(info.status, 0);
    EXPECT_THAT(info.out, StartsWith(output_of("--version")));
    EXPECT_THAT(info.out, HasSubstr(version()));
    for (const std::string_view target : simd_targets()) EXPECT_THAT(info.out, HasSubstr(target));
    EXPECT_THAT(info.out, testing::ContainsRegex("OpenGL: [34]\\.[0-9]"));
}

TEST_F(CommandLine, InfoWorksWithNoDriver) {
    const Outcome info = run_shell(folder.path(), "__EGL_VENDOR_LIBRARY_FILENAMES=absent.json " +
                                                      shell_word(MOTES_PROGRAM) + " info");
    EXPECT_EQ(info.status, 0);
    EXPECT_THAT(info.out, HasSubstr("scalar\nOpenGL: none ("));
}

TEST_F(CheckCommand, ReportsEachFileAndCarriesOn) {
    write_effect("typo.json", "\n  {\"start\": {\"sped\": 1}}");
    write_effect("good.json", "{}");
    write_effect("texture.json", "\n\n{\"draw\": {\"texture\": \"absent.png\"}}");
    const Outcome outcome = motes("check typo.json good.json texture.json");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "good.json: ok\n");
    EXPECT_THAT(
        split(outcome.err),
        ElementsAre(testing::AllOf(StartsWith("typo.json:2:14: "), HasSubstr("'speed'")),
                    testing::AllOf(StartsWith("texture.json:3:"), HasSubstr("absent.png"))));
}

TEST_F(CheckCommand, WarnsOfAnEmitterThatWillGrowWithoutBound) {
    write_effect("chain.json", R"({"name": "a", "emit": {"rate": 400},
"on": [{"event": "death", "spawn": "a", "count": 30}]})");
    const Outcome outcome = motes("check chain.json");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err,
                StartsWith("chain.json:2:8: warning: the emitter 'a' will grow without bound"));
}

TEST_F(CheckCommand, ReadsAPipe) {
    write_effect("good.json", "{}");
    const Outcome outcome = run_shell(
        folder.path(), "cat good.json | " + shell_word(MOTES_PROGRAM) + " check /dev/stdin");
    EXPECT_EQ(outcome.out, "/dev/stdin: ok\n") << outcome.err;
}

TEST_F(NewCommand, CopiesThePresetWithItsComments) {
    EXPECT_EQ(output_of("new fire -o torch.json"), "");
    EXPECT_EQ(contents_of(folder.path() / "torch.json"),
              contents_of(MOTES_SOURCE_DIR "/effects/fire.json"));
    EXPECT_EQ(output_of("simulate torch.json"), output_of("simulate fire"));
}

TEST_F(NewCommand, ReplacesAFileOnlyWhenForced) {
    const std::filesystem::path file = folder.write("mine.json", "my work");
    expect_refusal("new fire -o mine.json", 1, "--force");
    expect_refusal("new fier -o mine.json --force", 1, "'fire'");
    EXPECT_EQ(contents_of(file), "my work");
    EXPECT_EQ(output_of("new fire -o mine.json --force"), "");
    EXPECT_THAT(contents_of(file), HasSubstr("emitters"));
}

TEST_F(NewCommand, NamesAFileThatCannotBeWritten) {
    expect_refusal("new fire -o absent/mine.json", 1, "absent/mine.json: ");
}

} // namespace
} // namespace motes::test
