#include "ui/expression_box.hpp"

#include "play/theme.hpp"
#include "ui/narrow_text.hpp"
#include "ui/widgets.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>

namespace motes::editor {
namespace {

constexpr std::size_t max_completions = 8;
constexpr std::ptrdiff_t max_lines = 12;
constexpr float completions_width = 440;

} // namespace

int ExpressionBox::follow(ImGuiInputTextCallbackData* input) {
    ExpressionBox& box = *static_cast<ExpressionBox*>(input->UserData);
    if (input->EventFlag == ImGuiInputTextFlags_CallbackCharFilter) {
        if (input->EventChar != '\n' || box.completions_.empty())
            return narrow_typed_character(input);
        box.accepts_ = true;
        return 1;
    }
    if (input->EventFlag == ImGuiInputTextFlags_CallbackCompletion) box.accepts_ = true;
    box.follow_cursor(*input);
    return 0;
}

void ExpressionBox::follow_cursor(ImGuiInputTextCallbackData& input) {
    if (std::exchange(keeps_cursor_, false)) input.CursorPos = std::min(cursor_, input.BufTextLen);
    const auto name = [&] {
        return std::string(
            name_before({input.Buf, static_cast<std::size_t>(input.BufTextLen)}, input.CursorPos));
    };
    const bool completes =
        std::exchange(accepts_, false) && !completions_.empty() && name() == start_;
    if (completes)
        input.InsertChars(input.CursorPos,
                          completions_[chosen_].text().substr(start_.size()).c_str());
    const std::string now(input.Buf, input.BufTextLen);
    // Only typing opens the list, and any other move of the cursor closes it.
    if (now != shown_ || input.CursorPos != cursor_) {
        start_ = now != shown_ && !completes ? name() : "";
        completions_ = completions_of(terms_, start_);
        completions_.resize(std::min(completions_.size(), max_completions));
        chosen_ = 0;
    }
    cursor_ = input.CursorPos;
    shown_ = now;
}

void ExpressionBox::take_input() {
    if (completions_.empty()) return;
    const std::size_t count = completions_.size();
    for (const auto& [key, by] :
         {std::pair(ImGuiKey_DownArrow, std::size_t{1}), std::pair(ImGuiKey_UpArrow, count - 1)}) {
        if (!key_pressed(key)) continue;
        chosen_ = (chosen_ + by) % count;
        keeps_cursor_ = true;
    }
    // The click is taken from ImGui, or the box would lose the keyboard.
    if (bool& clicked = ImGui::GetIO().MouseClicked[0]; pointed_ && *pointed_ < count && clicked) {
        clicked = false;
        chosen_ = *pointed_;
        accepts_ = true;
    }
}

void ExpressionBox::show_completions(ImVec2 box_min, ImVec2 box_max) {
    pointed_.reset();
    if (completions_.empty()) return;
    const float line = ImGui::GetFrameHeight();
    const ImVec2 size(completions_width, line * static_cast<float>(completions_.size()) + 8);
    const ImVec2 room = ImGui::GetIO().DisplaySize;
    const ImVec2 corner(std::min(box_min.x, room.x - size.x),
                        box_max.y + size.y < room.y ? box_max.y + 2 : box_min.y - size.y - 2);
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetColorU32(ImGuiCol_PopupBg));
    ImGui::Begin("completions", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
    for (std::size_t i = 0; i < completions_.size(); ++i) {
        const ImVec2 min = corner + ImVec2(4, 4 + line * static_cast<float>(i));
        const ImVec2 max = min + ImVec2(size.x - 8, line);
        if (ImGui::IsMouseHoveringRect(min, max)) pointed_ = i;
        if (i == chosen_ || i == pointed_)
            fill(min, max, faded(cli::accent_color, i == chosen_ ? 0.3F : 0.12F), 4);
        draw_noted(min + ImVec2(6, 4), size.x - 20, completions_[i].usage, completions_[i].help);
        mark("completion " + completions_[i].usage, min, max);
    }
    ImGui::End();
}

bool ExpressionBox::show(const std::string& path, std::string& expression, float width,
                         const EffectText& text) {
    const bool was_in = is_in(path);
    const auto columns = static_cast<std::size_t>(std::max((width - 16) / 7.2F, 8.0F));
    const std::string before = was_in ? shown_ : narrow_text(wrapped(expression, columns));
    const auto lines =
        std::clamp<std::ptrdiff_t>(std::ranges::count(before, '\n') + 1, 2, max_lines);
    if (was_in) take_input();
    std::string edited = before;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size(width, ImGui::GetFontSize() * static_cast<float>(lines) + 10);
    ImGui::InputTextMultiline("##expression", &edited, size,
                              ImGuiInputTextFlags_CallbackCharFilter |
                                  ImGuiInputTextFlags_CallbackAlways |
                                  ImGuiInputTextFlags_CallbackCompletion,
                              follow, this);
    mark(path, corner, corner + size);
    need_glyphs(expression);
    if (ImGui::IsItemActive()) {
        if (!was_in) {
            terms_ = terms_at(text, path);
            completions_.clear();
        }
        path_ = path;
        shown_ = edited;
        show_completions(corner, corner + size);
    } else if (was_in) {
        path_.clear();
        completions_.clear();
    }
    if (edited != before) expression = unwrapped(widen_text(edited));
    return edited != before;
}

} // namespace motes::editor
