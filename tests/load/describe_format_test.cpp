// g++ 12 gives a false warning in the standard library, where valijson replaces part of a string.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wrestrict"
#endif

// valijson takes whole numbers from picojson.
#define PICOJSON_USE_INT64

#include "core/effect/tree.hpp"
#include "load/samples.hpp"

#include <motes/effect_file.hpp>

#include <gtest/gtest.h>
#include <valijson/adapters/picojson_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

namespace motes {
namespace {

/// picojson takes no comments or trailing commas, so an effect file comes by way of our own tree.
picojson::value to_picojson(const detail::Node& node) {
    using Type = detail::Node::Type;
    picojson::array list;
    picojson::object object;
    for (const detail::Node& child : node.children) {
        (node.type == Type::list ? list.emplace_back() : object[child.key]) = to_picojson(child);
    }
    if (node.type == Type::list) return picojson::value(list);
    if (node.type == Type::object) return picojson::value(object);
    if (node.type == Type::string) return picojson::value(node.text);
    picojson::value scalar;
    EXPECT_EQ(picojson::parse(scalar, node.text), "");
    return scalar;
}

class Schema : public testing::Test {
protected:
    using Adapter = valijson::adapters::PicoJsonAdapter;

    Schema() {
        picojson::value document;
        EXPECT_EQ(picojson::parse(document, effect_schema()), "");
        valijson::SchemaParser().populateSchema(Adapter(document), schema_);
    }

    [[nodiscard]] bool accepts(const std::string& text) const {
        const picojson::value document = to_picojson(*detail::parse_tree(text));
        return valijson::Validator().validate(schema_, Adapter(document), nullptr);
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
    EXPECT_EQ(*page, effect_reference()) << "Run: scripts/run schema --markdown > docs/format.md";
}

TEST(Reference, ExampleIsAValidEffect) {
    const std::string page = effect_reference();
    const std::size_t begin = page.find('\n', page.find("```"));
    const auto effect = read_effect(page.substr(begin, page.find("```", begin) - begin));
    EXPECT_TRUE(effect) << effect.error().text();
}

} // namespace
} // namespace motes
