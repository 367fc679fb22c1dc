#pragma once

#include "model/tree.hpp"
#include "ui/session.hpp"
#include "ui/thumbnails.hpp"

#include <set>

namespace motes::editor {

/// The effect and its emitters, each under the one that spawns it. The commands act on the one that
/// is selected, if any is.
class EmitterTree {
public:
    EmitterTree(Session& session, Thumbnails& thumbnails)
        : session_(session), thumbnails_(thumbnails) {}

    /// The list scrolls within this height.
    void show(float max_height);

    void add();
    void duplicate();
    void remove();
    void cut();
    void start_renaming() { renaming_ = session_.selected, wants_focus_ = true; }

    /// Past its sibling above, at -1, or below.
    void move_by(int places);

    /// The row above, at -1, or below.
    void select_by(int rows);

    /// The commands, as items of a menu.
    void show_commands();

private:
    /// Copies the selected emitter, whatever the mouse points at. False if there is none.
    bool copy();
    /// Opens the list of templates for a new emitter.
    void ask_for_template(std::optional<std::size_t> parent);
    [[nodiscard]] std::vector<TreeRow> unfolded_rows();
    void show_row(const TreeRow& row);
    void show_nested(const TreeRow& row);
    void follow_mouse(const TreeRow& row);
    void show_switches(const std::string& name);
    void show_name_input(std::size_t entry, std::string name);
    void show_templates();
    void move_to(std::size_t entry);
    void reparent_to(std::size_t parent);

    Session& session_;
    Thumbnails& thumbnails_;
    std::set<std::string> folded_;
    std::set<std::size_t> parents_; ///< The entries that have rows under them.
    std::optional<std::size_t> renaming_;
    std::optional<std::size_t> scrolled_to_;
    std::optional<std::size_t> new_parent_; ///< Of the emitter that is being chosen.
    bool wants_templates_ = false;
    bool wants_focus_ = false;
};

} // namespace motes::editor
