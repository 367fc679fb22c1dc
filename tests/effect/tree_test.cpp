#include "core/effect/place.hpp"
#include "core/effect/tree.hpp"

#include <motes/limits.hpp>

#include <gmock/gmock.h>

namespace motes::detail {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string error_of(std::string_view text) {
    const Result<Node> tree = parse_tree(text);
    return tree ? "no error" : tree.error().text();
}

TEST(Tree, KeepsThePlaceOfEachKeyAndValue) {
    const std::string_view text =
        "\xef\xbb\xbf// \"no\": [\r{ /* { **/ \"a\\n\" /*:*/ : [ -1.5e3, true,"
        "\"\\u00e9\" , /* ] */ ] ,\n \"b\":{\"c\":null,},\"d\":[]} // end";
    const Result<Node> root = parse_tree(text);
    ASSERT_TRUE(root) << root.error().text();
    EXPECT_EQ(root->place.begin, text.find('{'));
    EXPECT_EQ(root->place.end, text.rfind('}') + 1);

    const Node& list = *root->find("a\n");
    EXPECT_EQ(list.key_place.of(text), "\"a\\n\"");
    EXPECT_EQ(list.place.of(text), "[ -1.5e3, true,\"\\u00e9\" , /* ] */ ]");
    ASSERT_EQ(list.children.size(), 3U);
    EXPECT_EQ(list.children[0].place.of(text), "-1.5e3");
    EXPECT_EQ(list.children[1].place.of(text), "true");
    EXPECT_EQ(list.children[2].place.of(text), "\"\\u00e9\"");
    EXPECT_EQ(list.children[2].text, "é");
    EXPECT_EQ(root->find("b")->place.of(text), "{\"c\":null,}");
    EXPECT_EQ(root->find("d")->place.of(text), "[]");
}

TEST(Tree, SyntaxErrorHasItsPlaceAndCause) {
    const std::pair<std::string_view, const char*> cases[] = {
        {"{\"a\": 1\n \"b\": 2}", "2:2: expected ',' or '}', found '\"b\"'"},
        {"[1 2]", "1:4: expected ',' or ']'"},
        {"{a: 1}", "1:2: expected a field's name in double quotes, found 'a'"},
        {"{\"a\" = 1}", "1:6: expected ':'"},
        {"[.5]", "1:2: expected a value"},
        {"[1,,2]", "1:4: expected a value"},
        {"[tru]", "1:2: expected a value"},
        {"[NaN]", "1:2: expected a value"},
        {"[1.]", "1:4: expected a digit after the point"},
        {"[1e999]", "1:2: the number is too large"},
        {"[\"C:\\art\"]", "1:5: this '\\' starts no valid escape"},
        {"[\"a\tb\"]", "1:4: a string cannot hold a tab"},
        {"[1, \"open\n]", "1:5: the string has no closing"},
        {"[1 / 2]", "1:4: a comment starts with"},
        {"{} x", "1:4: expected the file to end"},
        {"{} /* x", "1:8: the file ends inside a comment"},
        {"{\n\"a\": [1,", "2:9: the file ends too soon: the '[' on line 2 is not closed"},
        {"", "1:1: the file ends before it has an effect"},
        {"[\"caf\xe9\"]", "1:6: the byte '\\xe9' is not valid UTF-8"},
        {"[] // \xed\xa0\x80", "1:7: the byte '\\xed' is not valid UTF-8"},
        {"\xff\xfe[", "1:1: the file is UTF-16"},
        {{"{}\0x", 4}, "1:3: the file holds a zero byte"},
        {"{\"b\": 1,\n\"a\": 2,\n\"\\u0062\": 3, \"a\": 4}",
         "3:1: the field 'b' is repeated; it is first given on line 1"},
    };
    for (const auto& [text, error] : cases) EXPECT_THAT(error_of(text), StartsWith(error)) << text;
}

TEST(Tree, ColumnsCountCharactersAndEveryLineEndCountsOnce) {
    EXPECT_THAT(error_of("\xef\xbb\xbf[\"é火🔥\", ?]"), StartsWith("1:9: "));
    EXPECT_THAT(error_of("[\n1,\r\n2,\r\t?]"), StartsWith("4:2: "));
}

TEST(Tree, NestingIsLimited) {
    const std::size_t most = limits::nesting;
    EXPECT_TRUE(parse_tree(std::string(most, '[') + std::string(most, ']')));
    EXPECT_EQ(error_of(std::string(1000000, '[')),
              "1:65: lists and objects nest deeper than the limit of 64");
}

TEST(Tree, SizeAndCountOfValuesAreLimited) {
    EXPECT_THAT(error_of(std::string(limits::file_bytes + 1, ' ')), HasSubstr("limit of 32 MiB"));
    std::string text = "[";
    for (std::size_t i = 1; i < limits::file_values; ++i) text += "0,";
    EXPECT_TRUE(parse_tree(text + "]"));
    EXPECT_THAT(error_of(text + "0]"), HasSubstr("limit of 262144 values"));
}

TEST(Place, FollowsAPathAsFarAsTheFileGoes) {
    const std::string_view text = R"({"a": [0, {"b": 1, "b.c": 2, "": 3}]})";
    const Node root = *parse_tree(text);
    const auto column = [&](const Fault& fault) { return place_fault(fault, root, text).column; };
    EXPECT_EQ(column({.field = "a[1].b"}), 17U);
    EXPECT_EQ(column({.field = "a[1].b", .in_name = true}), 12U);
    EXPECT_EQ(column({.field = "a[1].b.c"}), 27U);
    EXPECT_EQ(column({.field = "a[1].", .in_name = true}), 30U);
    EXPECT_EQ(column({.field = "a[1].missing.min"}), 11U);
    EXPECT_EQ(column({.field = "a[2]"}), 7U);
    EXPECT_EQ(column({}), 1U);
}

TEST(Place, FindsAByteOfAnExpressionThroughEscapes) {
    const std::string_view text = R"(["a\n\u0062\u00e9\ud83d\udd25 ?"])";
    const Node root = *parse_tree(text);
    const auto column = [&](std::size_t offset) {
        return place_fault({.field = "[0]", .offset = offset}, root, text).column;
    };
    EXPECT_EQ(column(root.children[0].text.find('?')), text.find('?') + 1);
    EXPECT_EQ(column(1000), text.rfind('"') + 1);
}

} // namespace
} // namespace motes::detail
