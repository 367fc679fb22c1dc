#include "support/shell.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace motes::test {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;

/// Runs the scripts' installer with a PATH that has fake package tools, and none of the real ones.
class InstallPackages : public testing::Test {
protected:
    InstallPackages() {
        fake("id", "echo 0");
        fake("apt-get", R"(echo "apt-get $*" >> calls)");
        fake("dpkg-query", R"(shift 3
            for name; do
                case $name in cmake) echo config-files cmake ;; g++) ;; *) echo installed $name ;; esac
            done)");
        run_shell(folder.path(),
                  "for tool in bash env grep sed sort tr; do ln -s $(command -v $tool) bin/; done");
    }

    void fake(const std::string& name, const std::string& script) const {
        std::filesystem::permissions(folder.write("bin/" + name, "#!/bin/sh\n" + script + '\n'),
                                     std::filesystem::perms::owner_all);
    }

    [[nodiscard]] Outcome install() const {
        const std::string script = R"(set -euo pipefail; source "$0"; install_packages core)";
        return run_shell(folder.path(),
                         R"(root=. PATH="$PWD/bin" bin/bash -c )" + shell_word(script) + " " +
                             shell_word(MOTES_SOURCE_DIR "/scripts/lib/packages.sh"));
    }

    [[nodiscard]] std::vector<std::string> calls() const {
        return split(contents_of(folder.path() / "calls"));
    }

    ScratchFolder folder;
};

TEST_F(InstallPackages, InstallsOnlyWhatIsMissing) {
    const Outcome outcome = install();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(calls(), ElementsAre(EndsWith(" update"), EndsWith("--no-remove cmake g++")));
}

TEST_F(InstallPackages, DoesNothingIfAllIsThere) {
    fake("dpkg-query", "shift 3; for name; do echo installed $name; done");
    const Outcome outcome = install();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    EXPECT_THAT(calls(), ElementsAre());
}

TEST_F(InstallPackages, UsesSudoUnlessRootAndWithoutItSaysWhatToRun) {
    fake("id", "echo 1000");
    const Outcome outcome = install();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("apt-get install cmake g++"));
    fake("sudo", "echo sudo >> calls");
    EXPECT_EQ(install().status, 0);
    EXPECT_THAT(calls(), ElementsAre("sudo", "sudo"));
}

TEST_F(InstallPackages, FailsIfAptDoes) {
    fake("apt-get", "exit 100");
    EXPECT_EQ(install().status, 100);
}

TEST_F(InstallPackages, ListsThePackagesWhereThereIsNoApt) {
    std::filesystem::remove(folder.path() / "bin/apt-get");
    const Outcome outcome = install();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("libhwy-dev"));
}

} // namespace
} // namespace motes::test
