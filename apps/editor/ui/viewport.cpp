#include "ui/viewport.hpp"

#include "play/guides.hpp"
#include "ui/widgets.hpp"

#include <epoxy/gl.h>

#include <cmath>

namespace motes::editor {

std::optional<glm::vec2> ViewportPanel::pixel(glm::vec3 point) const {
    const auto inside = cli::pixel_of(point, view_, size_);
    return inside ? std::optional(*inside + corner_) : std::nullopt;
}

glm::vec2 ViewportPanel::mouse() const {
    return {ImGui::GetMousePos().x, ImGui::GetMousePos().y};
}

void ViewportPanel::follow_effect() {
    Preview& preview = session_.preview;
    const Effect& effect = session_.document.effect().source();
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

void ViewportPanel::follow_mouse(const Outlines& outlines) {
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

void ViewportPanel::draw_particles() {
    const ImGuiIO& io = ImGui::GetIO();
    const auto scaled = [&](auto units) {
        return static_cast<int>(
            std::lround(static_cast<float>(units) * io.DisplayFramebufferScale.y));
    };
    const Viewport pixels{scaled(size_.width), scaled(size_.height)};
    glDisable(GL_SCISSOR_TEST);
    glViewport(scaled(corner_.x), scaled(io.DisplaySize.y - corner_.y) - pixels.height,
               pixels.width, pixels.height);
    const Color backing =
        graphics_.backdrop.empty()
            ? Color{graphics_.background.r, graphics_.background.g, graphics_.background.b, 1}
            : Color{0, 0, 0, 0};
    const bool in_passes = graphics_.bloom && graphics_.post.begin(backing);
    const Camera camera = view_.camera(pixels);
    Status drawn =
        graphics_.renderer.draw(session_.preview.replay().world().draw_list(camera), camera);
    if (const Status ended = in_passes ? graphics_.post.end(graphics_.passes()) : Status{}; drawn)
        drawn = ended;
    draw_error_ = drawn ? "" : drawn.error().text();
}

// ImGui calls back for the particles, so that they come over the backdrop and under the panels.
void ViewportPanel::draw_picture() {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const glm::vec2 size(size_.width, size_.height);
    const auto [red, green, blue, alpha] = graphics_.background;
    list.AddRectFilled(to_imgui(corner_), to_imgui(corner_ + size), ImColor(red, green, blue));
    if (!graphics_.backdrop.empty()) {
        const Pictures::Picture& image = pictures_.load(graphics_.backdrop);
        if (image.id == ImTextureID{}) {
            session_.report(Error{image.error});
            graphics_.backdrop.clear();
        } else {
            const glm::vec2 cover = size / glm::vec2(image.size.x, image.size.y);
            const glm::vec2 half = cover / (2 * std::max(cover.x, cover.y));
            list.AddImage(image.id, to_imgui(corner_), to_imgui(corner_ + size),
                          to_imgui(0.5F - half), to_imgui(0.5F + half));
        }
    }
    // The passes lay an opaque picture over what is there.
    if (graphics_.grid && !graphics_.bloom)
        cli::draw_grid(view_, size_, graphics_.background, corner_);
    list.AddCallback(
        [](const ImDrawList*, const ImDrawCmd* call) {
            static_cast<ViewportPanel*>(call->UserCallbackData)->draw_particles();
        },
        this);
    list.AddCallback(ImDrawCallback_ResetRenderState,
                     nullptr); // NOLINT(performance-no-int-to-ptr): ImGui's macro.
    if (graphics_.grid && graphics_.bloom)
        cli::draw_grid(view_, size_, graphics_.background, corner_);
}

void ViewportPanel::show() {
    const ImVec2 size = ImGui::GetWindowSize();
    corner_ = {ImGui::GetWindowPos().x, ImGui::GetWindowPos().y};
    size_ = {std::max(static_cast<int>(size.x), 1), std::max(static_cast<int>(size.y), 1)};
    follow_effect();
    const Document& document = session_.document;
    Outlines outlines =
        graphics_.outlines ? outlines_of(document.text(), session_.selected) : Outlines{};
    if (graphics_.outlines && session_.selected && outlines.shape.empty()) {
        outlines.shape =
            birth_box_.edges(document.effect().source(), *session_.selected, document.loaders());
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
