#pragma once

#include "support/shell.hpp"

#include <csignal>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <optional>
#include <stdexcept>
#include <string>
#include <thread>

namespace motes::test {

/// Polls until the condition holds. The limit only turns a hang into a failure.
template <class Condition>
bool eventually(Condition holds) {
    const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(90);
    while (!holds()) {
        if (std::chrono::steady_clock::now() > limit) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return true;
}

/// A shell command that runs in the background, and does not outlive this object or the test.
class Process {
public:
    Process(const std::filesystem::path& folder, const std::string& command) {
        const std::string line = "cd " + shell_word(folder.string()) + " && exec " + command;
        id_ = fork();
        if (id_ < 0) throw std::runtime_error("cannot start " + command);
        if (id_ > 0) return;
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        execl("/bin/sh", "sh", "-c", line.c_str(), nullptr);
        _exit(127);
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() {
        if (status()) return;
        kill(id_, SIGTERM);
        if (eventually([this] { return status().has_value(); })) return;
        kill(id_, SIGKILL);
        waitpid(id_, nullptr, 0);
    }

    /// Nothing while it runs, and 128 or more after a crash.
    std::optional<int> status() {
        int raw = 0;
        if (!status_ && waitpid(id_, &raw, WNOHANG) == id_) {
            status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
        }
        return status_;
    }

private:
    pid_t id_ = 0;
    std::optional<int> status_;
};

} // namespace motes::test
