#include "ui/file_chooser.hpp"

#include "ui/widgets.hpp"

namespace motes::editor {

// The system has asked about replacing only the very name that was given to it.
Status FileChooser::take(fs::path file, bool may_replace) const {
    if (file.empty()) return {};
    std::error_code ignored;
    const std::string& new_name = request_.dialog.new_name;
    if (new_name.empty() && !fs::is_regular_file(file, ignored))
        return Error{"there is no such file", utf8_of(file)};
    if (!new_name.empty() && !file.has_extension()) {
        file += path_of(new_name).extension();
        may_replace = false;
    }
    if (!new_name.empty() && !may_replace && fs::exists(file, ignored))
        return Error{"it exists already, and was not replaced", utf8_of(file)};
    return request_.take(file);
}

std::optional<Status> FileChooser::show() {
    std::optional<Status> outcome;
    if (!begin_dialog("file", request_.dialog.title, 520)) return outcome;
    if (const auto answer = dialog_.poll()) {
        if (*answer) outcome = take(**answer, true);
        if (!*answer) failure_ = answer->error().message;
    }
    paragraph(failure_.empty()
                  ? "Choose the file in the system's dialog."
                  : failure_ + " Type a path, from " + utf8_of(request_.dialog.folder));
    if (!failure_.empty()) {
        ImGui::SetNextItemWidth(-FLT_MIN);
        if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
        const bool entered =
            text_input("file name", typed_, "",
                       ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EnterReturnsTrue);
        if ((button("OK", true, 100) || entered) && !typed_.empty())
            outcome = take(request_.dialog.folder / path_of(typed_), false);
        ImGui::SameLine();
    }
    if (button("Cancel", false, 100) || key_pressed(ImGuiKey_Escape)) outcome = Status{};
    end_dialog(outcome.has_value());
    return outcome;
}

} // namespace motes::editor
