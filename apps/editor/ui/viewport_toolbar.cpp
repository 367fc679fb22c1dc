// The row of buttons along the top of `ViewportPanel`, and their popups.
#include "ui/inputs.hpp"
#include "ui/viewport.hpp"

#include <array>
#include <cmath>

namespace motes::editor {
namespace {

bool tool_button(const char* text, bool lit, std::string_view help, float gap = 2) {
    flow(text_size(text).x + 16, gap);
    const bool pressed = button(text, lit);
    tip(help);
    return pressed;
}

/// A row of buttons for the values of an enumeration.
template <class Choice>
void show_choices(Choice& choice, std::initializer_list<const char*> names) {
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) ImGui::SameLine(0, 2);
        if (button(names.begin()[i], choice == static_cast<Choice>(i), 84))
            choice = static_cast<Choice>(i);
    }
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

void ViewportPanel::show_scene_options() {
    SceneSettings& scene = session_.preferences.scene;
    if (tool_button("Scene", false, "Day and night, the light, and the background"))
        ImGui::OpenPopup("scene");
    ImGui::SetNextWindowSize({276, 0});
    if (!ImGui::BeginPopup("scene")) return;
    show_choices(scene.sky, {"Studio", "Day", "Night"});
    form_row("Light from", 90);
    setting_input("light bearing", scene.light_bearing, -180, 180, "°");
    form_row("Its height", 90);
    setting_input("light height", scene.light_height, -90, 90, "°");
    if (scene.sky == Sky::studio) {
        form_row("Background", 90);
        color_input("background", graphics_.background, session_.preferences.swatches, false);
    }
    if (button("Background image…")) {
        session_.ask_for_asset(FieldInfo::Kind::texture, [this](const fs::path& file) {
            graphics_.backdrop = utf8_of(file);
            return Status{};
        });
        ImGui::CloseCurrentPopup();
    }
    if (!graphics_.backdrop.empty()) {
        ImGui::SameLine();
        if (button("No image")) graphics_.backdrop.clear();
    }
    ImGui::EndPopup();
}

void ViewportPanel::show_view_options() {
    if (tool_button("Show", mode_ != Mode::shaded,
                    "Overdraw, cost, bloom, and the marks in the picture"))
        ImGui::OpenPopup("view");
    if (!ImGui::BeginPopup("view")) return;
    const Mode before = mode_;
    show_choices(mode_, {"Shaded", "Overdraw", "Costs"});
    if (mode_ != before) ImGui::CloseCurrentPopup();
    checkbox("Bloom", graphics_.bloom, "Bloom, as a game may add");
    checkbox("Grid", graphics_.grid, "Grid");
    checkbox("Outlines", graphics_.outlines, "Outlines and gizmos");
    checkbox("Bounds", graphics_.bounds, "The box round all particles");
    ImGui::EndPopup();
}

void ViewportPanel::show_motion_options() {
    Preview::Setup& setup = session_.preview.setup;
    const bool loops = setup.loop != Vec3{};
    const bool travels = setup.velocity != Vec3{};
    if (tool_button("Motion", loops || travels,
                    "Moves the effect along a path, to try trails. It is no part of the file."))
        ImGui::OpenPopup("motion");
    if (!ImGui::BeginPopup("motion")) return;
    const auto choose = [&](Vec3 loop, Vec3 velocity) {
        setup.loop = loop, setup.velocity = velocity;
    };
    const float reach = std::max(std::round(view().height * 3) / 10, 0.1F);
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

void ViewportPanel::show_toolbar(const Outlines& outlines) {
    SceneSettings& scene = session_.preferences.scene;
    if (button("Move", gizmos.tool == Tool::move)) gizmos.tool = Tool::move;
    tip("Arrows that move the emitter, its shape or a beam's end (W)");
    if (tool_button("Turn", gizmos.tool == Tool::turn,
                    "Rings that turn the emitter or its shape (E)"))
        gizmos.tool = Tool::turn;
    if (tool_button("Scale", gizmos.tool == Tool::scale,
                    "Knobs that scale the emitter or its shape (R)"))
        gizmos.tool = Tool::scale;
    gizmos.show_targets(outlines);
    if (tool_button("2D", view().flat,
                    "A flat camera from the front, or one that circles the effect", 10)) {
        const bake::View other = bake::View::for_effect({.dimensions = view().flat ? 3U : 2U});
        projection_.view = {other.flat, view().target, view().height, other.yaw, other.pitch};
    }
    if (tool_button("Fit", false, "Fits the effect into the picture (F)")) frame();
    if (tool_button("Floor", scene.floor,
                    "A solid floor at the height 0. It only shows; a collider stops particles.",
                    10))
        scene.floor = !scene.floor;
    if (tool_button("Figure", scene.figure, "A person who is 1.8 units tall"))
        scene.figure = !scene.figure;
    show_scene_options();
    show_view_options();
    show_motion_options();
}

} // namespace motes::editor
