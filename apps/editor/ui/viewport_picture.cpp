// What `ViewportPanel` draws: the scenery, the particles, and the keys of its diagnostic views.
#include "play/guides.hpp"
#include "ui/inputs.hpp"
#include "ui/viewport.hpp"

#include <epoxy/gl.h>
#include <fmt/format.h>

#include <cmath>

namespace motes::editor {
namespace {

constexpr std::size_t max_costs_listed = 8;
constexpr ImU32 key_ground = IM_COL32(16, 17, 22, 225);

} // namespace

Color ViewportPanel::background() const {
    if (mode_ == Mode::overdraw) return {0, 0, 0, 1};
    const Color color = color_of(session_.preferences.scene.sky).value_or(graphics_.background);
    return {color.r, color.g, color.b, 1};
}

// The floor fades into the background with distance, and the particles do not.
Status ViewportPanel::draw_scene(const Camera& camera, const DrawList& particles) {
    const SceneSettings& scene = session_.preferences.scene;
    const bool has_scenery = scene.floor || scene.figure;
    const auto is_soft = [](const Batch& batch) { return batch.material.softness > 0; };
    const bool needs_depth = has_scenery && std::ranges::any_of(particles.batches, is_soft);
    const bool in_passes =
        (graphics_.bloom || needs_depth) &&
        graphics_.post.begin(graphics_.backdrop.empty() ? background() : Color{0, 0, 0, 0});
    gl::DrawOptions options{.light = light_of(scene)};
    if (has_scenery) {
        gl::DrawOptions hazy = options;
        hazy.light.fog = background();
        hazy.light.fog_distance = view().flat ? 0 : 5 * view().height;
        (void)graphics_.renderer.draw(scenery_.build(scene, view(), particles.lights), camera,
                                      hazy);
        if (in_passes && needs_depth) {
            if (const Result<std::uint32_t> depth = graphics_.post.copy_depth())
                options.depth_texture = *depth;
        }
    }
    const Status drawn = graphics_.renderer.draw(particles, camera, options);
    const Status ended = in_passes ? graphics_.post.end(graphics_.passes()) : Status{};
    return drawn ? ended : drawn;
}

void ViewportPanel::draw_particles() {
    const ImGuiIO& io = ImGui::GetIO();
    const auto in_pixels = [&](auto units) {
        return static_cast<int>(
            std::lround(static_cast<float>(units) * io.DisplayFramebufferScale.y));
    };
    const Viewport pixels{in_pixels(projection_.size.width), in_pixels(projection_.size.height)};
    glDisable(GL_SCISSOR_TEST);
    glViewport(in_pixels(projection_.corner.x),
               in_pixels(io.DisplaySize.y - projection_.corner.y) - pixels.height, pixels.width,
               pixels.height);
    const Camera camera = view().camera(pixels);
    const DrawList list = session_.preview.replay().world().draw_list(camera, {.compact = true});
    const Status drawn = mode_ == Mode::overdraw
                             ? graphics_.renderer.draw(overdraw_.of(list), camera)
                             : draw_scene(camera, list);
    draw_error_ = drawn ? "" : drawn.error().text();
}

void ViewportPanel::draw_backdrop() {
    const Pictures::Picture& image = pictures_.load(graphics_.backdrop);
    if (image.id == ImTextureID{}) {
        session_.report(Error{image.error});
        graphics_.backdrop.clear();
        return;
    }
    const glm::vec2 size(projection_.size.width, projection_.size.height);
    const glm::vec2 cover = size / glm::vec2(image.size.x, image.size.y);
    const glm::vec2 half = cover / (2 * std::max(cover.x, cover.y));
    ImGui::GetBackgroundDrawList()->AddImage(image.id, to_imgui(projection_.corner),
                                             to_imgui(projection_.corner + size),
                                             to_imgui(0.5F - half), to_imgui(0.5F + half));
}

void ViewportPanel::draw_overdraw_key(ImVec2 corner) const {
    constexpr std::array counts{1, 2, 4, 8, 16, 32, 64};
    constexpr float cell = 32;
    fill(corner, corner + ImVec2(cell * counts.size() + 16, 60), key_ground, 6);
    mark("overdraw key", corner, corner + ImVec2(cell * counts.size() + 16, 60));
    draw_text(corner + ImVec2(8, 5), 230, "Times that a pixel is shaded",
              ImGui::GetColorU32(ImGuiCol_Text));
    ImVec2 at = corner + ImVec2(8, 25);
    for (const int count : counts) {
        fill(at, at + ImVec2(cell, 12), shade_of(overdraw_color(count)));
        draw_text(at + ImVec2(8, 14), cell, std::to_string(count),
                  ImGui::GetColorU32(ImGuiCol_TextDisabled));
        at.x += cell;
    }
}

void ViewportPanel::draw_costs(ImVec2 corner) const {
    constexpr float width = 300;
    constexpr float line = 19;
    const Profile& profile = session_.preview.profile();
    const Effect& effect = session_.preview.replay().settings().effect.source();
    std::vector<EmitterCost> costs = costs_of(profile);
    float sum = 0;
    for (const EmitterCost& cost : costs) sum += cost.microseconds;
    costs.resize(profile.has_costs() ? std::min(costs.size(), max_costs_listed) : 0);
    fill(corner, corner + ImVec2(width, line * static_cast<float>(costs.size() + 1) + 12),
         key_ground, 6);
    ImVec2 at = corner + ImVec2(8, 6);
    draw_text(at, width,
              profile.has_costs() ? fmt::format("{:.1f} µs of processor time a frame", sum)
                                  : "Measuring…",
              ImGui::GetColorU32(ImGuiCol_Text));
    for (const EmitterCost& cost : costs) {
        if (cost.entry >= effect.emitters.size()) continue;
        at.y += line;
        const std::string name = entry_name(effect, cost.entry);
        fill(at + ImVec2(0, 3), at + ImVec2(4 + 36 * cost.share, 13),
             shade_of(cost_color(cost.share)), 2);
        draw_noted(at + ImVec2(46, 0), width - 58, name,
                   fmt::format("{:.1f} µs, {:.0f} live", cost.microseconds, cost.max_live), 100);
        mark("cost " + name, at, at + ImVec2(width, line));
    }
}

// ImGui calls back for the particles, so that they come over the backdrop and under the panels.
void ViewportPanel::draw_picture() {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const SceneSettings& scene = session_.preferences.scene;
    const ImVec2 corner = to_imgui(projection_.corner);
    const ImVec2 far_corner =
        to_imgui(projection_.corner + glm::vec2(projection_.size.width, projection_.size.height));
    const bool is_shaded = mode_ != Mode::overdraw;
    list.AddRectFilled(corner, far_corner, shade_of(background()));
    if (is_shaded && !graphics_.backdrop.empty()) draw_backdrop();
    const auto draw_grid = [&] {
        list.PushClipRect(corner, far_corner);
        if (is_shaded && graphics_.grid && !scene.floor)
            cli::draw_grid(view(), projection_.size, background(), projection_.corner);
        list.PopClipRect();
    };
    // The passes lay an opaque picture over what is there.
    const bool is_covered = graphics_.bloom || scene.figure;
    if (!is_covered) draw_grid();
    list.AddCallback(
        [](const ImDrawList*, const ImDrawCmd* call) {
            static_cast<ViewportPanel*>(call->UserCallbackData)->draw_particles();
        },
        this);
    list.AddCallback(ImDrawCallback_ResetRenderState,
                     nullptr); // NOLINT(performance-no-int-to-ptr): ImGui's macro.
    if (is_covered) draw_grid();
    if (mode_ == Mode::overdraw) draw_overdraw_key(corner + ImVec2(10, 10));
    if (mode_ == Mode::cost) draw_costs(corner + ImVec2(10, 10));
}

} // namespace motes::editor
