#pragma once

#include "ui/session.hpp"

namespace motes::editor {

/// Holds the editor while the system's file dialog is open. If that cannot open, it takes a typed
/// path, so that work can always be saved.
class FileChooser {
public:
    explicit FileChooser(FileRequest request)
        : request_(std::move(request)), dialog_(request_.dialog), typed_(request_.dialog.new_name) {
    }

    /// Nothing while it is open, and then whether the file was taken. A cancel is no failure.
    std::optional<Status> show();

private:
    Status take(fs::path file, bool may_replace) const;

    FileRequest request_;
    SystemDialog dialog_;
    std::string failure_;
    std::string typed_;
    bool wants_focus_ = true;
};

} // namespace motes::editor
