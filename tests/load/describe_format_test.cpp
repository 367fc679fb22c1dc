#include "load/samples.hpp"

#include <motes/effect_file.hpp>

#include <gtest/gtest.h>
#include <rapidjson/document.h>
#include <valijson/adapters/rapidjson_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

namespace motes {
namespace {

class Schema : public testing::Test {
protected:
    Schema() {
        rapidjson::Document document;
        EXPECT_FALSE(document.Parse(effect_schema().c_str()).HasParseError());
        valijson::SchemaParser().populateSchema(valijson::adapters::RapidJsonAdapter(document),
                                                schema_);
    }

    [[nodiscard]] bool accepts(const std::string& text) const {
        rapidjson::Document document;
        document.Parse<rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag>(
            text.c_str());
        EXPECT_FALSE(document.HasParseError()) << text;
        return valijson::Validator().validate(
            schema_, valijson::adapters::RapidJsonAdapter(document), nullptr);
    }

private:
    valijson::Schema schema_;
};

TEST_F(Schema, AcceptsEachSampleAndPreset) {
    for (const std::string& text : test::valid_files()) EXPECT_TRUE(accepts(text)) << text;
}

TEST_F(Schema, RefusesTypicalMistakesAsTheReaderDoes) {
    const auto expect_refused = [&](const std::string& text) {
        EXPECT_FALSE(accepts(text)) << text;
        EXPECT_FALSE(read_effect(text)) << text;
    };
    expect_refused(R"({"emitters": []})");
    expect_refused(R"({"motes": 1})");
    expect_refused(R"({"motes": 2, "emitters": []})");
    expect_refused(R"({"motes": 1, "emitters": [], "parameters": {"a": "time"}})");
    expect_refused(R"({"motes": 1, "emitters": [], "parameters": {"1a": 1}})");
    for (const std::string fields : {
             R"("capacity": 1.5)",
             R"("loop": "yes")",
             R"("space": "screen")",
             R"("prewarm": 301)",
             R"("emit": {"bursts": [{"every": 0}]})",
             R"("shape": "blob")",
             R"("shape": {"type": "disc", "size": 1})",
             R"("start": {"sped": 1})",
             R"("start": {"life": -1})",
             R"("start": {"life": [1, 2]})",
             R"("start": {"life": {"min": 1}})",
             R"("start": {"position": [1, 2, 3, 4]})",
             R"("update": [{"type": "kill"}])",
             R"("update": [{"rate": 1}])",
             R"("over_life": {"size": {"curve": [0, 1]}})",
             R"("over_life": {"size": {"curve": [[0, 1]], "ease": "bounce"}})",
             R"("draw": {"texture": "builtin:nothing"})",
             R"("draw": {"blend": {"source": "one"}})",
         }) {
        expect_refused(R"({"motes": 1, "emitters": [{)" + fields + "}]}");
    }
}

TEST(Reference, CommittedPageIsCurrent) {
    const auto page = read_file(MOTES_SOURCE_DIR "/docs/format.md");
    ASSERT_TRUE(page) << page.error().text();
    EXPECT_EQ(*page, effect_reference()) << "Run: motes schema --markdown > docs/format.md";
}

TEST(Reference, ExampleIsAValidEffect) {
    const std::string page = effect_reference();
    const std::size_t begin = page.find('\n', page.find("```"));
    const auto effect = read_effect(page.substr(begin, page.find("```", begin) - begin));
    EXPECT_TRUE(effect) << effect.error().text();
}

} // namespace
} // namespace motes
