#include "support/shell.hpp"

#include <motes/effect_file.hpp>
#include <motes/world.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <set>

namespace motes::test {
namespace {

namespace fs = std::filesystem;

const fs::path checkout = MOTES_SOURCE_DIR;

std::vector<fs::path> files_in(const char* folder, const char* extension) {
    std::vector<fs::path> files;
    for (const fs::path& file : fs::recursive_directory_iterator(checkout / folder)) {
        if (file.extension() == extension) files.push_back(file);
    }
    return files;
}

std::vector<fs::path> pages() {
    std::vector<fs::path> files = files_in("docs", ".md");
    files.insert(files.end(),
                 {checkout / "README.md", checkout / "CONTRIBUTING.md", checkout / "CHANGELOG.md"});
    return files;
}

std::string without_indents(const std::string& text) {
    std::string flush;
    for (const std::string& line : split(text))
        flush += line.substr(std::min(line.find_first_not_of(' '), line.size())) + '\n';
    return flush;
}

/// Each part of the text that lies between `open` and the next `close`.
std::vector<std::string> between(const std::string& text, const std::string& open,
                                 const std::string& close) {
    std::vector<std::string> parts;
    for (std::size_t at = text.find(open); at != std::string::npos; at = text.find(open, at)) {
        at += open.size();
        parts.push_back(text.substr(at, text.find(close, at) - at));
    }
    return parts;
}

/// Checks that a page's blocks of code in a language stand in examples/, and counts them.
std::size_t expect_blocks_in_examples(const fs::path& page, const std::string& language) {
    std::string examples;
    for (const fs::path& file : files_in("examples", ("." + language).c_str()))
        examples += without_indents(contents_of(file));
    const auto blocks = between(contents_of(page), "```" + language + "\n", "```");
    for (const std::string& block : blocks)
        EXPECT_NE(examples.find(without_indents(block)), std::string::npos) << page << '\n'
                                                                            << block;
    return blocks.size();
}

/// The anchors that a page's headings give, as GitHub spells them.
std::set<std::string> anchors_of(const fs::path& page) {
    std::set<std::string> anchors;
    bool in_code = false;
    for (const std::string& line : split(contents_of(page))) {
        if (line.starts_with("```")) in_code = !in_code;
        if (in_code || !line.starts_with('#')) continue;
        std::string name;
        for (const char letter : line.substr(line.find(' ') + 1)) {
            const auto code = static_cast<unsigned char>(letter);
            if (letter == ' ' || letter == '-') name += '-';
            if (std::isalnum(code) != 0 || letter == '_')
                name += static_cast<char>(std::tolower(code));
        }
        std::string unique = name;
        for (int repeat = 1; !anchors.insert(unique).second; ++repeat)
            unique = name + '-' + std::to_string(repeat);
    }
    return anchors;
}

TEST(Docs, EachStepOfTheTutorialPlays) {
    const std::vector<fs::path> steps = files_in("examples/tutorial", ".json");
    EXPECT_GE(expect_blocks_in_examples(checkout / "docs/learn/tutorial.md", "json"), steps.size());
    for (const fs::path& step : steps) {
        const auto effect = load_effect(step);
        ASSERT_TRUE(effect) << effect.error().text();
        World world;
        world.play(*effect);
        world.advance(0.25);
        EXPECT_GT(world.counts().live, 0U) << step;
    }
}

TEST(Docs, TheRocketBurstsWhereItsFlightEnds) {
    EXPECT_GT(expect_blocks_in_examples(checkout / "docs/how-to/composition.md", "json"), 0U);
    EXPECT_TRUE(load_effect(checkout / "examples/composition/camp.json"));
    const auto rocket = load_effect(checkout / "examples/composition/rocket.json");
    ASSERT_TRUE(rocket) << rocket.error().text();
    World world;
    const Instance instance = world.play(*rocket);
    for (int frame = 0; frame < 90; ++frame) world.advance(1.0 / 60);
    const auto flash = world.particles(instance, *rocket->find_emitter("finale/flash"));
    ASSERT_EQ(flash.size(), 1U);
    EXPECT_NEAR(flash[0].position.x, 2.5 * 1.4, 1e-3);
    EXPECT_NEAR(flash[0].position.y, 12 * 1.4 - 3 * 1.4 * 1.4, 1e-3);
}

TEST(Docs, TheRecipesQuoteTheirEffectFiles) {
    EXPECT_EQ(expect_blocks_in_examples(checkout / "docs/how-to/recipes.md", "json"),
              files_in("examples/recipes", ".json").size());
}

TEST(Docs, EachBlockOfCodeStandsInAnExample) {
    for (const char* language : {"cpp", "c", "py", "cs"}) {
        std::size_t blocks = 0;
        for (const fs::path& page : pages()) blocks += expect_blocks_in_examples(page, language);
        EXPECT_GT(blocks, 0U) << language;
    }
}

TEST(Docs, LinksLeadToFilesAndHeadings) {
    for (const fs::path& page : pages()) {
        for (const std::string& link : between(contents_of(page), "](", ")")) {
            const bool is_lambda = link.find(' ') != std::string::npos;
            if (is_lambda || link.empty() || link.starts_with("http")) continue;
            const std::size_t hash = link.find('#');
            const fs::path file = hash == 0 ? page : page.parent_path() / link.substr(0, hash);
            EXPECT_TRUE(fs::exists(file) && (hash == std::string::npos ||
                                             anchors_of(file).contains(link.substr(hash + 1))))
                << page << " links to " << link;
        }
    }
}

TEST(Docs, TheIndexListsEveryPage) {
    const std::string index = contents_of(checkout / "docs/README.md");
    for (const fs::path& page : files_in("docs", ".md")) {
        const std::string path = page.lexically_relative(checkout / "docs").generic_string();
        EXPECT_TRUE(path == "README.md" || index.find("](" + path + ')') != std::string::npos)
            << path;
    }
}

TEST(Docs, PagesThatHeadersNameExist) {
    for (const char* extension : {".h", ".hpp"}) {
        for (const fs::path& header : files_in("include", extension)) {
            for (const std::string& name : between(contents_of(header), "docs/", ".md"))
                EXPECT_TRUE(fs::exists(checkout / "docs" / (name + ".md")))
                    << header << ": " << name;
        }
    }
}

} // namespace
} // namespace motes::test
