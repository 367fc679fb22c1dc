#include "ui/workspace.hpp"

#include "model/edits.hpp"
#include "play/theme.hpp"
#include "ui/parameters.hpp"
#include "ui/widgets.hpp"

#include <SDL_keycode.h>
#include <fmt/format.h>

#include <algorithm>

namespace motes::editor {
namespace {

constexpr double seconds_between_checks = 0.15;
constexpr double notice_seconds = 3;
constexpr double failure_seconds = 10;
constexpr std::size_t max_warnings_shown = 6;

/// A step's label, which may be a path, as the end of a menu's item.
std::string step_caption(std::string_view verb, const std::string& step, const EffectText& text) {
    if (step.empty()) return std::string(verb);
    return fmt::format("{} {}", verb,
                       step.find(' ') == std::string::npos ? describe_path(text, step) : step);
}

} // namespace

Workspace::Workspace(Document document, Graphics& graphics, ExportWorker& export_worker,
                     Preferences& preferences)
    : session(std::move(document), graphics.gpu, preferences),
      export_dialog(session, export_worker), graphics_(graphics) {
    graphics_.renderer.forget_textures();
    follow_files();
}

void Workspace::follow_files() {
    Document& document = session.document;
    std::vector<fs::path> files = asset_files(document.text(), document.folder());
    files.push_back(document.file());
    const bool names_others = std::exchange(named_files_, files) != files;
    if (!names_others && !watch_.settled_after_change()) return;
    // The watch starts first, so that a save during the read is not missed.
    watch_ = {};
    for (const fs::path& file : files) watch_.add(file);
    const std::uint64_t revision = document.revision();
    document.check_disk();
    if (document.revision() != revision) session.notice = {"Reloaded " + document.name()};
    if (!names_others && files.size() > 1) reload_assets();
    // Meshes and nested effects name more files.
    for (const fs::path& file : document.other_inputs()) watch_.add(file);
}

void Workspace::reload_assets() {
    session.document.reload_assets();
    graphics_.renderer.forget_textures();
    pictures_.clear();
    thumbnails_.forget();
}

void Workspace::update(double dt) {
    since_check_ += dt;
    session.document.poll();
    if (since_check_ > seconds_between_checks) {
        since_check_ = 0;
        follow_files();
    }
    session.notice.seconds += dt;
    session.preview.update(session.document, dt);
}

void Workspace::follow_emitters() {
    const std::vector<std::string> names = emitter_names(session.document.text());
    const std::size_t count = names.size();
    session.colors.follow(names);
    if (session.selected >= count)
        session.selected = count > 0 ? std::optional(count - 1) : std::nullopt;
}

void Workspace::show_problem() {
    const Document& document = session.document;
    const std::optional<Error> error = document.error();
    const std::optional<Error>& unbounded = session.preview.unbounded();
    const Error& problem = error       ? *error
                           : unbounded ? *unbounded
                                       : document.effect().warnings().front();
    paragraph(problem.message, error ? error_color : cli::accent_color);
    if (button("Show the field")) inspector_.reveal(problem.field);
    if (!error && !unbounded) return;
    ImGui::SameLine();
    faint(error ? "The last version with no error is playing."
                : fmt::format("At most {} particles are playing.",
                              bake::unbounded_preview_particles));
    if (!error) mark("unbounded");
}

void Workspace::show_messages(ImVec2 foot, float width) {
    Document& document = session.document;
    const Session::Notice& notice = session.notice;
    const bool notifies = !notice.text.empty() &&
                          notice.seconds < (notice.failure ? failure_seconds : notice_seconds);
    const bool warns = !warnings_read_ && !document.warnings().empty();
    const bool disk_fails = document.disk() == Disk::broken || document.disk() == Disk::missing;
    const bool has_problem =
        document.error() || session.preview.unbounded() || !document.effect().warnings().empty();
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
                 .first(std::min(document.warnings().size(), max_warnings_shown))) {
            paragraph(warning.message, cli::accent_color);
        }
        if (document.warnings().size() > max_warnings_shown) faint("'motes check' lists the rest.");
        warnings_read_ = button("Dismiss");
    }
    if (notifies) {
        paragraph(notice.text, notice.failure ? error_color : ImGui::GetColorU32(ImGuiCol_Text));
        mark(notice.failure ? "failure" : "notice");
    }
    ImGui::End();
}

void Workspace::show_bottom_panel(float names_width) {
    if (!session.curve_request.empty()) {
        curves_.reveal(std::exchange(session.curve_request, {}));
        shows_curves_ = true;
    }
    if (button("Timeline", !shows_curves_)) shows_curves_ = false;
    ImGui::SameLine(0, 2);
    if (button("Curves", shows_curves_)) shows_curves_ = true;
    ImGui::SameLine(std::max(names_width + 10, ImGui::GetItemRectMax().x + 8));
    show_transport(session.preview);
    shows_curves_ ? curves_.show(names_width - 8) : timeline_.show(names_width);
    points_at_bottom_panel_ = ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows);
}

void Workspace::show(float top) {
    const bool has_curves = shows_curves_;
    const PanelLayout layout(session.preferences.panels, top, has_curves);
    session.document.is_dragging =
        ImGui::IsAnyItemActive() && (ImGui::IsMouseDown(0) || ImGui::GetIO().WantTextInput);
    session.pointed = {};

    // The inspector comes first: a click elsewhere may change the selection, and a name that is
    // being typed is for the emitter that was selected.
    follow_emitters();
    begin_panel("inspector", layout.inspector, unscrolled);
    inspector_.show();
    ImGui::End();

    begin_panel("outline", layout.tree);
    const auto parameters = static_cast<float>(
        std::min<std::size_t>(elements_of(session.document.text(), "parameters").size(), 2));
    emitters_.show(layout.tree.size.y - 142 - 52 * parameters);
    ImGui::Separator();
    faint("Parameters");
    show_parameters(session, parameters_);
    ImGui::End();
    follow_emitters();

    begin_panel("viewport", layout.viewport, unscrolled | ImGuiWindowFlags_NoBackground);
    viewport_.show();
    ImGui::End();

    begin_panel("foot", layout.foot, unscrolled);
    show_bottom_panel(std::min(layout.tree.size.x - 10, 280.0F));
    ImGui::End();

    layout.show_splitters(session.preferences.panels, has_curves);
    if (std::string input_error = take_input_error(); !input_error.empty())
        session.report(Error{std::move(input_error)});
    show_messages({layout.viewport.corner.x + 12, layout.foot.corner.y - 12},
                  layout.viewport.size.x - 24);
}

void Workspace::show_edit_menu() {
    Document& document = session.document;
    follow_emitters();
    if (menu_item(step_caption("Undo", document.undo_label(), document.text()).c_str(), "Ctrl+Z",
                  false, !document.undo_label().empty()))
        document.undo();
    if (menu_item(step_caption("Redo", document.redo_label(), document.text()).c_str(), "Ctrl+Y",
                  false, !document.redo_label().empty()))
        document.redo();
    follow_emitters();
    ImGui::Separator();
    if (menu_item("New emitter", "Ctrl+Shift+N")) emitters_.add();
    emitters_.show_commands();
    ImGui::Separator();
    if (menu_item("Find a field", "Ctrl+F")) inspector_.focus_search();
}

void Workspace::press_with_control(const Chord& chord) {
    switch (chord.key) {
    case SDLK_z: chord.shift ? session.document.redo() : session.document.undo(); break;
    case SDLK_y: session.document.redo(); break;
    case SDLK_x: emitters_.cut(); break;
    case SDLK_c: session.copy(); break;
    case SDLK_v: session.paste(); break;
    case SDLK_d: emitters_.duplicate(); break;
    case SDLK_f: inspector_.focus_search(); break;
    case SDLK_n:
        if (chord.shift) emitters_.add();
        break;
    default: break;
    }
}

void Workspace::press(const Chord& chord) {
    follow_emitters();
    if (chord.control) return press_with_control(chord);
    Preview& preview = session.preview;
    const int stride = chord.shift ? 10 : 1;
    const bool is_in_curves = shows_curves_ && points_at_bottom_panel_;
    switch (chord.key) {
    case SDLK_SPACE: preview.toggle_playing(); break;
    case SDLK_LEFT: preview.go_to(preview.frame() - stride); break;
    case SDLK_RIGHT: preview.go_to(preview.frame() + stride); break;
    case SDLK_HOME: preview.restart(); break;
    case SDLK_END: preview.go_to(preview.frames()); break;
    case SDLK_UP: chord.alt ? emitters_.move_by(-1) : emitters_.select_by(-1); break;
    case SDLK_DOWN: chord.alt ? emitters_.move_by(1) : emitters_.select_by(1); break;
    case SDLK_F2: emitters_.start_renaming(); break;
    case SDLK_DELETE: is_in_curves ? curves_.remove_selected_key() : emitters_.remove(); break;
    case SDLK_f: is_in_curves ? curves_.fit() : viewport_.frame(); break;
    case SDLK_w: viewport_.gizmos.tool = Tool::move; break;
    case SDLK_e: viewport_.gizmos.tool = Tool::turn; break;
    case SDLK_r: viewport_.gizmos.tool = Tool::scale; break;
    default: break;
    }
}

void Workspace::use_image(const fs::path& file) {
    if (!session.selected) {
        graphics_.backdrop = utf8_of(file);
        return;
    }
    session.report(set_asset(session.document, emitter_path(*session.selected) + ".draw.texture",
                             asset_name(file, session.document.folder())));
}

} // namespace motes::editor
