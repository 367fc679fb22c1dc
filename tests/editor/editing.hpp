#pragma once

#include "model/checked_edits.hpp"
#include "model/edits.hpp"
#include "support/shell.hpp"

#include <motes/presets.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace motes::editor {

using test::contents_of;
using testing::HasSubstr;

/// With the habits that make patching hard: comments everywhere, trailing commas and Windows'
/// lines.
inline constexpr std::string_view untidy =
    "\xEF\xBB\xBF// head\r\n{ \"motes\": 1, /* a, b */ \"emitters\": [\r\n"
    "\t// first, with a ] in it\r\n"
    "\t{ \"emit\": {\"rate\": 1e1,}, \"shape\": \"disc\", \"on\": [{\"event\": \"death\", "
    "\"spawn\": \"1\"}] }, // tail\r\n"
    "\t{\r\n\t\t\"start\": { /* none */ }\r\n\t\t, \"update\": [ \"drag\" /* slow */ , \"gravity\" "
    "// down\r\n ],\r\n\t},\r\n] }";

inline JsonValue json(const std::string& text) {
    return EffectText::parse(text)->root();
}

class Editing : public testing::Test {
protected:
    Document open(std::string_view text, const fs::path& name = "a.json") {
        file = folder.write(name, text);
        return *Document::open(file);
    }

    /// An effect of these emitters, with these members before them.
    Document open_emitters(const std::string& emitters, const std::string& members = "") {
        return open(R"({"motes": 1, )" + members + R"("emitters": [)" + emitters + "]}");
    }

    /// The untidy text for every third seed, and otherwise a preset.
    Document open_sample(unsigned seed) {
        return open(seed % 3 == 0 ? untidy : presets()[seed % presets().size()].text);
    }

    static void set(Document& document, const std::string& path, const std::string& value,
                    bool prunes = false) {
        EXPECT_TRUE(set_field(document, path, json(value), {.prunes = prunes, .may_break = true}))
            << path;
        document.end_step();
    }

    /// Whether the value at a path means the same as this text.
    static testing::AssertionResult has(const Document& document, const std::string& path,
                                        const std::string& value) {
        const JsonValue* found = document.text().root().find(path);
        if (found != nullptr && *found == json(value)) return testing::AssertionSuccess();
        return testing::AssertionFailure()
               << path << " is not " << value << " in " << document.text().text();
    }

    test::ScratchFolder folder;
    fs::path file;
    const std::string rate = "emitters[0].emit.rate";
};

} // namespace motes::editor
