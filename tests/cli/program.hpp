#pragma once

#include "support/shell.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace motes::test {

/// Runs the real program, in a folder of its own.
class Program : public testing::Test {
protected:
    /// The arguments are read by a shell.
    [[nodiscard]] Outcome motes(const std::string& arguments) const {
        return run_shell(folder.path(), shell_word(MOTES_PROGRAM) + " " + arguments);
    }

    /// The output of a call that must succeed without a warning.
    [[nodiscard]] std::string output_of(const std::string& arguments) const {
        const Outcome outcome = motes(arguments);
        EXPECT_EQ(outcome.status, 0) << arguments;
        EXPECT_EQ(outcome.err, "") << arguments;
        return outcome.out;
    }

    /// Checks that a call prints no result, and one error that contains `cause`.
    void expect_refusal(const std::string& arguments, int status, const std::string& cause) const {
        const Outcome outcome = motes(arguments);
        EXPECT_EQ(outcome.status, status) << arguments;
        EXPECT_EQ(outcome.out, "") << arguments;
        EXPECT_THAT(split(outcome.err), testing::ElementsAre(testing::HasSubstr(cause)))
            << arguments;
    }

    /// Writes an effect file with these emitters, and any `more` fields before them.
    void write_effect(const std::string& name, const std::string& emitters,
                      const std::string& more = "") const {
        folder.write(name, R"({"motes": 1, )" + more + R"("emitters": [)" + emitters + "]}");
    }

    ScratchFolder folder;
};

} // namespace motes::test
