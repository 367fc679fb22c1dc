#include "ui/export_dialog.hpp"

#include "ui/widgets.hpp"

#include <fmt/format.h>

#include <cmath>

namespace motes::editor {
namespace {

struct ExportFormat {
    const char* name;
    std::string_view suffix;
    std::string_view extension;
};

constexpr std::array export_formats{
    ExportFormat{"Sprite sheet", "_sheet", ".png"}, ExportFormat{"PNG frames", "_####", ".png"},
    ExportFormat{"GIF", "", ".gif"}, ExportFormat{"WebP", "", ".webp"}};

} // namespace

Status ExportDialog::start(const bake::Options& options, const fs::path& file) {
    if (const auto format = bake::format_of(file); !format) return format.error();
    bake::Take take = session_.preview.take();
    const Result<CompiledEffect> effect = session_.document.for_export(take.effect);
    if (!effect) return effect.error();
    take.effect = *effect;
    cancelled_ = false;
    progress_ = {};
    error_.clear();
    job_ = export_worker_.start([this, take, options, file] {
        return bake::write_frames(take, options, file, [this](const bake::Progress& progress) {
            const std::scoped_lock lock(progress_in_use_);
            progress_ = progress;
            return !cancelled_;
        });
    });
    return {};
}

void ExportDialog::choose_file(const bake::Options& options) {
    const ExportFormat& format = export_formats[format_];
    const Document& document = session_.document;
    browser_.emplace(FileBrowser::Request{
        "Export as",
        document.folder(),
        {&format.extension, 1},
        fmt::format("{}{}{}", utf8_of(path_of(document.name()).stem()), format.suffix,
                    format.extension),
        [this, options](const fs::path& file) { return start(options, file); }});
}

void ExportDialog::show_options(const Graphics& graphics, const bake::View& view) {
    form_row("Format");
    for (int i = 0; i < std::ssize(export_formats); ++i) {
        if (i > 0) ImGui::SameLine(0, 4);
        if (button(export_formats[i].name, format_ == i)) format_ = i;
    }
    form_row("Frame size");
    ImGui::SetNextItemWidth(150);
    setting_input("export width", size_.width, 1, 4096, "wide");
    ImGui::SameLine(0, 4);
    ImGui::SetNextItemWidth(-FLT_MIN);
    setting_input("export height", size_.height, 1, 4096, "high");
    form_row("Frames");
    setting_input("export frames", frames_, 0, bake::most_frames,
                  frames_ == 0 ? "as many as it takes" : "");
    form_row("Frame rate");
    setting_input("export fps", fps_, 1, 240, "a second");
    ImGui::Checkbox("The last frame leads into the first", &loop_);
    ImGui::Checkbox("Transparent background", &transparent_);
    paragraph("It has the emitters that show, and the viewport's angle, bloom, seed and motion.");
    if (!error_.empty()) {
        paragraph(error_, error_color);
        mark("export error");
    }
    ImGui::Spacing();
    if (button("Export", true, 100)) {
        choose_file({.shot = {.size = size_,
                              .background = transparent_ ? Color{0, 0, 0, 0} : graphics.background,
                              .passes = graphics.passes(),
                              .yaw = std::remainder(view.yaw, 360.0F),
                              .pitch = view.pitch},
                     .frames = frames_ > 0 ? std::optional(frames_) : std::nullopt,
                     .fps = fps_,
                     .loop = loop_});
    }
    ImGui::SameLine();
    if (button("Close", false, 100) || key_pressed(ImGuiKey_Escape)) open_ = false;
}

void ExportDialog::show_progress() {
    constexpr std::array stages{"Planning", "Framing", "Drawing", "Writing"};
    const auto [stage, done, total] = [&] {
        const std::scoped_lock lock(progress_in_use_);
        return progress_;
    }();
    std::string text = stages[static_cast<std::size_t>(stage)];
    if (total > 0) text += fmt::format(" {} of {}", done, total);
    label(cancelled_ ? "Cancelling" : text);
    ImGui::ProgressBar(total > 0 ? static_cast<float>(done) / static_cast<float>(total) : 0,
                       {-FLT_MIN, 8}, "");
    if (button("Cancel export", false, 130) || key_pressed(ImGuiKey_Escape)) cancelled_ = true;
    if (!is_ready(job_)) return;

    const Result<bake::Baked> baked = job_.get();
    if (baked) {
        session_.notice = {fmt::format("Exported {} frames to {}{}", baked->frames,
                                       utf8_of(baked->files.front()),
                                       baked->empty ? ", but no particle shows in them" : "")};
        for (const Error& warning : baked->warnings) session_.notice.text += "\n" + warning.text();
        open_ = false;
    } else if (!cancelled_) {
        error_ = baked.error().text();
    }
}

void ExportDialog::show(const Graphics& graphics, const bake::View& view) {
    if (browser_) {
        if (!browser_->show()) browser_.reset();
    } else if (begin_dialog("export", "Export", 480)) {
        job_.valid() ? show_progress() : show_options(graphics, view);
        end_dialog(!open_ || browser_);
    }
}

} // namespace motes::editor
