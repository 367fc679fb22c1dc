#include "ui/scene.hpp"

#include "model/edits.hpp"
#include "play/guides.hpp"
#include "play/theme.hpp"
#include "ui/widgets.hpp"

#include <epoxy/gl.h>
#include <glm/geometric.hpp>

#include <array>
#include <cmath>

namespace motes::editor {
namespace {

constexpr float grip_reach = 9;
constexpr float arrow_pixels = 56;
constexpr ImU32 shape_color = IM_COL32(110, 200, 255, 200);
constexpr ImU32 collider_color = IM_COL32(130, 230, 140, 170);
constexpr ImU32 bounds_color = IM_COL32(200, 200, 200, 110);
constexpr ImU32 path_color = IM_COL32(255, 176, 84, 110);

ImVec2 to_imgui(glm::vec2 point) {
    return {point.x, point.y};
}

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

std::optional<glm::vec2> Scene::pixel(glm::vec3 point) const {
    const auto inside = cli::pixel_of(point, view_, size_);
    return inside ? std::optional(*inside + corner_) : std::nullopt;
}

glm::vec2 Scene::mouse() const {
    return {ImGui::GetMousePos().x, ImGui::GetMousePos().y};
}

void Scene::show_background_options() {
    ImGui::SameLine(0, 12);
    if (button("Background")) ImGui::OpenPopup("background");
    if (!ImGui::BeginPopup("background")) return;
    ImGui::SetNextItemWidth(220);
    color_input("background", stage_.background, false);
    if (button("Image…")) {
        workspace_.file_request = {
            false, [this](const fs::path& file) { stage_.backdrop = utf8_of(file); }};
        ImGui::CloseCurrentPopup();
    }
    if (!stage_.backdrop.empty()) {
        ImGui::SameLine();
        if (button("No image")) stage_.backdrop.clear();
    }
    ImGui::EndPopup();
}

void Scene::show_motion_options() {
    Preview::Setup& setup = workspace_.preview.setup;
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

void Scene::show_toolbar() {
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
    toggle_button("Grid", stage_.grid, "The ground, or the plane of a 2D effect");
    toggle_button("Outlines", stage_.outlines,
                  "The emitter's shape and the colliders, with handles to drag");
    toggle_button("Bounds", stage_.bounds, "The box round all particles");
    toggle_button("Bloom", stage_.bloom, "A halo round bright light, as a game may add");
    show_background_options();
    show_motion_options();
}

void Scene::follow_effect() {
    Preview& preview = workspace_.preview;
    const Effect& effect = workspace_.document.effect().source();
    if (std::exchange(dimensions_, effect.dimensions) != effect.dimensions) {
        view_ = bake::View::for_effect(effect);
        frame();
    }
    if (std::exchange(wants_framing_, false)) {
        view_ = bake::frame_take(preview.take(), view_, size_);
        view_.height *= 1.25F; // Room for the toolbar, and for the effect to grow.
    }
    origin_ = cli::to_glm(
        preview.motion().position_at(static_cast<double>(preview.frame()) / frame_rate));
}

std::vector<glm::vec3> Scene::arrows_of(const Handle& handle) const {
    const bool leads = handle.path == with_arrows_ || (handle.path.ends_with(".start.position") &&
                                                       !with_arrows_.starts_with("colliders"));
    if (handle.along || !leads) return {};
    if (view_.flat || dimensions_ == 2) return {{1, 0, 0}, {0, 1, 0}};
    return {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
}

std::optional<Scene::Grip> Scene::grip_at_mouse(const Outlines& outlines) const {
    std::optional<Grip> nearest;
    float reach = grip_reach;
    const auto offer = [&](const Grip& grip, glm::vec3 point) {
        const auto at = pixel(origin_ + point);
        if (!at || glm::distance(*at, mouse()) >= reach) return;
        reach = glm::distance(*at, mouse());
        nearest = grip;
    };
    for (const Handle& handle : outlines.handles) {
        offer({handle, handle.along}, handle.at);
        for (const glm::vec3 axis : arrows_of(handle)) {
            for (const float share : {0.5F, 0.75F, 1.0F}) {
                offer({handle, axis},
                      handle.at + axis * (share * arrow_pixels * units_per_pixel()));
            }
        }
    }
    return nearest;
}

void Scene::drag(const Grip& grip) {
    const glm::vec3 start = origin_ + grip.handle.at;
    const auto under = [&](glm::vec2 at) {
        return cli::point_at(at - corner_, start, view_, size_);
    };
    glm::vec3 shift = under(mouse()) - under(pressed_at_);
    if (grip.axis) {
        // The part of the axis that points at the eye does not show, and so is not dragged.
        const glm::vec3 back = cli::to_glm(view_.axes().back);
        const glm::vec3 seen = *grip.axis - back * glm::dot(*grip.axis, back);
        shift = *grip.axis * (glm::dot(shift, seen) / std::max(glm::dot(seen, seen), 0.01F));
    }
    if (dimensions_ == 2) shift.z = 0;
    const JsonValue value = value_at(grip.handle, grip.handle.at + shift, 2 * units_per_pixel());
    workspace_.report(set_field(workspace_.document, grip.handle.path, value));
}

void Scene::follow_mouse(const Outlines& outlines) {
    const ImGuiIO& io = ImGui::GetIO();
    hovered_ =
        ImGui::IsItemHovered() && !ImGui::IsItemActive() ? grip_at_mouse(outlines) : std::nullopt;
    if (ImGui::IsItemHovered() && io.MouseWheel != 0)
        cli::zoom_by_wheel(view_, io.MouseWheel, mouse() - corner_, size_);
    if (ImGui::IsItemActivated()) {
        held_ = io.MouseDown[0] ? grip_at_mouse(outlines) : std::nullopt;
        pressed_at_ = mouse();
        if (held_ && !held_->handle.along) with_arrows_ = held_->handle.path;
    } else if (!ImGui::IsItemActive()) {
        held_.reset();
    } else if (const glm::vec2 moved(io.MouseDelta.x, io.MouseDelta.y); moved != glm::vec2(0)) {
        if (held_) {
            drag(*held_);
        } else if (io.MouseDown[0] && !io.KeyShift && !view_.flat) {
            cli::orbit(view_, moved);
        } else {
            cli::pan(view_, mouse() - corner_ - moved, mouse() - corner_, size_);
        }
    }
    if (hovered_ || held_) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (hovered_) {
        ImGui::BeginTooltip();
        label(hovered_->handle.path.substr(hovered_->handle.path.starts_with("emitters")
                                               ? hovered_->handle.path.find('.') + 1
                                               : 0));
        ImGui::EndTooltip();
    }
}

void Scene::draw_particles() {
    const ImGuiIO& io = ImGui::GetIO();
    const auto scaled = [&](auto units) {
        return static_cast<int>(
            std::lround(static_cast<float>(units) * io.DisplayFramebufferScale.y));
    };
    const Viewport pixels{scaled(size_.width), scaled(size_.height)};
    glDisable(GL_SCISSOR_TEST);
    glViewport(scaled(corner_.x), scaled(io.DisplaySize.y - corner_.y) - pixels.height,
               pixels.width, pixels.height);
    const Color backing = stage_.backdrop.empty() ? Color{stage_.background.r, stage_.background.g,
                                                          stage_.background.b, 1}
                                                  : Color{0, 0, 0, 0};
    const bool in_passes = stage_.bloom && stage_.post.begin(backing);
    const Camera camera = view_.camera(pixels);
    Status drawn =
        stage_.renderer.draw(workspace_.preview.replay().world().draw_list(camera), camera);
    if (const Status ended = in_passes ? stage_.post.end(stage_.passes()) : Status{}; drawn)
        drawn = ended;
    draw_error_ = drawn ? "" : drawn.error().text();
}

// ImGui calls back for the particles, so that they come over the backdrop and under the panels.
void Scene::draw_picture() {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const glm::vec2 size(size_.width, size_.height);
    const auto [red, green, blue, alpha] = stage_.background;
    list.AddRectFilled(to_imgui(corner_), to_imgui(corner_ + size), ImColor(red, green, blue));
    if (!stage_.backdrop.empty()) {
        const Pictures::Picture& image = pictures_.load(stage_.backdrop);
        if (image.id == nullptr) {
            workspace_.report(Error{image.error});
            stage_.backdrop.clear();
        } else {
            const glm::vec2 cover = size / glm::vec2(image.size.x, image.size.y);
            const glm::vec2 half = cover / (2 * std::max(cover.x, cover.y));
            list.AddImage(image.id, to_imgui(corner_), to_imgui(corner_ + size),
                          to_imgui(0.5F - half), to_imgui(0.5F + half));
        }
    }
    // The passes lay an opaque picture over what is there.
    if (stage_.grid && !stage_.bloom) cli::draw_grid(view_, size_, stage_.background, corner_);
    list.AddCallback(
        [](const ImDrawList*, const ImDrawCmd* call) {
            static_cast<Scene*>(call->UserCallbackData)->draw_particles();
        },
        this);
    list.AddCallback(ImDrawCallback_ResetRenderState,
                     nullptr); // NOLINT(performance-no-int-to-ptr): ImGui's macro.
    if (stage_.grid && stage_.bloom) cli::draw_grid(view_, size_, stage_.background, corner_);
}

void Scene::draw_line(const Polyline& line, ImU32 color, glm::vec3 offset) const {
    for (std::size_t i = 1; i < line.size(); ++i) {
        const auto from = pixel(line[i - 1] + offset);
        const auto to = pixel(line[i] + offset);
        if (from && to)
            ImGui::GetWindowDrawList()->AddLine(to_imgui(*from), to_imgui(*to), color, 1.3F);
    }
}

void Scene::draw_handles(const Outlines& outlines) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const std::optional<Grip>& hot = held_ ? held_ : hovered_;
    for (const Handle& handle : outlines.handles) {
        const auto at = pixel(origin_ + handle.at);
        if (!at) continue;
        const auto lit = [&](std::optional<glm::vec3> axis, ImU32 color) {
            return hot && hot->handle.path == handle.path && hot->axis == axis ? cli::accent_color
                                                                               : color;
        };
        for (const glm::vec3 axis : arrows_of(handle)) {
            const auto end = pixel(origin_ + handle.at + axis * (arrow_pixels * units_per_pixel()));
            if (!end) continue;
            const ImU32 color = lit(
                axis, ImColor(0.4F + 0.6F * axis.x, 0.45F + 0.45F * axis.y, 0.4F + 0.6F * axis.z));
            list.AddLine(to_imgui(*at), to_imgui(*end), color, 1.6F);
            list.AddCircleFilled(to_imgui(*end), 3.5F, color);
        }
        const ImVec2 middle = to_imgui(*at);
        const ImU32 color =
            lit(handle.along, handle.path.starts_with("colliders") ? collider_color : shape_color) |
            IM_COL32_A_MASK;
        list.AddCircleFilled(middle, handle.along ? 5 : 7, IM_COL32(0, 0, 0, 150));
        handle.along ? list.AddRectFilled(middle - ImVec2(3, 3), middle + ImVec2(3, 3), color)
                     : list.AddCircle(middle, 5.5F, color, 0, 2);
        mark("handle " + handle.path, middle - ImVec2(4, 4), middle + ImVec2(4, 4));
    }
}

void Scene::draw_marks(const Outlines& outlines) {
    Preview& preview = workspace_.preview;
    const bake::Motion motion = preview.motion();
    if (stage_.outlines && (motion.loop != Vec3{} || motion.velocity != Vec3{})) {
        Polyline path(97);
        const double seconds = motion.loop != Vec3{}
                                   ? motion.lap_seconds
                                   : static_cast<double>(preview.setup.frames) / frame_rate;
        for (int i = 0; i < std::ssize(path); ++i)
            path[i] = cli::to_glm(motion.position_at(seconds * i / 96));
        draw_line(path, path_color);
    }
    if (const auto box = stage_.bounds
                             ? preview.replay().world().bounds(preview.replay().instance())
                             : std::nullopt) {
        const glm::vec3 min = cli::to_glm(box->min);
        const glm::vec3 max = cli::to_glm(box->max);
        for (const Polyline& edge : box_edges((min + max) / 2.0F, max - min))
            draw_line(edge, bounds_color);
    }
    for (const Polyline& line : outlines.colliders) draw_line(line, collider_color, origin_);
    for (const Polyline& line : outlines.shape) draw_line(line, shape_color, origin_);
    draw_handles(outlines);
}

void Scene::show() {
    const ImVec2 size = ImGui::GetWindowSize();
    corner_ = {ImGui::GetWindowPos().x, ImGui::GetWindowPos().y};
    size_ = {std::max(static_cast<int>(size.x), 1), std::max(static_cast<int>(size.y), 1)};
    follow_effect();
    const Document& document = workspace_.document;
    Outlines outlines =
        stage_.outlines ? outlines_of(document.text(), workspace_.selected) : Outlines{};
    if (stage_.outlines && workspace_.selected && outlines.shape.empty()) {
        outlines.shape =
            birth_box_.edges(document.effect().source(), *workspace_.selected, document.loaders());
    }
    draw_marks(outlines);

    // The toolbar has a ground of its own, to be read over any background.
    const float bar = ImGui::GetFrameHeight() + 12;
    ImGui::GetWindowDrawList()->AddRectFilled(to_imgui(corner_),
                                              to_imgui(corner_) + ImVec2(size.x, bar),
                                              ImGui::GetColorU32(ImGuiCol_WindowBg, 0.85F));
    ImGui::SetCursorPos({8, 6});
    show_toolbar();
    ImGui::SetCursorPos({0, bar});
    ImGui::InvisibleButton("picture", {std::max(size.x, 1.0F), std::max(size.y - bar, 1.0F)},
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    mark("picture");
    follow_mouse(outlines);
    draw_picture();
}

} // namespace motes::editor
