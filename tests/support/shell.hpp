#pragma once

#include "support/scratch_folder.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <string>
#include <vector>

namespace motes::test {

struct Outcome {
    int status = 0; ///< The exit status: 128 or more after a crash.
    std::string out{};
    std::string err{};
};

/// The text as one word of a shell command.
inline std::string shell_word(std::string_view text) {
    std::string word = "'";
    for (const char byte : text) word += byte == '\'' ? std::string("'\\''") : std::string(1, byte);
    return word + "'";
}

/// Runs a shell command in a folder, with nothing on its standard input.
inline Outcome run_shell(const std::filesystem::path& folder, const std::string& command) {
    const ScratchFolder streams;
    const std::filesystem::path out = streams.path() / "out";
    const std::filesystem::path err = streams.path() / "err";
    const std::string line = "cd " + shell_word(folder.string()) + " && { " + command +
                             "; } </dev/null >" + shell_word(out.string()) + " 2>" +
                             shell_word(err.string());
    const int status = std::system(line.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), contents_of(out),
            contents_of(err)};
}

/// The parts between separators, with no empty one after a last separator.
inline std::vector<std::string> split(const std::string& text, char separator = '\n') {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
    return parts;
}

} // namespace motes::test
