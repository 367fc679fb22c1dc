#include "ui/start_page.hpp"

#include "commands.hpp"
#include "play/imgui_versions.hpp"
#include "play/theme.hpp"
#include "ui/widgets.hpp"

#include <motes/file.hpp>
#include <motes/image.hpp>
#include <motes/presets.hpp>
#include <motes/take.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::editor {
namespace {

constexpr float sidebar_width = 250;
constexpr float min_card_width = 176;
constexpr float card_gap = 12;
constexpr Viewport card_pixels{288, 192};

Result<Image> draw_and_keep(const CompiledEffect& effect, const fs::path& file) {
    bake::Take take{effect, {.seed = 1}};
    if (bake::needs_motion(effect.expanded())) take.motion = bake::looping_motion(take);
    const auto still =
        bake::draw_still(take, {.size = card_pixels, .background = cli::default_background});
    if (!still) return still.error();
    std::error_code ignored;
    fs::create_directories(file.parent_path(), ignored);
    if (const auto png = encode_png(still->image)) (void)write_file(file, *png);
    return still->image;
}

} // namespace

StartPage::StartPage(ExportWorker& export_worker, const fs::path& cache)
    : export_worker_(export_worker) {
    for (const Preset& preset : presets()) {
        const auto effect = load_preset(preset.name);
        if (!effect) continue;
        const std::size_t version = std::hash<std::string_view>{}(preset.text);
        const Card& card =
            cards_.emplace_back(Card{std::string(preset.name), *effect,
                                     cache / fmt::format("{}-{:x}.png", preset.name, version)});
        if (const auto kept = load_texture(utf8_of(card.picture))) pictures_.add(card.name, *kept);
    }
}

void StartPage::ask_for_picture(const Card& card) {
    if (drawing_.valid()) return;
    being_drawn_ = card.name;
    drawing_ = export_worker_.start([card] { return draw_and_keep(card.effect, card.picture); });
}

bool StartPage::show_card(const Card& card, float width) {
    const IdScope id(card.name);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 box(width, std::round(width * card_pixels.height / card_pixels.width));
    const bool chosen = ImGui::InvisibleButton("card", box + ImVec2(0, 28));
    if (!ImGui::IsItemVisible()) return false;
    mark("preset " + card.name);
    tip(card.effect.source().description);
    const Pictures::Picture* picture = pictures_.find(card.name);
    if (picture == nullptr) ask_for_picture(card);
    draw_fitted(picture != nullptr ? *picture : Pictures::Picture{}, corner, box);
    if (ImGui::IsItemHovered())
        cli::add_outline(*ImGui::GetWindowDrawList(), corner, corner + box, cli::accent_color, 4,
                         2);
    draw_text(corner + ImVec2(2, box.y + 4), width, caption_of(card.name),
              ImGui::GetColorU32(ImGuiCol_Text));
    return chosen;
}

void StartPage::show_sidebar(std::span<const fs::path> recent, std::string_view open_name,
                             Choice& choice) {
    heading("motes");
    paragraph("Pick a preset to change, start afresh, or drop an effect file on this window.");
    ImGui::Spacing();
    if (button("New 3D effect", false, -FLT_MIN)) choice.document.emplace(Document::blank(3));
    if (button("New 2D effect", false, -FLT_MIN)) choice.document.emplace(Document::blank(2));
    choice.browse = button("Open a file…", false, -FLT_MIN);
    tip("A motes effect, or one from Unity, Godot, Cocos, Starling, libGDX or PixiJS");
    if (!open_name.empty()) {
        choice.go_back = button("Back to the open effect", true, -FLT_MIN);
        tip(open_name);
    }
    if (recent.empty()) return;
    ImGui::Dummy({0, 8});
    faint("Recent");
    for (const fs::path& file : recent) {
        const IdScope id(utf8_of(file));
        if (list_item(utf8_of(file.filename()), false, utf8_of(file.parent_path().filename())))
            choice.file = file;
        tip(utf8_of(file));
    }
}

StartPage::Choice StartPage::show(std::span<const fs::path> recent, std::string_view open_name) {
    if (is_ready(drawing_)) {
        // With no driver to draw them, the cards have only their names.
        const Result<Image> image = drawing_.get();
        pictures_.add(being_drawn_, image ? *image : Image{1, 1, {0, 0, 0, 0}});
    }
    Choice choice;
    ImGui::SetCursorPos({24, 20});
    ImGui::BeginChild("sidebar", {sidebar_width, 0});
    show_sidebar(recent, open_name, choice);
    ImGui::EndChild();
    ImGui::SameLine(0, 28);
    ImGui::BeginGroup();
    heading("Presets");
    ImGui::SameLine(0, 20);
    ImGui::SetNextItemWidth(240);
    text_input("preset search", search_, "Search");
    ImGui::BeginChild("gallery", {}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
    const float room = ImGui::GetContentRegionAvail().x;
    const int columns = std::max(static_cast<int>(room / (min_card_width + card_gap)), 1);
    int shown = 0;
    for (const Card& card : cards_) {
        if (!matches(caption_of(card.name), search_) &&
            !matches(card.effect.source().description, search_))
            continue;
        if (shown++ % columns != 0) ImGui::SameLine(0, card_gap);
        if (show_card(card,
                      std::max(std::floor(room / static_cast<float>(columns) - card_gap), 40.0F))) {
            choice.document.emplace(Document::from_preset(card.name));
        }
    }
    if (shown == 0) {
        paragraph("No preset matches \"" + search_ + "\".");
        mark("nothing found");
    }
    ImGui::EndChild();
    ImGui::EndGroup();
    return choice;
}

} // namespace motes::editor
