#pragma once

#include "model/checked_edits.hpp"
#include "model/emitter_colors.hpp"
#include "model/preferences.hpp"
#include "model/preview.hpp"
#include "model/system_dialog.hpp"

#include <imgui.h>

#include <functional>
#include <optional>
#include <string>

namespace motes::editor {

/// A request for the user to choose a file.
struct FileRequest {
    SystemDialog::Request dialog{};
    std::function<Status(const fs::path&)> take{};
};

/// An open document, and what the panels share about it. The edits show a failure as a notice, and
/// return whether there was none.
struct Session {
    Session(Document opened, std::shared_ptr<Gpu> gpu, Preferences& remembered);

    bool report(const Status& status);

    /// A step of its own. The label is the path of a field, or says what it does.
    bool edit(const std::string& label, const Edit& change, EditRules rules = {}) {
        return report(checked_edit(document, label, change, rules));
    }

    bool set(const std::string& path, const JsonValue& value, EditRules rules = {}) {
        return report(set_field(document, path, value, rules));
    }

    /// A field, and the value that it has if the file leaves it out.
    struct Target {
        std::string path{};
        std::optional<JsonValue> initial{};
    };

    void copy(const Target& target);
    void paste_into(const std::string& path);

    /// The field under the mouse, or else the selected emitter. True if that is an emitter.
    bool copy();

    /// Puts what the clipboard holds where it belongs: a value, in the field under the mouse.
    void paste();

    /// Adds them after the selected one, and selects the first.
    void add_emitters(const std::string& text, std::optional<std::size_t> parent = {});

    /// Asks for an image, a mesh or a vector field.
    void ask_for_asset(FieldInfo::Kind kind, std::function<Status(const fs::path&)> take);

    [[nodiscard]] ImU32 color_of(const std::string& emitter) const;

    struct Notice {
        std::string text{};
        bool failure = false;
        double seconds = 0; ///< For which it has shown.
    };

    Document document;
    Preview preview;
    Preferences& preferences;
    EmitterColors colors{};
    std::optional<std::size_t> selected{0}; ///< An emitter; with none, the effect as a whole.
    Target pointed{};                       ///< Under the mouse, as of the last frame.
    Notice notice{};
    std::optional<FileRequest> file_request{};
    std::string curve_request{}; ///< The path of a curve that the large view is to show.
    bool has_new_emitters = false;
};

} // namespace motes::editor
