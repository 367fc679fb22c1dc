#pragma once

#include "ui/curve_graph.hpp"
#include "ui/expression_box.hpp"
#include "ui/session.hpp"

#include <map>

namespace motes::editor {

/// The controls for a value of any form. Each function returns whether the value changed.
class ValueEditor {
public:
    explicit ValueEditor(Session& session) : session_(session) {}

    /// From the cursor to the right of the window, with a button that switches its form. What is
    /// nested in it gets the same.
    bool edit(const std::string& path, JsonValue& value, const FieldInfo& field);

    /// Those for a constant alone, as wide as the next item.
    bool edit_constant(const std::string& path, JsonValue& value, const FieldInfo& field);

    /// The time, the value and the ease or tangents of one key of a curve.
    bool edit_key(const std::string& path, JsonValue& curve, std::optional<std::size_t>& key,
                  const FieldInfo& field);

    /// Sets a field to its edited value. Only what is being typed may leave an error.
    void commit(const std::string& path, const JsonValue& value);

private:
    bool edit_first_line(const std::string& path, JsonValue& value, const FieldInfo& field,
                         float width);
    bool edit_later_lines(const std::string& path, JsonValue& value, const FieldInfo& field);
    bool edit_options(const std::string& path, std::vector<JsonValue>& options,
                      const FieldInfo& field);
    bool edit_expression(const std::string& path, JsonValue& value, float width);
    bool edit_curve_options(const std::string& path, JsonValue& curve, const FieldInfo& field,
                            float width);
    bool edit_curve(const std::string& path, JsonValue& curve, const FieldInfo& field);
    bool show_forms(const std::string& path, JsonValue& value, const FieldInfo& field);
    bool offer_presets(JsonValue& value, const FieldInfo& field);

    Session& session_;
    ExpressionBox expression_;
    std::map<std::string, CurveGraph> graphs_; ///< By path. That of a gradient holds only its key.
    bool was_typed_ = false;
};

/// What the time of a curve is, such as "life" or "speed".
[[nodiscard]] std::string axis_of(const JsonValue& curve, const FieldInfo& field);

} // namespace motes::editor
