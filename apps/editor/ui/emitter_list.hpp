#pragma once

#include "ui/session.hpp"

#include <imgui.h>

namespace motes::editor {

/// Tells an emitter in the list and in the plots.
[[nodiscard]] ImU32 emitter_color(std::size_t index);

/// The effect and its emitters, in the order in which they are drawn. The commands act on the one
/// that is selected, if any is.
class EmitterList {
public:
    explicit EmitterList(Session& session) : session_(session) {}

    void show();

    void add();
    void duplicate();
    void remove();
    void move_by(std::ptrdiff_t places);
    void start_renaming() { renaming_ = session_.selected, wants_focus_ = true; }

    /// The commands, as items of a menu.
    void show_commands();

private:
    void show_emitter(std::size_t index, const std::string& name);
    void show_name_input(std::size_t index, std::string name);

    Session& session_;
    std::optional<std::size_t> renaming_;
    bool wants_focus_ = false;
};

} // namespace motes::editor
