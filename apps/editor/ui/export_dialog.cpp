#include "ui/export_dialog.hpp"

#include "ui/inputs.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace motes::editor {
namespace {

struct ExportFormat {
    const char* name;
    std::string_view suffix;
    std::string_view extension;
};

/// In the order of `bake::Format`.
constexpr std::array export_formats{
    ExportFormat{"Sheet", "_sheet", ".png"}, ExportFormat{"Frames", "_####", ".png"},
    ExportFormat{"GIF", "", ".gif"}, ExportFormat{"WebP", "", ".webp"}};

constexpr float export_captions = 96;

/// The input shows 0 for a setting that the baker is to choose.
template <class Number>
bool optional_setting(const char* caption, const char* name, std::optional<Number>& setting,
                      float most, std::string_view unit = {}) {
    form_row(caption, export_captions);
    Number number = setting.value_or(0);
    if (!setting_input(name, number, 0, most, setting ? unit : "automatic")) return false;
    setting = number > 0 ? std::optional(number) : std::nullopt;
    return true;
}

bool is_png(bake::Format format) {
    return format == bake::Format::sheet || format == bake::Format::sequence;
}

} // namespace

void ExportDialog::open() {
    open_ = true;
    error_.clear();
    preview_.outdate();
}

Status ExportDialog::start(const bake::Options& options, const fs::path& file) {
    if (const auto format = bake::format_of(file); !format) return format.error();
    bake::Take take = session_.preview.take();
    const Result<CompiledEffect> effect = session_.document.for_export(take.effect);
    if (!effect) return effect.error();
    take.effect = *effect;
    preview_.outdate();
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
    const ExportFormat& chosen = export_formats[static_cast<std::size_t>(format_)];
    const Document& document = session_.document;
    const std::string name = fmt::format("{}{}{}", utf8_of(path_of(document.name()).stem()),
                                         chosen.suffix, chosen.extension);
    session_.file_request = {
        {"Export as", document.folder(), {&chosen.extension, 1}, name},
        [this, options](const fs::path& file) { return start(options, file); }};
}

bake::Options ExportDialog::options_for(const Graphics& graphics, const bake::View& view) const {
    bake::Options options = options_;
    options.premultiplied = options.premultiplied && is_png(format_);
    if (!transparent_)
        options.shot.background =
            color_of(session_.preferences.scene.sky).value_or(graphics.background);
    if (!has_viewport_look_) return options;
    options.shot.passes = graphics.passes();
    options.shot.yaw = std::remainder(view.yaw, 360.0F);
    options.shot.pitch = view.pitch;
    return options;
}

bool ExportDialog::show_format() {
    const bake::Format before = format_;
    const float width = (ImGui::GetContentRegionAvail().x - 6) / export_formats.size();
    for (std::size_t i = 0; i < export_formats.size(); ++i) {
        if (i > 0) ImGui::SameLine(0, 2);
        if (button(export_formats[i].name, format_ == static_cast<bake::Format>(i), width))
            format_ = static_cast<bake::Format>(i);
    }
    return format_ != before;
}

bool ExportDialog::show_timing() {
    bool changed = optional_setting("Frames", "export frames", options_.frames, bake::most_frames);
    tip("They cover the whole effect, unless a frame rate is given too");
    changed |= optional_setting("Frame rate", "export fps", options_.fps, 240, "a second");
    changed |= checkbox("export loop", options_.loop, "The last frame leads into the first");
    return changed;
}

bool ExportDialog::show_layout() {
    form_row("Frame size", export_captions);
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x / 2 - 2);
    bool changed = setting_input("export width", options_.shot.size.width, 1, 4096, "wide");
    ImGui::SameLine(0, 4);
    ImGui::SetNextItemWidth(-FLT_MIN);
    changed |= setting_input("export height", options_.shot.size.height, 1, 4096, "high");
    if (format_ == bake::Format::sheet) {
        changed |= optional_setting("Columns", "export columns", options_.columns, 1024);
        form_row("Padding", export_captions);
        setting_input("export padding", options_.padding, 0, 64, "pixels");
        tip("Round each frame, so that filtering does not reach the next");
    }
    changed |= checkbox("export power of two", options_.power_of_two, "Power-of-two sizes");
    return changed;
}

bool ExportDialog::show_look() {
    bool changed = checkbox("export transparent", transparent_, "Transparent background");
    if (is_png(format_))
        checkbox("export premultiplied", options_.premultiplied, "Premultiplied alpha");
    changed |= checkbox("export whole", options_.whole, "Frame the farthest spark too");
    changed |= checkbox("export viewport", has_viewport_look_, "The viewport's angle and bloom");
    return changed;
}

std::string ExportDialog::summary(const bake::Options& options) const {
    const bake::Baked& baked = *preview_.baked();
    std::string text =
        fmt::format("{} frames at {:.4g} a second, from {:.3g} s to {:.3g} s.", baked.frames,
                    baked.fps, baked.start, baked.start + baked.frames / baked.fps);
    if (format_ != bake::Format::sheet) return text;
    const bake::SheetLayout sheet = bake::lay_out_sheet(options, baked.frames);
    return text + fmt::format("\n{} by {} of them make {} × {} pixels.", sheet.columns, sheet.rows,
                              sheet.width, sheet.height);
}

void ExportDialog::show_preview(const bake::Options& options) {
    const ImVec2 size(ImGui::GetContentRegionAvail().x,
                      ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeightWithSpacing());
    const bool has_sheet = format_ == bake::Format::sheet;
    if (has_sheet && shows_sheet_) {
        preview_.show_sheet(options, size);
    } else {
        preview_.show_frames(options_.crop, size);
    }
    if (button("Framing", !has_sheet || !shows_sheet_)) shows_sheet_ = false;
    tip("Drag the box to move the frame, and its edge to resize it");
    if (has_sheet) {
        ImGui::SameLine(0, 2);
        if (button("Cells", shows_sheet_)) shows_sheet_ = true;
    }
    ImGui::SameLine(0, 12);
    if (options_.crop != bake::Crop{}) {
        if (button("Reset the box")) options_.crop = {};
        ImGui::SameLine(0, 12);
    }
    ImGui::AlignTextToFramePadding();
    faint(preview_.is_current() ? "" : "Drawing the preview…");
}

void ExportDialog::show_options(const Graphics& graphics, const bake::View& view) {
    constexpr float form_width = 310;
    const float height = std::clamp(ImGui::GetIO().DisplaySize.y - 190, 200.0F, 640.0F);
    const bake::Options options = options_for(graphics, view);
    preview_.follow(session_.preview.take(), options, format_);
    ImGui::BeginChild("preview", {-form_width - 16, height}, false, unscrolled);
    show_preview(options);
    ImGui::EndChild();
    ImGui::SameLine(0, 16);
    ImGui::BeginChild("options", {0, height});
    for (const auto part : {&ExportDialog::show_format, &ExportDialog::show_timing,
                            &ExportDialog::show_layout, &ExportDialog::show_look}) {
        if ((this->*part)()) preview_.outdate();
        ImGui::Spacing();
    }
    if (const std::string& error = error_.empty() ? preview_.error() : error_; !error.empty()) {
        paragraph(error, error_color);
        mark("export error");
    } else if (preview_.baked()) {
        paragraph(summary(options));
        if (preview_.is_current()) mark("export summary");
    }
    ImGui::EndChild();
    ImGui::SetCursorPosX(ImGui::GetWindowWidth() - 20 - form_width);
    if (button("Export", true, form_width / 2 - 4)) choose_file(options_for(graphics, view));
    ImGui::SameLine();
    if (button("Close", false, form_width / 2 - 4) || key_pressed(ImGuiKey_Escape)) {
        open_ = false;
        preview_.outdate();
    }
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
    const float width =
        job_.valid() ? 480 : std::clamp(ImGui::GetIO().DisplaySize.y + 200, 700.0F, 1040.0F);
    if (!begin_dialog("export", "Export", width)) return;
    job_.valid() ? show_progress() : show_options(graphics, view);
    end_dialog(!open_ || session_.file_request);
}

} // namespace motes::editor
