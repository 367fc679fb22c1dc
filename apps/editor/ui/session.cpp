#include "ui/session.hpp"

#include "jobs.hpp"
#include "model/clipboard.hpp"
#include "model/edits.hpp"
#include "model/field_view.hpp"

#include <motes/image.hpp>

#include <SDL_clipboard.h>

#include <algorithm>
#include <memory>

namespace motes::editor {
namespace {

std::string clipboard_text() {
    const std::unique_ptr<char, decltype(&SDL_free)> text(SDL_GetClipboardText(), SDL_free);
    return text ? text.get() : "";
}

} // namespace

Session::Session(Document opened, std::shared_ptr<Gpu> gpu, Preferences& remembered)
    : document(std::move(opened)), preview(document, std::move(gpu), cli::make_jobs()),
      preferences(remembered) {}

bool Session::report(const Status& status) {
    if (!status) notice = {status.error().text(), true};
    return static_cast<bool>(status);
}

void Session::copy(const Target& target) {
    SDL_SetClipboardText(copy_field(document, target.path, target.initial).c_str());
    notice = {"Copied " + describe_path(document.text(), target.path)};
}

void Session::paste_into(const std::string& path) {
    report(paste_field(document, path, clipboard_text()));
}

bool Session::copy() {
    if (!pointed.path.empty()) copy(pointed);
    if (!pointed.path.empty() || !selected) return false;
    SDL_SetClipboardText(copy_emitter(document, *selected).c_str());
    notice = {"Copied " + emitter_names(document.text())[*selected]};
    return true;
}

void Session::paste() {
    const std::string text = clipboard_text();
    const std::string home = paste_target_of(text, selected);
    if (home == "emitters") return add_emitters(text);
    // A section may look like a shape, and an expression like a module's name.
    std::vector<std::string> places{home, pointed.path};
    if (!text.starts_with('{')) std::ranges::reverse(places);
    std::erase(places, "");
    Status pasted = Error{
        "Copy an emitter or a module first. To paste a value or a curve, point at its field."};
    for (const std::string& place : places) {
        if (!pasted) pasted = paste_field(document, place, text);
    }
    report(pasted);
}

void Session::add_emitters(const std::string& text, std::optional<std::size_t> parent) {
    const std::size_t at = selected ? *selected + 1 : emitter_names(document.text()).size();
    if (!report(paste_emitters(document, text, at, parent))) return;
    selected = at;
    has_new_emitters = true;
}

void Session::ask_for_asset(FieldInfo::Kind kind, std::function<Status(const fs::path&)> take) {
    SystemDialog::Request dialog{"Choose an image", document.folder(), image_extensions()};
    if (kind == FieldInfo::Kind::mesh)
        dialog = {"Choose a mesh", document.folder(), mesh_extensions};
    if (kind == FieldInfo::Kind::file)
        dialog = {"Choose a vector field", document.folder(), vector_field_extensions};
    file_request = {std::move(dialog), std::move(take)};
}

ImU32 Session::color_of(const std::string& emitter) const {
    const Color color = colors.of(emitter);
    return ImColor(color.r, color.g, color.b);
}

} // namespace motes::editor
