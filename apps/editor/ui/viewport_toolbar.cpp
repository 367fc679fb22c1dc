// The row of buttons along the top of `ViewportPanel`, and their popups.
#include "ui/viewport.hpp"
#include "ui/widgets.hpp"

#include <array>
#include <cmath>

namespace motes::editor {
namespace {

void toggle_button(const char* text, bool& on, std::string_view help) {
    ImGui::SameLine(0, 4);
    if (button(text, on)) on = !on;
    tip(help);
}

bool vector_setting(const char* name, Vec3& vector) {
    form_row(name, 90);
    const std::array parts{&vector.x, &vector.y, &vector.z};
    bool changed = false;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (i > 0) ImGui::SameLine(0, 4);
        ImGui::SetNextItemWidth(76);
        const std::string_view letter = std::string_view("xyz").substr(i, 1);
        changed |= setting_input(member_path(name, letter), *parts[i], -1e6F, 1e6F, letter);
    }
    return changed;
}

} // namespace

void ViewportPanel::show_background_options() {
    ImGui::SameLine(0, 12);
    if (button("Background")) ImGui::OpenPopup("background");
    if (!ImGui::BeginPopup("background")) return;
    ImGui::SetNextItemWidth(220);
    color_input("background", graphics_.background, false);
    if (button("Image…")) {
        session_.file_request = {FieldInfo::Kind::texture, [this](const fs::path& file) {
                                     graphics_.backdrop = utf8_of(file);
                                 }};
        ImGui::CloseCurrentPopup();
    }
    if (!graphics_.backdrop.empty()) {
        ImGui::SameLine();
        if (button("No image")) graphics_.backdrop.clear();
    }
    ImGui::EndPopup();
}

void ViewportPanel::show_motion_options() {
    Preview::Setup& setup = session_.preview.setup;
    const bool loops = setup.loop != Vec3{};
    const bool travels = setup.velocity != Vec3{};
    ImGui::SameLine(0, 4);
    if (button("Motion", loops || travels)) ImGui::OpenPopup("motion");
    tip("Moves the effect along a path, to try trails. It is no part of the file.");
    if (!ImGui::BeginPopup("motion")) return;
    const auto choose = [&](Vec3 loop, Vec3 velocity) {
        setup.loop = loop, setup.velocity = velocity;
    };
    const float reach = std::max(std::round(view_.height * 3) / 10, 0.1F);
    if (button("Still", !loops && !travels)) choose({}, {});
    ImGui::SameLine();
    if (button("Figure of eight", loops)) choose({reach, reach / 2, 0}, {});
    ImGui::SameLine();
    if (button("Straight line", travels)) choose({}, {reach / 2, 0, 0});
    if (travels) vector_setting("Velocity", setup.velocity);
    if (loops) {
        vector_setting("Reach", setup.loop);
        form_row("Lap", 90);
        setting_input("lap", setup.lap_seconds, 0.1F, 600, "s");
    }
    ImGui::EndPopup();
}

void ViewportPanel::show_toolbar() {
    for (const bool flat : {true, false}) {
        if (button(flat ? "2D" : "3D", view_.flat == flat)) {
            const bake::View turned = bake::View::for_effect({.dimensions = flat ? 2U : 3U});
            view_ = {flat, view_.target, view_.height, turned.yaw, turned.pitch};
        }
        tip(flat ? "A flat camera, from the front" : "A camera that circles the effect");
        ImGui::SameLine(0, 4);
    }
    if (button("Fit")) frame();
    tip("Fits the effect into the picture (F)");
    ImGui::SameLine(0, 8);
    ImGui::Dummy({});
    toggle_button("Grid", graphics_.grid, "The ground, or the plane of a 2D effect");
    toggle_button("Outlines", graphics_.outlines,
                  "The emitter's shape and the colliders, with handles to drag");
    toggle_button("Bounds", graphics_.bounds, "The box round all particles");
    toggle_button("Bloom", graphics_.bloom, "A halo round bright light, as a game may add");
    show_background_options();
    show_motion_options();
}

} // namespace motes::editor
