#include "cli/program.hpp"

#include <motes/effect_file.hpp>
#include <motes/world.hpp>

#include <rapidjson/reader.h>

#include <map>

namespace motes::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using Row = std::map<std::string, std::string>;

/// Collects the values of a summary as text, with those of the first emitter under "0.name" etc.
struct SummaryReader : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, SummaryReader> {
    // NOLINTBEGIN(readability-identifier-naming): RapidJSON's names.
    bool StartObject() {
        if (!row.empty()) prefix = std::to_string(emitters++) + '.';
        return true;
    }
    bool Key(const char* text, unsigned size, bool /*copy*/) {
        key = prefix + std::string(text, size);
        return true;
    }
    bool String(const char* text, unsigned size, bool /*copy*/) {
        return row.emplace(key, std::string(text, size)).second;
    }
    // NOLINTEND(readability-identifier-naming)

    Row row;
    std::string prefix;
    std::string key;
    int emitters = 0;
};

class Simulate : public Program {
protected:
    /// The one line that a call prints.
    [[nodiscard]] Row summary(const std::string& arguments) const {
        const std::string line = output_of("simulate " + arguments);
        rapidjson::StringStream stream(line.c_str());
        SummaryReader handler;
        constexpr unsigned flags = rapidjson::kParseNumbersAsStringsFlag;
        EXPECT_TRUE(rapidjson::Reader().Parse<flags>(stream, handler)) << line;
        return handler.row;
    }

    [[nodiscard]] std::string hash(const std::string& arguments) const {
        return summary(arguments).at("hash");
    }

    [[nodiscard]] std::vector<Row> particles(const std::string& arguments) const {
        const auto lines = split(output_of("simulate --dump particles " + arguments));
        EXPECT_EQ(lines.at(0),
                  "time,instance,emitter,id,age,life,x,y,z,vx,vy,vz,size,rotation,r,g,b,a");
        const std::vector<std::string> names = split(lines.at(0), ',');
        std::vector<Row> rows(lines.size() - 1);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const std::vector<std::string> fields = split(lines[i + 1], ',');
            for (std::size_t k = 0; k < fields.size(); ++k) rows[i][names.at(k)] = fields[k];
        }
        return rows;
    }

    static float number(const Row& row, const char* name) { return std::stof(row.at(name)); }
};

TEST_F(Simulate, SummaryCountsEachEmitterOverAllInstances) {
    write_effect("a.json", R"({"name": "steady", "emit": {"rate": 100}, "start": {"life": 5}},
                              {"capacity": 30, "emit": {"bursts": [{"count": 100}]},
                               "start": {"life": 0.5}})");
    const auto line = summary("a.json --instances 3");
    EXPECT_EQ(line.at("time"), "1");
    EXPECT_EQ(line.at("backend"), "cpu");
    EXPECT_EQ(line.at("live"), "300");
    EXPECT_EQ(line.at("spawned"), "390");
    EXPECT_EQ(line.at("dropped"), "210");
    EXPECT_EQ(line.at("0.name"), "steady");
    EXPECT_EQ(line.at("0.live"), "300");
    EXPECT_EQ(line.at("1.name"), "1");
    EXPECT_EQ(line.at("1.live"), "0");
    EXPECT_EQ(line.at("1.spawned"), "90");
}

TEST_F(Simulate, CountsOutliveAOneShotEffect) {
    write_effect("a.json", R"({"emit": {"bursts": [{"count": 7}]}})");
    const auto line = summary("a.json --time 5");
    EXPECT_EQ(line.at("live"), "0");
    EXPECT_EQ(line.at("0.spawned"), "7");
}

TEST_F(Simulate, TimesAreReportedInOrderAndOnceEach) {
    const auto at = [this](const char* time) {
        return split(output_of(std::string("simulate fountain --time ") + time)).at(0);
    };
    EXPECT_THAT(split(output_of("simulate fountain --time 1,0.508,0,1")),
                ElementsAre(at("0"), at("0.508"), at("1")));
    EXPECT_EQ(summary("fountain --time 0.508").at("steps"), "30");
}

TEST_F(Simulate, FrameRateAndTargetLeaveTheHashAlone) {
    const std::string expected = hash("fire --time 2");
    for (const std::string fps : {"0.3", "2", "15", "59.94", "144", "1000"})
        EXPECT_EQ(hash("fire --time 2 --fps " + fps), expected) << fps;
    for (const std::string_view target : simd_targets()) {
        const auto line = summary("fire --time 2 --simd " + std::string(target));
        EXPECT_EQ(line.at("simd"), target);
        EXPECT_EQ(line.at("hash"), expected) << target;
    }
    EXPECT_NE(hash("fire --time 2 --seed 2"), expected);
}

TEST_F(Simulate, AVeryLongFrameLosesNoTime) {
    write_effect("a.json", R"({"emit": {"rate": 2}})");
    EXPECT_EQ(summary("a.json --time 200 --fps 0.001").at("spawned"), "400");
}

TEST_F(Simulate, TheSummaryListsTheEmittersOfANestedEffect) {
    write_effect("inner.json", R"({"name": "a", "emit": {"bursts": [{"count": 3}]}},
                                  {"name": "b", "emit": {"bursts": [{"count": 5}]}})");
    write_effect("outer.json", R"({"name": "in", "effect": "inner.json"})");
    const Row row = summary("outer.json --time 0.5");
    EXPECT_THAT(
        (std::array{row.at("0.name"), row.at("0.live"), row.at("1.name"), row.at("1.live")}),
        ElementsAre("in/a", "3", "in/b", "5"));
}

TEST_F(Simulate, DumpReadsBackAsTheLibrarysParticlesWithASeedForEachInstance) {
    write_effect("a.json", R"({"name": "e", "emit": {"rate": 20}, "shape": {"type": "sphere"},
        "start": {"life": {"min": 2, "max": 3}, "spread": 90, "speed": 3, "spin": 50,
                  "size": {"min": 1e-9, "max": 1e-8}, "color": [0.1, 0.2, 0.3, 0.4]}})");
    World world;
    const Instance second = world.play(*load_effect(folder.path() / "a.json"), {.seed = 8});
    for (int i = 0; i < 60; ++i) world.step();
    const std::vector<Particle> expected = world.particles(second, 0);

    std::vector<Particle> dumped;
    for (const Row& row : particles("a.json --seed 7 --instances 2")) {
        EXPECT_EQ(row.at("time") + row.at("emitter"), "1e");
        if (row.at("instance") != "1") continue;
        const auto get = [&row](const char* name) { return number(row, name); };
        dumped.push_back({.id = std::stoull(row.at("id")),
                          .age = get("age"),
                          .life = get("life"),
                          .position = {get("x"), get("y"), get("z")},
                          .velocity = {get("vx"), get("vy"), get("vz")},
                          .size = get("size"),
                          .rotation = get("rotation"),
                          .color = {get("r"), get("g"), get("b"), get("a")}});
    }
    EXPECT_EQ(dumped.size(), 20U);
    EXPECT_EQ(dumped, expected);
}

TEST_F(Simulate, MovingInstancesLeaveEachParticleWhereItWasBorn) {
    write_effect("a.json", R"({"emit": {"rate": 50}, "start": {"life": 9}})");
    for (const std::string fps : {"0.5", "15", "60", "144"}) {
        const std::vector<Row> rows = particles("a.json --move -10,0,2 --fps " + fps);
        EXPECT_EQ(rows.size(), 50U);
        for (const Row& row : rows) {
            const float born = (number(row, "id") + 1) / 50;
            EXPECT_NEAR(number(row, "x"), -10 * born, 1e-3) << fps;
            EXPECT_NEAR(number(row, "z"), 2 * born, 1e-3) << fps;
        }
    }
}

TEST_F(Simulate, SetTakesNumbersVectorsAndColours) {
    write_effect("a.json", R"({"emit": {"bursts": [{"count": "n"}]},
                               "start": {"life": 9, "position": "at", "color": "tint"}})",
                 R"("parameters": {"n": 1, "at": [0, 0, 0], "tint": "#fff"},)");
    const auto rows = particles("--set n=5 --set at=-1,2,3 --set tint=#0f0 --set n=2 a.json");
    ASSERT_EQ(rows.size(), 2U);
    EXPECT_EQ(rows[0].at("x") + rows[0].at("y") + rows[0].at("z"), "-123");
    EXPECT_EQ(rows[0].at("r") + rows[0].at("g"), "01");
    expect_refusal("simulate a.json --set tnt=1", 2, "'tint'");
    expect_refusal("simulate a.json --set n=1,2,3", 2, "--set");
}

TEST_F(Simulate, NamesStayText) {
    write_effect("a.json", R"({"name": "a,\"b\"\\é", "emit": {"rate": 1}})");
    EXPECT_EQ(summary("a.json").at("0.name"), "a,\"b\"\\é");
    EXPECT_THAT(output_of("simulate a.json --dump particles"), HasSubstr(R"(,"a,""b""\é",0,)"));
}

TEST_F(Simulate, EventsComeInOrderOfTimeAtAnyFrameRate) {
    write_effect("a.json",
                 R"({"name": "drop", "emit": {"rate": 60}, "report": {"birth": true, "death": true},
        "start": {"position": [2, 3, 0], "velocity": [0, -40, 0]},
        "update": [{"type": "collide", "response": "kill", "report": true}]})",
                 R"("colliders": [{"type": "plane", "id": 7}], )");
    const std::string csv = output_of("simulate a.json --dump events --time 0.1,0.05");
    const std::vector<std::string> lines = split(csv);
    ASSERT_EQ(lines.size(), 1U + 6 + 2);
    EXPECT_EQ(lines[0], "time,instance,emitter,event,particle,body,x,y,z,nx,ny,nz");
    EXPECT_THAT(lines[5], testing::EndsWith(",0,drop,birth,4,0,2,3,0,0,0,0"));
    EXPECT_THAT(lines[6], testing::EndsWith(",0,drop,hit,0,7,2,0,0,0,1,0"));
    EXPECT_NEAR(std::stod(lines[6]), 1 / 60.0 + 3 / 40.0, 1e-6);
    EXPECT_THAT(lines[7], HasSubstr(",0,drop,death,0,0,2,"));
    const std::string twice = "simulate a.json --dump events --instances 2 --fps ";
    EXPECT_EQ(output_of(twice + "7"), output_of(twice + "144"));
}

TEST_F(Simulate, ThreadsChangeNothing) {
    const Outcome outcome = motes("simulate fire --instances 200 --threads 4");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, output_of("simulate fire --instances 200 --threads 1"));
    EXPECT_EQ(outcome.err, "");
}

TEST_F(Simulate, AbsurdValuesAreWrongCalls) {
    for (const std::string flag : {"--time nan",
                                   "--time inf",
                                   "--time -1",
                                   "--time 1e30",
                                   "--time 1,,2",
                                   "--time 1s",
                                   "--time ''",
                                   "--fps 0",
                                   "--fps nan",
                                   "--fps 1e12",
                                   "--seed -1",
                                   "--seed 1.5",
                                   "--seed 18446744073709551616",
                                   "--instances 0",
                                   "--instances 1000000000",
                                   "--move 1",
                                   "--move 1,nan,0",
                                   "--move 1e39,0,0",
                                   "--threads 0",
                                   "--simd mmx",
                                   "--backend tpu",
                                   "--dump all",
                                   "--set heat",
                                   "--set heat=inf",
                                   "--set =1"})
        expect_refusal("simulate fire " + flag, 2, flag.substr(0, flag.find(' ')) + ": expected");
}

} // namespace
} // namespace motes::test
