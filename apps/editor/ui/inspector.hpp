#pragma once

#include "model/field_view.hpp"
#include "ui/asset_picker.hpp"
#include "ui/thumbnails.hpp"
#include "ui/value_editor.hpp"

namespace motes::editor {

/// The controls for the selected emitter, or for the effect. They are made from `effect_fields`, so
/// it knows the kinds of field, and no shape or module.
class Inspector {
public:
    Inspector(Session& session, Pictures& pictures, Thumbnails& thumbnails)
        : session_(session), assets_(session, pictures), thumbnails_(thumbnails), values_(session),
          view_(session.document, {}, "") {}

    /// Fills the current window.
    void show();

    void focus_search() { wants_search_ = true; }

    /// Selects the emitter of a field, and shows that field alone.
    void reveal(const std::string& path);

private:
    // inspector.cpp: the panel, and its sections.
    /// The checkbox for `enabled`. Returns its state.
    bool show_switch(const std::string& path);
    void show_name(std::size_t emitter);
    void show_tabs();
    bool show_emitter(const std::string& path);
    bool show_section(const std::string& path, const FieldInfo& field, std::string_view tab);
    bool begin_section(const std::string& path, const FieldInfo& field, std::string_view title,
                       bool starts_open);
    void show_members(const std::string& path, const FieldInfo& section,
                      bool (*has_place)(const FieldInfo&) = nullptr);
    bool begin_group(const std::string& path, const FieldView::Group& group);
    void show_field(const std::string& path, const FieldInfo& field);
    void show_subsection(const std::string& path, const FieldInfo& field);

    // inspector_lists.cpp: modules, layers and the like.
    void show_list(const std::string& path, const FieldInfo& list);
    void show_element(const std::string& list, std::size_t index, const FieldInfo& element);
    void show_element_menu(const std::string& list, std::size_t index);
    void show_layer_thumbnail(const std::string& list, std::size_t layers, ImVec2 corner,
                              float side);
    void offer_floor();
    void show_typed(const std::string& path, const FieldInfo& typed);
    void show_nested_parameters(const std::string& path, const std::string& effect,
                                FieldInfo field);
    void show_map(const std::string& path, const FieldInfo& map);
    std::optional<std::string_view> pick_type(const FieldInfo& typed);

    // inspector_rows.cpp: one field.
    void show_row(const std::string& path, const FieldInfo& field, std::string_view caption);
    void show_caption(const std::string& path, const FieldInfo& field, std::string_view caption);
    void show_control(const std::string& path, const FieldInfo& field, JsonValue value);
    void show_words(const std::string& path, const FieldInfo& field, const JsonValue& value);
    void show_text(const std::string& path, const FieldInfo& field, JsonValue value);
    void show_error(const std::string& path, bool only_its_own = false) const;
    void offer_clipboard(const std::string& path, const FieldInfo& field);
    void note_pointed(const std::string& path, const FieldInfo& field, ImVec2 top);

    [[nodiscard]] const JsonValue* given(const std::string& path) const {
        return view_.given(path);
    }
    void remove(const std::string& path) { session_.report(remove_field(session_.document, path)); }

    Session& session_;
    AssetPicker assets_;
    Thumbnails& thumbnails_;
    ValueEditor values_;
    FieldView view_;
    std::string_view tab_ = "All";
    std::string search_;
    std::string type_search_;
    std::string scroll_to_; ///< The path of an element that has just been added.
    /// A nested effect, and the revision at which its parameters were read.
    std::pair<std::string, std::uint64_t> nested_source_;
    std::vector<JsonValue> nested_parameters_;
    bool wants_search_ = false;
};

/// Where the controls of a row start.
[[nodiscard]] float caption_column();

} // namespace motes::editor
