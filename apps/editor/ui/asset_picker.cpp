#include "ui/asset_picker.hpp"

#include "play/theme.hpp"
#include "ui/widgets.hpp"

#include <motes/image.hpp>
#include <motes/mesh.hpp>
#include <motes/presets.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>

namespace motes::editor {
namespace {

constexpr float thumbnail_side = 64;
constexpr std::size_t thumbnails_across = 8;

std::string short_asset_name(const std::string& name) {
    if (name.empty()) return "none";
    if (name.starts_with("data:")) return "embedded";
    return name.substr(name.starts_with("builtin:") ? name.find(':') + 1 : 0);
}

} // namespace

const Pictures::Picture& AssetPicker::picture_of(const std::string& name) {
    return pictures_.load(asset_source(name, session_.document.folder()));
}

void AssetPicker::choose(const std::string& path, const std::string& name) {
    session_.report(set_asset(session_.document, path, name));
}

void AssetPicker::list_images() {
    const Document& document = session_.document;
    images_.clear();
    const auto add = [&](std::string name) {
        if (std::ranges::count(images_, name) == 0) images_.push_back(std::move(name));
    };
    for (const BuiltinTexture& texture : builtin_textures()) add(std::string(texture.source));
    for (const std::string& field : fields_of_kind(document.text(), {FieldInfo::Kind::texture})) {
        add(document.text().root().find(field)->text);
    }
    for (const fs::path& file : files_in(document.folder(), image_extensions()))
        add(asset_name(file, document.folder()));
}

void AssetPicker::offer_textures(const std::string& path, const std::string& chosen) {
    const ImVec2 cell(thumbnail_side, thumbnail_side + 20);
    const float rows = std::ceil(static_cast<float>(images_.size()) / thumbnails_across);
    bool done = false;
    const auto until = std::chrono::steady_clock::now() + std::chrono::milliseconds(25);
    ImGui::BeginChild("thumbnails",
                      {thumbnails_across * (cell.x + 8) + 6, std::min(rows, 5.3F) * (cell.y + 5)});
    for (std::size_t i = 0; i < images_.size(); ++i) {
        const IdScope id(std::to_string(i));
        const std::string caption = short_asset_name(images_[i]);
        if (i % thumbnails_across != 0) ImGui::SameLine();
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        if (ImGui::InvisibleButton("thumbnail", cell)) {
            choose(path, images_[i]);
            done = true;
        }
        if (ImGui::IsWindowAppearing() && images_[i] == chosen) ImGui::SetScrollHereY();
        if (!ImGui::IsItemVisible()) continue;
        mark(caption);
        tip(i < builtin_textures().size() ? builtin_textures()[i].help : std::string_view(caption));
        // A few load in each frame, so that the list opens at once.
        const bool known =
            pictures_.find(asset_source(images_[i], session_.document.folder())) != nullptr;
        if (!known) ask_for_frame();
        draw_fitted(known || std::chrono::steady_clock::now() < until ? picture_of(images_[i])
                                                                      : Pictures::Picture{},
                    corner, {cell.x, cell.x});
        draw_text(corner + ImVec2(2, cell.x + 2), cell.x, caption,
                  ImGui::GetColorU32(ImGuiCol_TextDisabled));
        if (images_[i] == chosen || ImGui::IsItemHovered()) {
            ImGui::GetWindowDrawList()->AddRect(corner, corner + ImVec2(cell.x, cell.x),
                                                cli::accent_color, 4);
        }
    }
    ImGui::EndChild();
    if (done) ImGui::CloseCurrentPopup();
}

void AssetPicker::show(const std::string& path, const std::string& name, FieldInfo::Kind kind) {
    const bool pictured = kind == FieldInfo::Kind::texture;
    const bool has_picture = pictured && !name.empty();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size(ImGui::GetContentRegionAvail().x, pictured ? 44 : ImGui::GetFrameHeight());
    if (ImGui::Button("##asset", size)) {
        if (pictured) list_images();
        ImGui::OpenPopup("assets");
    }
    mark(path);
    mark(path + " " + short_asset_name(name));
    const bool missing = has_picture && picture_of(name).id == ImTextureID{};
    if (has_picture) draw_fitted(picture_of(name), corner + ImVec2(2, 2), {40, 40});
    if (missing) tip(picture_of(name).error);
    const ImVec2 inset(pictured ? 52 : 8, (size.y - ImGui::GetFontSize()) / 2);
    draw_text(corner + inset, size.x - inset.x, short_asset_name(name),
              missing ? error_color : ImGui::GetColorU32(ImGuiCol_Text));

    if (!pictured) ImGui::SetNextWindowSize({460, 0});
    if (!ImGui::BeginPopup("assets")) return;
    if (pictured) offer_textures(path, name);
    const auto offer = [&](const std::string& source, std::string_view help) {
        if (list_item(short_asset_name(source), source == name, help)) choose(path, source);
    };
    if (kind == FieldInfo::Kind::mesh) {
        for (const BuiltinMesh& builtin : builtin_meshes())
            offer(std::string(builtin.source), builtin.help);
    }
    if (kind == FieldInfo::Kind::file)
        offer("builtin:convection", "Rises in the middle, and sinks round that");
    if (button("From a file…")) {
        session_.ask_for_asset(kind, [this, path](const fs::path& file) {
            return set_asset(session_.document, path, asset_name(file, session_.document.folder()));
        });
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void AssetPicker::show_flipbook(const std::string& texture, const JsonValue& book) {
    constexpr int max_cells_drawn = 1024;
    const ImVec2 box(ImGui::GetContentRegionAvail().x, 128);
    const auto [min, max] = draw_fitted(picture_of(texture), ImGui::GetCursorScreenPos(), box);
    ImGui::Dummy(box);
    const auto number = [](const JsonValue& object, const char* name, double initial) {
        return static_cast<float>(object.find(name) != nullptr ? object.find(name)->as_number()
                                                               : initial);
    };
    const auto draw_cell = [origin = min, size = max - min](int index, TextureRect cell) {
        const ImVec2 from = origin + ImVec2(cell.x * size.x, cell.y * size.y);
        const ImVec2 extent(cell.width * size.x, cell.height * size.y);
        ImGui::GetWindowDrawList()->AddRect(from, from + extent + ImVec2(1, 1),
                                            faded(cli::accent_color, 0.45F));
        if (extent.x > 40 && extent.y > 16)
            draw_text(from + ImVec2(3, 1), extent.x, std::to_string(index), cli::accent_color);
    };
    if (const JsonValue* atlas = book.find("atlas")) {
        for (int i = 0; i < std::ssize(atlas->children); ++i) {
            const JsonValue& cell = atlas->children[i];
            draw_cell(i, {number(cell, "x", 0), number(cell, "y", 0), number(cell, "width", 1),
                          number(cell, "height", 1)});
        }
        return;
    }
    const float columns = number(book, "columns", 1);
    const float rows = number(book, "rows", 1);
    const float count =
        std::min({number(book, "frames", columns * rows), columns * rows, float{max_cells_drawn}});
    for (int i = 0; i < static_cast<int>(count); ++i) {
        const std::div_t place = std::div(i, static_cast<int>(columns));
        draw_cell(i, {static_cast<float>(place.rem) / columns,
                      static_cast<float>(place.quot) / rows, 1 / columns, 1 / rows});
    }
}

bool offer_effects(Session& session, const char* popup,
                   const std::function<void(const std::string&)>& take) {
    ImGui::SetNextWindowSize({220, 380});
    if (!ImGui::BeginPopup(popup)) return false;
    bool is_chosen = list_item("From a file…");
    if (is_chosen) {
        const fs::path folder = session.document.folder();
        session.file_request = {
            {"Choose an effect", folder, Extensions(effect_extensions).first(1)},
            [take, folder](const fs::path& file) {
                take(asset_name(file, folder));
                return Status{};
            }};
    }
    ImGui::Separator();
    for (const Preset& preset : presets()) {
        if (!list_item(preset.name)) continue;
        take(std::string(preset.name));
        is_chosen = true;
    }
    ImGui::EndPopup();
    return is_chosen;
}

} // namespace motes::editor
