#include "ui/workspace.hpp"

#include "model/edits.hpp"
#include "play/theme.hpp"
#include "ui/parameters.hpp"
#include "ui/widgets.hpp"

#include <SDL_keycode.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::editor {
namespace {

constexpr double seconds_between_looks = 0.15;
constexpr double notice_seconds = 3;
constexpr double failure_seconds = 10;
constexpr std::size_t most_warnings_shown = 6;

/// A step's label, which may be a path, as the end of a menu's item.
std::string step_caption(std::string_view verb, const std::string& step) {
    std::string caption = std::string(verb) + " " + step;
    if (const std::size_t start = caption.find("emitters["); start != std::string::npos) {
        caption.erase(start, caption.find(']', start) + 2 - start);
    }
    return step.empty() ? std::string(verb) : caption;
}

} // namespace

void begin_panel(const char* id, ImVec2 corner, ImVec2 size, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin(id, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();
}

Workspace::Workspace(Document document, Graphics& graphics, ExportWorker& export_worker)
    : session(std::move(document), graphics.gpu), export_dialog(session, export_worker),
      graphics_(graphics) {
    graphics_.renderer.forget_textures();
    follow_files();
}

void Workspace::watch_files() {
    watch_ = {};
    for (const fs::path& file : watched_) watch_.add(file);
}

void Workspace::follow_files() {
    Document& document = session.document;
    std::vector<fs::path> files = asset_files(document.text(), document.folder());
    files.push_back(document.file());
    const bool others = std::exchange(watched_, files) != files;
    if (!others && !watch_.settled_after_change()) return;
    // The watch starts first, so that a save during the read is not missed.
    watch_files();
    const std::uint64_t revision = document.revision();
    document.look_at_disk();
    if (document.revision() != revision) session.notice = {"Reloaded " + document.name()};
    if (others || files.size() == 1) return;
    document.reload_assets();
    graphics_.renderer.forget_textures();
    pictures_.clear();
}

void Workspace::update(double dt) {
    since_look_ += dt;
    if (since_look_ > seconds_between_looks) {
        since_look_ = 0;
        follow_files();
    }
    session.notice.seconds += dt;
    session.preview.update(session.document, dt);
}

void Workspace::keep_selection_valid() {
    const std::size_t count = emitter_names(session.document.text()).size();
    if (session.selected >= count)
        session.selected = count > 0 ? std::optional(count - 1) : std::nullopt;
}

void Workspace::show_problem() {
    const Document& document = session.document;
    const std::optional<Error> error = document.error();
    const std::optional<Error>& runaway = session.preview.runaway();
    const Error& problem = error     ? *error
                           : runaway ? *runaway
                                     : document.effect().warnings().front();
    paragraph(problem.message, error ? error_color : cli::accent_color);
    if (button("Show the field")) inspector_.reveal(problem.field);
    if (!error && !runaway) return;
    ImGui::SameLine();
    faint(error
              ? "The last version with no error is playing."
              : fmt::format("At most {} particles are playing.", bake::runaway_preview_particles));
    if (!error) mark("runaway");
}

void Workspace::show_messages(ImVec2 foot, float width) {
    Document& document = session.document;
    const Session::Notice& notice = session.notice;
    const bool notifies = !notice.text.empty() &&
                          notice.seconds < (notice.failure ? failure_seconds : notice_seconds);
    const bool warns = !warnings_read_ && !document.warnings().empty();
    const bool disk_fails = document.disk() == Disk::broken || document.disk() == Disk::missing;
    const bool has_problem =
        document.error() || session.preview.runaway() || !document.effect().warnings().empty();
    if (!notifies && !warns && !disk_fails && !has_problem && viewport_.draw_error().empty())
        return;

    ImGui::SetNextWindowPos(foot, ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowSize({width, 0});
    ImGui::Begin("messages", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    if (disk_fails) {
        paragraph(document.disk() == Disk::missing
                      ? "The file is gone from the disk. Saving writes it again."
                      : "The file on disk has an error, and will not be written over: " +
                            document.disk_error().text(),
                  error_color);
        mark("disk error");
    }
    if (!viewport_.draw_error().empty()) paragraph(viewport_.draw_error(), error_color);
    if (has_problem) show_problem();
    if (warns) {
        label("The import has notes on this file:");
        for (const Error& warning :
             std::span(document.warnings())
                 .first(std::min(document.warnings().size(), most_warnings_shown))) {
            paragraph(warning.message, cli::accent_color);
        }
        if (document.warnings().size() > most_warnings_shown)
            faint("'motes check' lists the rest.");
        warnings_read_ = button("Dismiss");
    }
    if (notifies) {
        paragraph(notice.text, notice.failure ? error_color : ImGui::GetColorU32(ImGuiCol_Text));
        mark(notice.failure ? "failure" : "notice");
    }
    ImGui::End();
}

void Workspace::show(float top) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const float left = std::round(std::clamp(window.x * 0.17F, 170.0F, 280.0F));
    const float right = std::round(std::clamp(window.x * 0.31F, 330.0F, 500.0F));
    const float foot = std::round(std::clamp(window.y * 0.2F, 120.0F, 200.0F));
    const float middle = std::max(window.x - left - right, 40.0F);

    // The inspector comes first: a click elsewhere may change the selection, and a name that is
    // being typed is for the emitter that was selected.
    keep_selection_valid();
    begin_panel("inspector", {left + middle, top}, {right, window.y - top},
                ImGuiWindowFlags_NoScrollbar);
    inspector_.show();
    ImGui::End();

    begin_panel("outline", {0, top}, {left, window.y - top});
    emitters_.show();
    ImGui::Spacing();
    ImGui::Separator();
    faint("Parameters");
    show_parameters(session);
    ImGui::End();
    keep_selection_valid();

    constexpr ImGuiWindowFlags unscrolled =
        ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
    begin_panel("viewport", {left, top}, {middle, std::max(window.y - top - foot, 40.0F)},
                unscrolled | ImGuiWindowFlags_NoBackground);
    ImGui::PushClipRect(ImGui::GetWindowPos(), ImGui::GetWindowPos() + ImGui::GetWindowSize(),
                        false);
    viewport_.show();
    ImGui::PopClipRect();
    ImGui::End();

    begin_panel("timeline", {left, window.y - foot}, {middle, foot}, unscrolled);
    timeline_.show(session.preview, session.selected);
    ImGui::End();

    show_messages({left + 12, window.y - foot - 12}, middle - 24);
}

void Workspace::show_edit_menu() {
    Document& document = session.document;
    if (menu_item(step_caption("Undo", document.undo_label()).c_str(), "Ctrl+Z", false,
                  !document.undo_label().empty()))
        document.undo();
    if (menu_item(step_caption("Redo", document.redo_label()).c_str(), "Ctrl+Y", false,
                  !document.redo_label().empty()))
        document.redo();
    ImGui::Separator();
    if (menu_item("New emitter", "Ctrl+Shift+N")) emitters_.add();
    emitters_.show_commands();
    ImGui::Separator();
    if (menu_item("Find a field", "Ctrl+F")) inspector_.focus_search();
}

void Workspace::press(const Chord& chord) {
    Preview& preview = session.preview;
    const auto select_by = [&](std::ptrdiff_t places) {
        const std::ptrdiff_t next =
            (session.selected ? static_cast<std::ptrdiff_t>(*session.selected) : -1) + places;
        session.selected = next < 0 ? std::nullopt : std::optional<std::size_t>(next);
    };
    keep_selection_valid();
    if (chord.control) {
        if (chord.key == SDLK_z) chord.shift ? session.document.redo() : session.document.undo();
        if (chord.key == SDLK_y) session.document.redo();
        if (chord.key == SDLK_d) emitters_.duplicate();
        if (chord.key == SDLK_n && chord.shift) emitters_.add();
        if (chord.key == SDLK_f) inspector_.focus_search();
        return;
    }
    const int stride = chord.shift ? 10 : 1;
    switch (chord.key) {
    case SDLK_SPACE: preview.toggle_playing(); break;
    case SDLK_LEFT: preview.go_to(preview.frame() - stride); break;
    case SDLK_RIGHT: preview.go_to(preview.frame() + stride); break;
    case SDLK_HOME: preview.restart(); break;
    case SDLK_END: preview.go_to(preview.setup.frames); break;
    case SDLK_UP: chord.alt ? emitters_.move_by(-1) : select_by(-1); break;
    case SDLK_DOWN: chord.alt ? emitters_.move_by(1) : select_by(1); break;
    case SDLK_F2: emitters_.start_renaming(); break;
    case SDLK_DELETE: emitters_.remove(); break;
    case SDLK_f: viewport_.frame(); break;
    default: break;
    }
}

void Workspace::use_image(const fs::path& file) {
    if (!session.selected) {
        graphics_.backdrop = utf8_of(file);
        return;
    }
    const JsonValue name = JsonValue::string(asset_name(file, session.document.folder()));
    session.report(
        set_field(session.document, emitter_path(*session.selected) + ".draw.texture", name));
}

} // namespace motes::editor
