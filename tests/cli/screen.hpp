#pragma once

#include "cli/program.hpp"
#include "support/process.hpp"

namespace motes::test {

/// Runs the real program on an X server of its own, with the real mouse and keyboard.
class OnScreen : public Program {
protected:
    /// The size is as "700x400".
    void start_server(const std::string& size) {
        server_.emplace(folder.path(), "Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 " +
                                           size + "x24 >display 2>log");
        const auto number = [&] { return contents_of(folder.path() / "display"); };
        ASSERT_TRUE(eventually([&] { return number().ends_with('\n') || server_->status(); }));
        ASSERT_FALSE(server_->status()) << contents_of(folder.path() / "log");
        environment_ = "env -u WAYLAND_DISPLAY SDL_VIDEODRIVER=x11 XDG_STATE_HOME=" +
                       shell_word((folder.path() / "state").string()) +
                       " DISPLAY=:" + split(number())[0];
    }

    /// Waits for a window whose title matches the pattern, and gives it the keyboard.
    void start_program(const std::string& arguments, const std::string& title_pattern) {
        program.emplace(folder.path(), environment_ + " " + shell_word(MOTES_PROGRAM) + " " +
                                           arguments + " 2>errors");
        ASSERT_TRUE(eventually([&] {
            window = xdotool("search --name " + shell_word(title_pattern));
            return !window.empty() || program->status();
        }));
        ASSERT_FALSE(program->status()) << errors();
        xdotool("windowfocus --sync " + window);
    }

    /// Returns the first line that it prints.
    std::string xdotool(const std::string& arguments) {
        const std::string out =
            run_shell(folder.path(), environment_ + " LC_ALL=C.UTF-8 xdotool " + arguments).out;
        return out.substr(0, out.find('\n'));
    }

    /// Without the program's name.
    std::string title() {
        const std::string whole = xdotool("getwindowname " + window);
        return whole.substr(0, whole.rfind(" - motes"));
    }

    bool title_becomes(const std::string& wanted) {
        return eventually([&] { return title() == wanted; });
    }

    [[nodiscard]] std::string errors() const { return contents_of(folder.path() / "errors"); }

private:
    std::optional<Process> server_;
    std::string environment_;

protected:
    std::string window;
    std::optional<Process> program; // After the server, so that it ends first.
};

} // namespace motes::test
