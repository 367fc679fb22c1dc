#pragma once

#include "ui/asset_picker.hpp"
#include "ui/session.hpp"

namespace motes::editor {

/// The controls for the selected emitter, or for the effect. They are made from `effect_fields`, so
/// it knows the kinds of field, and no shape or module.
class Inspector {
public:
    Inspector(Session& session, Pictures& pictures)
        : session_(session), assets_(session, pictures), text_(session.document.text()) {}

    /// Fills the current window.
    void show();

    void focus_search() { wants_search_ = true; }

    /// Selects the emitter of a field, and shows that field alone.
    void reveal(const std::string& path);

private:
    void show_tabs();
    void show_groups(const std::string& path, const FieldInfo& info);
    bool begin_group(const std::string& path, const FieldInfo& field);
    void show_members(const std::string& path, const FieldInfo& section);
    void show_field(const std::string& path, const FieldInfo& field);
    void show_subsection(const std::string& path, const FieldInfo& field);
    void show_list(const std::string& path, const FieldInfo& list);
    void show_element(const std::string& list, std::size_t index, const FieldInfo& element);
    void show_typed(const std::string& path, const FieldInfo& typed);
    void show_map(const std::string& path, const FieldInfo& map);
    void show_row(const std::string& path, const FieldInfo& field, std::string_view caption);
    void show_control(const std::string& path, const FieldInfo& field, JsonValue value);
    void show_words(const std::string& path, const FieldInfo& field, const JsonValue& value);
    void show_error(const std::string& path) const;
    std::optional<std::string_view> pick_type(const FieldInfo& typed);

    [[nodiscard]] const JsonValue* given(const std::string& path) const {
        return text_.root().find(path);
    }
    [[nodiscard]] bool is_sought(const std::string& path, const FieldInfo& field) const;
    void set(const std::string& path, const JsonValue& value, bool prune = false);
    void reset(const std::string& path);

    Session& session_;
    AssetPicker assets_;
    EffectText text_; ///< As the frame began, so that an edit moves nothing that is being shown.
    std::string_view tab_; ///< The one section of an emitter that shows; with none, all do.
    std::string search_;
    std::string type_search_;
    bool wants_search_ = false;
};

} // namespace motes::editor
