#include "ui/file_browser.hpp"

#include "model/platform.hpp"
#include "play/theme.hpp"
#include "ui/widgets.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

namespace motes::editor {

bool has_extension(const fs::path& file, Extensions extensions) {
    const std::string own = utf8_of(file.extension());
    return extensions.empty() || std::ranges::any_of(extensions, [&](std::string_view extension) {
               return own.size() == extension.size() && matches(own, extension);
           });
}

Result<std::vector<FolderEntry>> list_folder(const fs::path& folder, Extensions extensions) {
    std::vector<FolderEntry> entries;
    std::error_code error;
    for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
        std::error_code ignored;
        const FolderEntry entry{utf8_of(at->path().filename()), at->is_directory(ignored)};
        const bool fits = entry.is_folder ||
                          (at->is_regular_file(ignored) && has_extension(at->path(), extensions));
        if (fits && !entry.name.starts_with('.')) entries.push_back(entry);
    }
    if (error) return Error{error.message(), utf8_of(folder)};
    std::ranges::sort(entries, [](const FolderEntry& a, const FolderEntry& b) {
        return std::tie(b.is_folder, a.name) < std::tie(a.is_folder, b.name);
    });
    return entries;
}

FileBrowser::FileBrowser(Request request) : request_(std::move(request)), name_(request_.new_name) {
    enter(request_.folder);
}

void FileBrowser::enter(const fs::path& folder) {
    auto listing = list_folder(folder, all_files_ ? Extensions{} : request_.extensions);
    error_ = listing ? "" : listing.error().text();
    if (listing) {
        entries_ = std::move(*listing);
        request_.folder = folder_of(folder / "any");
    }
    folder_text_ = utf8_of(request_.folder);
    to_replace_.clear();
}

void FileBrowser::accept() {
    if (name_.empty()) return;
    fs::path file = request_.folder / path_of(name_);
    std::error_code ignored;
    wants_focus_ = true;
    if (fs::is_directory(file, ignored)) {
        name_ = request_.new_name;
        return enter(file);
    }
    if (!request_.new_name.empty()) {
        if (!file.has_extension()) file += path_of(request_.new_name).extension();
        if (fs::exists(file, ignored) && std::exchange(to_replace_, file) != file) return;
    }
    const Status taken = request_.take(file);
    done_ = static_cast<bool>(taken);
    error_ = taken ? "" : taken.error().text();
}

void FileBrowser::show_entries() {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, well_color);
    ImGui::BeginChild("entries", {0, std::min(320.0F, ImGui::GetIO().DisplaySize.y * 0.45F)}, true);
    std::optional<FolderEntry> clicked;
    bool twice = false;
    for (const FolderEntry& entry : entries_) {
        if (list_item(entry.is_folder ? entry.name + "/" : entry.name, entry.name == name_))
            clicked = entry;
        twice |= ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0) && entry.name == name_;
    }
    if (entries_.empty()) faint("Nothing of this kind is here.");
    ImGui::EndChild();
    ImGui::PopStyleColor();
    if (twice) {
        accept();
    } else if (clicked && clicked->is_folder) {
        enter(request_.folder / path_of(clicked->name));
    } else if (clicked) {
        name_ = clicked->name;
    }
}

bool FileBrowser::show() {
    if (!begin_dialog("browser", request_.title, 660)) return true;
    if (button("Up")) enter(request_.folder.parent_path());
    ImGui::SameLine();
    if (const fs::path home = home_folder(); button("Home") && !home.empty()) enter(home);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (text_input("folder", folder_text_, "", ImGuiInputTextFlags_EnterReturnsTrue))
        enter(path_of(folder_text_));
    show_entries();

    form_row("Name", 50);
    if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
    if (text_input("file name", name_, "", ImGuiInputTextFlags_AutoSelectAll)) to_replace_.clear();
    const bool entered = ImGui::IsItemDeactivated() && key_pressed(ImGuiKey_Enter);
    const bool asking = !to_replace_.empty();
    if (asking)
        paragraph(utf8_of(to_replace_.filename()) + " exists already. Replace it?",
                  cli::accent_color);
    if (!error_.empty()) {
        paragraph(error_, error_color);
        mark("browser error");
    }
    if (button(request_.new_name.empty() ? "Open"
               : asking                  ? "Replace"
                                         : "Save",
               true, 100) ||
        entered)
        accept();
    ImGui::SameLine();
    if (button("Cancel", false, 100) || key_pressed(ImGuiKey_Escape)) done_ = true;
    ImGui::SameLine(0, 24);
    if (ImGui::Checkbox("Show all files", &all_files_)) enter(request_.folder);
    end_dialog(done_);
    return !done_;
}

} // namespace motes::editor
