#pragma once

#include "model/completion.hpp"

#include <imgui.h>

#include <functional>
#include <optional>

namespace motes::editor {

/// An input of several lines for an expression, which offers the names that may follow. One serves
/// all fields, since one has the keyboard at a time.
class ExpressionBox {
public:
    /// True when the text changes.
    bool show(const std::string& path, std::string& expression, float width,
              const EffectText& text);

    /// Whether the keyboard is in that of this path.
    [[nodiscard]] bool is_in(const std::string& path) const { return path_ == path; }

private:
    static int follow(ImGuiInputTextCallbackData* input);
    void follow_cursor(ImGuiInputTextCallbackData& input);
    void take_input();
    void show_completions(ImVec2 box_min, ImVec2 box_max);

    std::string path_;
    std::string shown_; ///< As it is in the box that has the keyboard.
    std::vector<Completion> terms_;
    std::vector<Completion> completions_;
    std::size_t chosen_ = 0;
    std::optional<std::size_t> pointed_;
    std::string start_; ///< Of the name that is being typed.
    int cursor_ = 0;
    bool accepts_ = false;
    bool keeps_cursor_ = false;
};

} // namespace motes::editor
