#include "support/scratch_folder.hpp"

#include <motes/file.hpp>

#include <gmock/gmock.h>

#include <array>
#include <csignal>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace motes {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class File : public testing::Test {
protected:
    [[nodiscard]] std::ptrdiff_t entries() const {
        return std::distance(fs::directory_iterator(folder.path()), {});
    }

    test::ScratchFolder folder;
    fs::path file = folder.path() / "effect.json";
};

TEST_F(File, ReadsBackTheBytesThatWereWritten) {
    for (const std::string& bytes :
         {std::string(200000, '\0'), std::string("a\r\n"), std::string()}) {
        ASSERT_TRUE(write_file(file, bytes));
        EXPECT_EQ(*read_file(file), bytes);
    }
    EXPECT_EQ(entries(), 1);
}

TEST_F(File, ErrorNamesTheFileAndTheCause) {
    EXPECT_EQ(read_file(file).error().text(),
              file.string() + ": cannot read the file: No such file or directory");
    EXPECT_THAT(read_file(folder.path()).error().message, HasSubstr("Is a directory"));
    EXPECT_THAT(write_file(folder.path(), "x").error().message, HasSubstr("Is a directory"));
    EXPECT_THAT(write_file(folder.path() / "no/such.json", "x").error().message,
                HasSubstr("No such"));
    EXPECT_EQ(entries(), 0);
}

TEST_F(File, RefusesMoreThanTheLimit) {
    ASSERT_TRUE(write_file(file, "12345"));
    EXPECT_TRUE(read_file(file, 5));
    EXPECT_THAT(read_file(file, 4).error().message, HasSubstr("limit of 4 bytes"));
    EXPECT_THAT(read_file("/dev/zero").error().message, HasSubstr("limit of 32 MiB"));
}

TEST_F(File, KeepsPermissions) {
    ASSERT_TRUE(write_file(file, "old"));
    const auto permissions = fs::perms::owner_all | fs::perms::group_read;
    fs::permissions(file, permissions);
    ASSERT_TRUE(write_file(file, "new"));
    EXPECT_EQ(fs::status(file).permissions(), permissions);
}

TEST_F(File, RefusesAReadOnlyFile) {
    if (geteuid() == 0) GTEST_SKIP() << "root may write any file";
    ASSERT_TRUE(write_file(file, "old"));
    fs::permissions(file, fs::perms::owner_read);
    EXPECT_THAT(write_file(file, "new").error().message, HasSubstr("Permission denied"));
    EXPECT_EQ(*read_file(file), "old");
}

TEST_F(File, WritesThroughALink) {
    fs::create_symlink(file.filename(), folder.path() / "link");
    for (const char* bytes : {"made", "replaced"}) {
        ASSERT_TRUE(write_file(folder.path() / "link", bytes));
        EXPECT_TRUE(fs::is_symlink(folder.path() / "link"));
        EXPECT_EQ(*read_file(file), bytes);
    }
    fs::create_symlink("circle", folder.path() / "circle");
    EXPECT_FALSE(write_file(folder.path() / "circle", "x"));
}

TEST_F(File, WritesIntoAPipe) {
    ASSERT_EQ(mkfifo(file.c_str(), 0600), 0);
    const int reader = open(file.c_str(), O_RDONLY | O_NONBLOCK);
    EXPECT_TRUE(write_file(file, "abc"));
    std::array<char, 8> bytes{};
    EXPECT_EQ(read(reader, bytes.data(), bytes.size()), 3);
    close(reader);
    EXPECT_STREQ(bytes.data(), "abc");
    EXPECT_TRUE(fs::is_fifo(file));
}

TEST_F(File, FailedWriteLeavesTheOldFileAndNoOther) {
    ASSERT_TRUE(write_file(file, "old"));
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit small{100, before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    const Status status = write_file(file, std::string(1000, 'x'));
    setrlimit(RLIMIT_FSIZE, &before);
    std::signal(SIGXFSZ, handler);

    EXPECT_THAT(status.error().message, HasSubstr("File too large"));
    EXPECT_EQ(*read_file(file), "old");
    EXPECT_EQ(entries(), 1);
}

TEST_F(File, ASetNeitherReplacesNorRemovesAnInputByAnyName) {
    folder.write("effect.json", "old");
    fs::create_symlink(file, folder.path() / "soft");
    fs::create_hard_link(file, folder.path() / "hard");
    FileSet files({folder.path() / "missing", folder.path() / "soft"});
    for (const char* name : {"effect.json", "./effect.json", "soft", "hard"}) {
        EXPECT_THAT(files.add(folder.path() / name, "new").error().message,
                    HasSubstr("reads this file"));
        EXPECT_FALSE(files.remove(folder.path() / name));
    }
    EXPECT_TRUE(files.commit());
    EXPECT_EQ(test::contents_of(file), "old");
    EXPECT_EQ(entries(), 3);
}

TEST_F(File, AWriteRemovesWhatAKilledWriterLeftAndNothingElse) {
    FileSet living;
    ASSERT_TRUE(living.add(folder.path() / "living", "kept"));
    for (const char* name : {".motes-notes.tmp", ".motes-1.txt", "1.tmp"}) folder.write(name, "");
    constexpr int crowd = 2000;
    for (int i = 0; i < crowd; ++i) folder.write(std::to_string(i), "");
    const std::ptrdiff_t before = entries();
    const pid_t child = fork();
    if (child == 0) {
        FileSet doomed;
        (void)doomed.add(folder.path() / "doomed", "lost");
        raise(SIGKILL);
    }
    waitpid(child, nullptr, 0);
    ASSERT_GT(entries(), before);

    ASSERT_TRUE(write_file(file, "new"));
    EXPECT_EQ(entries(), before + 1);
    ASSERT_TRUE(living.commit());
    EXPECT_EQ(test::contents_of(folder.path() / "living"), "kept");
    EXPECT_EQ(entries(), 5 + crowd);
}

} // namespace
} // namespace motes
