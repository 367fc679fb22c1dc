#pragma once

#include "model/files.hpp"

#include <atomic>
#include <future>
#include <optional>

namespace motes::editor {

/// The system's own dialog in which a file is chosen or named: zenity's on Linux, and those of
/// Windows and macOS. It runs beside the editor, whose window stays alive.
class SystemDialog {
public:
    struct Request {
        std::string title{};
        fs::path folder{};
        Extensions extensions{};
        /// If there is one, the file is to be written, and one that exists is asked about.
        std::string new_name{};
    };

    /// An empty path if the user cancelled, and an error if the dialog could not be shown.
    using Answer = Result<fs::path>;

    explicit SystemDialog(Request request);
    SystemDialog(const SystemDialog&) = delete;
    SystemDialog& operator=(const SystemDialog&) = delete;

    /// Closes it, if it is still open.
    ~SystemDialog() { cancelled_ = true; }

    /// Nothing until it has closed. The answer comes once.
    [[nodiscard]] std::optional<Answer> poll();

private:
    std::atomic<bool> cancelled_ = false;
    std::future<Answer> answer_; ///< Last, so that it ends before what it uses.
};

} // namespace motes::editor
