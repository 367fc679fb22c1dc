#include "model/system_dialog.hpp"

#include "model/background.hpp"

#ifdef _WIN32
#include <windows.h>

#include <commdlg.h>
#else
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

extern char** environ; // NOLINT(readability-redundant-declaration): macOS has no header for it.
#endif

#include <array>
#include <chrono>

namespace motes::editor {
namespace {

/// Such as "*.png *.PNG", with this between them.
[[maybe_unused]] std::string patterns_of(Extensions extensions, char separator) {
    std::string patterns;
    for (const std::string_view extension : extensions) {
        std::string upper(extension);
        for (char& c : upper) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
        if (!patterns.empty()) patterns += separator;
        patterns.append("*").append(extension).append(1, separator).append("*").append(upper);
    }
    return patterns;
}

#ifdef _WIN32

SystemDialog::Answer run_dialog(const SystemDialog::Request& request,
                                const std::atomic<bool>& cancelled) {
    const auto wide = [](const std::string& text) { return path_of(text).wstring(); };
    const std::wstring filter = std::wstring(L"Suitable files") + L'\0' +
                                wide(patterns_of(request.extensions, ';')) + L'\0' + L"All files" +
                                L'\0' + L"*" + L'\0';
    const std::wstring title = wide(request.title);
    const std::wstring folder = fs::path(request.folder).make_preferred().wstring();
    std::wstring name = wide(request.new_name);
    name.resize(32768);
    OPENFILENAMEW dialog{};
    dialog.lStructSize = sizeof dialog;
    dialog.lpstrFilter = filter.c_str();
    dialog.lpstrFile = name.data();
    dialog.nMaxFile = static_cast<DWORD>(name.size());
    dialog.lpstrInitialDir = folder.c_str();
    dialog.lpstrTitle = title.c_str();
    dialog.Flags =
        OFN_NOCHANGEDIR | (request.new_name.empty() ? OFN_FILEMUSTEXIST : OFN_OVERWRITEPROMPT);
    std::atomic<DWORD> thread = 0;
    auto chosen = std::async(std::launch::async, [&] {
        thread = GetCurrentThreadId();
        return (request.new_name.empty() ? GetOpenFileNameW : GetSaveFileNameW)(&dialog) != 0;
    });
    while (chosen.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
        if (cancelled) PostThreadMessageW(thread, WM_QUIT, 0, 0);
    }
    return chosen.get() ? fs::path(name.c_str()) : fs::path();
}

#else

/// No shell reads them, so a name stays a name.
std::vector<std::string> dialog_arguments(const SystemDialog::Request& request) {
    const bool saves = !request.new_name.empty();
#ifdef __APPLE__
    const std::string choose =
        saves ? "choose file name default name (item 3 of given)" : "choose file";
    return {"osascript",
            "-e",
            "on run given",
            "-e",
            "POSIX path of (" + choose +
                " with prompt (item 1 of given) default location (POSIX file (item 2 of given)))",
            "-e",
            "end run",
            request.title,
            utf8_of(request.folder),
            request.new_name};
#else
    std::vector<std::string> arguments{
        "zenity",
        "--file-selection",
        "--title=" + request.title,
        "--filename=" + utf8_of(request.folder / path_of(request.new_name)),
        "--file-filter=Suitable files | " + patterns_of(request.extensions, ' '),
        "--file-filter=All files | *"};
    if (saves) arguments.insert(arguments.end(), {"--save", "--confirm-overwrite"});
    return arguments;
#endif
}

/// All that a process prints. It is ended once `cancelled` is set.
std::string output_of(pid_t process, int descriptor, const std::atomic<bool>& cancelled) {
    constexpr int look_milliseconds = 50;
    std::string output;
    for (pollfd waiting{descriptor, POLLIN, 0}; !cancelled;) {
        if (::poll(&waiting, 1, look_milliseconds) <= 0) continue;
        std::array<char, 4096> bytes{};
        const ssize_t count = ::read(descriptor, bytes.data(), bytes.size());
        if (count <= 0) return output;
        output.append(bytes.data(), count);
    }
    ::kill(process, SIGKILL);
    return {};
}

SystemDialog::Answer run_dialog(const SystemDialog::Request& request,
                                const std::atomic<bool>& cancelled) {
    std::vector<std::string> arguments = dialog_arguments(request);
    std::vector<char*> pointers(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) pointers[i] = arguments[i].data();
    const Error failure{"The system's file dialog did not open. It needs the program '" +
                        arguments[0] + "'."};
    std::array<int, 2> ends{};
    if (::pipe(ends.data()) != 0) return failure;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t process = 0;
    const bool started =
        posix_spawnp(&process, pointers[0], &actions, nullptr, pointers.data(), environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    ::close(ends[1]);
    std::string output = started ? output_of(process, ends[0], cancelled) : "";
    ::close(ends[0]);
    int status = 0;
    // Both programs exit with 1 at a cancel.
    if (!started || ::waitpid(process, &status, 0) < 0 || !WIFEXITED(status) ||
        WEXITSTATUS(status) > 1)
        return failure;
    if (output.ends_with('\n')) output.pop_back();
    return WEXITSTATUS(status) == 0 ? path_of(output) : fs::path();
}

#endif

} // namespace

SystemDialog::SystemDialog(Request request)
    : answer_(std::async(std::launch::async, [this, request = std::move(request)] {
          return run_dialog(request, cancelled_);
      })) {}

std::optional<SystemDialog::Answer> SystemDialog::poll() {
    if (!is_ready(answer_)) return std::nullopt;
    return answer_.get();
}

} // namespace motes::editor
