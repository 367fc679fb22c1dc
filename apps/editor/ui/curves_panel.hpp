#pragma once

#include "ui/value_editor.hpp"

#include <set>

namespace motes::editor {

/// The large view of the selected emitter's curves, or of all the effect's.
class CurvesPanel {
public:
    explicit CurvesPanel(Session& session) : session_(session), values_(session) {}

    /// Fills the rest of the current window. The list of curves is `list_width` wide.
    void show(float list_width);

    /// Shows this curve, and makes it the active one.
    void reveal(const std::string& path);

    void fit() { graph_.fit(); }
    void remove_selected_key();

private:
    [[nodiscard]] std::vector<std::string> listed_paths() const;
    [[nodiscard]] std::vector<ShownCurve> show_list(const std::vector<std::string>& paths);
    void show_tools(ShownCurve* active);

    Session& session_;
    ValueEditor values_;
    CurveGraph graph_{true};
    std::set<std::string> hidden_;
    std::map<std::string, double> units_; ///< They hold still during a drag.
    bool of_all_emitters_ = false;
    bool has_one_height_ = false;
};

} // namespace motes::editor
