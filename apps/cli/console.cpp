#include "console.hpp"

#include <fmt/format.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

namespace motes::cli {
namespace {

/// The `errno` of the first write to standard output that failed.
int output_error = 0;

void print_diagnostic(const Error& error) {
    const std::string line = (error.file.empty() ? "motes: " : "") + printable(error.text()) + '\n';
    // Keeps the two streams in order where they share a terminal or a file.
    if (std::fflush(stdout) != 0 && output_error == 0) output_error = errno;
    std::fputs(line.c_str(), stderr);
}

} // namespace

void prepare_output() {
#ifdef _WIN32
    SetConsoleOutputCP(CP_UTF8);
#else
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

bool errors_go_to_terminal() {
    return isatty(fileno(stderr)) != 0;
}

bool print(std::string_view text) {
    if (output_error == 0 && std::fwrite(text.data(), 1, text.size(), stdout) != text.size())
        output_error = errno;
    return output_error == 0;
}

Status finish_output() {
    if (output_error == 0 && std::fflush(stdout) != 0) output_error = errno;
    if (output_error == 0) return {};
    return Error{"cannot write to standard output: " +
                 std::generic_category().message(output_error)};
}

std::string printable(std::string_view text) {
    std::string shown;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        const auto next = static_cast<unsigned char>(i + 1 < text.size() ? text[i + 1] : 0);
        if (byte < 0x20 || byte == 0x7f) {
            shown += fmt::format("\\x{:02x}", byte);
        } else if (byte == 0xc2 && next >= 0x80 && next < 0xa0) { // U+0080 to U+009F
            shown += fmt::format("\\x{:02x}", next);
            ++i;
        } else {
            shown += text[i];
        }
    }
    return shown;
}

int fail(const Error& error, int status) {
    print_diagnostic(error);
    return status;
}

void warn(Error warning) {
    warning.message.insert(0, "warning: ");
    print_diagnostic(warning);
}

} // namespace motes::cli
