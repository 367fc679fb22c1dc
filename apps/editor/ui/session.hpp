#pragma once

#include "jobs.hpp"
#include "model/document.hpp"
#include "model/preview.hpp"

#include <functional>
#include <optional>
#include <string>

namespace motes::editor {

/// An open document, and what the panels share about it.
struct Session {
    Session(Document opened, std::shared_ptr<Gpu> gpu)
        : document(std::move(opened)), preview(document, std::move(gpu), cli::make_jobs()) {}

    /// Shows a failure for a while. Returns whether there was none.
    bool report(const Status& status) {
        if (!status) notice = {status.error().text(), true};
        return static_cast<bool>(status);
    }

    bool change(const std::string& label, const std::function<Status(EffectText&)>& edit) {
        return report(document.change(label, edit));
    }

    struct Notice {
        std::string text{};
        bool failure = false;
        double seconds = 0; ///< For which it has shown.
    };

    /// A panel's wish for the user to choose an image, a mesh or a vector field.
    struct FileRequest {
        FieldInfo::Kind kind = FieldInfo::Kind::texture;
        std::function<void(const fs::path&)> take{};
    };

    Document document;
    Preview preview;
    std::optional<std::size_t> selected{0}; ///< An emitter; with none, the effect as a whole.
    Notice notice{};
    std::optional<FileRequest> file_request{};
};

} // namespace motes::editor
