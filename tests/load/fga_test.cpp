#include <motes/vector_field.hpp>

#include <gmock/gmock.h>

namespace motes {
namespace {

using testing::HasSubstr;

TEST(FgaFile, ReadsAlikeHoweverItWasSaved) {
    const VectorField expected{
        {2, 1, 1}, {{-1, -2, 0}, {1, 2, 0}}, {{0.5F, 0, -1.25F}, {100, 0, 3}}};
    const char* const from_windows =
        "\uFEFF2, 1, 1\r\n-1, -2, 0\r\n\r\n1, 2, 0\r\n.5, -0, -1.25\r\n1E+2, 1e-60, "
        "+3\r\n\x1a";
    for (const std::string_view text : {
             "2,1,1,\n-1,-2,0,\n1,2,0,\n0.5,0,-1.25,\n100,0,3,\n",
             "2,1,1,-1,-2,0,1,2,0,0.5,0,-1.25,100,0,3",
             from_windows,
             "2.000000,1.000000,1.000000,\r-1,-2,0,\r1,2,0,\r0.5,0,-1.25,\r100.,0,3,",
             "2;1;1;;\n-1;-2;0;;\n1;2;0;;\n;;;;\n0,5;0;-1,25;;\n100;0;3;;\n",
             "2\t1\t1\n-1\t-2\t0\n1\t2\t0\n0,5\t0\t-1.25\n100  0  3\n",
             "\"2\",\"1\",\"1\",\"\"\n-1,-2,0\n1,2,0\n\"0,5\",0,\"-1.25\"\n100,0,3\n",
             "#Wind\n2,1,1, // cells\n-1,-2,0, # least\n1,2,0,\n0.5,0,-1.25,\n100,0,3,\n",
             "2,\n1,\n1,\n-1,\n-2,\n0,\n1,\n2,\n0,\n0.5,\n0,\n-1.25,\n100,\n0,\n3,\n",
         }) {
        const Result<VectorField> field = read_vector_field(text);
        ASSERT_TRUE(field) << text << field.error().text();
        EXPECT_EQ(*field, expected) << text;
    }
}

TEST(FgaFile, IsRefusedWithThePlaceAndTheCause) {
    const std::string head = "2,1,1,\n0,0,0,\n1,1,1,\n";
    for (const auto& [text, line, column, cause] :
         std::vector<std::tuple<std::string, unsigned, unsigned, const char*>>{
             {"", 1, 1, "ends before"},
             {"2,1,1,\n0,0,0,\n", 3, 1, "ends before"},
             {"\xff\xfe"
              "2",
              1, 1, "UTF-16"},
             {"x,y,z\n" + head, 1, 1, "'x' is not a number"},
             {"2,1.5,1,0,0,0,1,1,1", 1, 3, "whole numbers"},
             {"2,0,1,0,0,0,1,1,1", 1, 1, "at least 1"},
             {"129,128,128,0,0,0,1,1,1", 1, 1, "limit of 2097152"},
             {"4294967296,4294967296,1,0,0,0,1,1,1", 1, 1, "limit"},
             {"128,128,128,0,0,0,1,1,1,5,5,5", 1, 30, "needs 6291456 numbers"},
             {"2,1,1,\n1,0,0,\n0,1,1,\n", 2, 1, "along x"},
             {"2,1,1,\n-3e38,0,0,\n3e38,1,1,\n", 2, 1, "finite size"},
             {head + "1,2,3,\n", 5, 1, "has 3"},
             {head + "1,2,3,\n4,5,6,\n7,8,9,\n", 6, 1, "has 9"},
             {head + "1,2,\n4,5,6,\n", 4, 1, "whole vectors"},
             {head + "1,5,2,5,3,5,\n4,5,5,5,6,5,\n", 5, 1, "has 12"},
             {head + "1,,3,\n4,5,6,7", 4, 4, "missing"},
             {head + "1,nan,3,\n4,5,6", 4, 3, "not a finite"},
             {head + "1,2,1e39,\n4,5,6", 4, 5, "not a finite"},
             {head + "1,2,3,\n4,#N/A,6", 5, 3, "'#N/A' is not a number"},
             {head + "1,2,3,\n4,-1.#IND,6", 5, 3, "not a number"},
         }) {
        const Result<VectorField> field = read_vector_field(text);
        ASSERT_FALSE(field) << text;
        EXPECT_EQ(std::pair(field.error().line, field.error().column), std::pair(line, column))
            << text;
        EXPECT_THAT(field.error().message, HasSubstr(cause));
    }
}

} // namespace
} // namespace motes
