#pragma once

#include "model/document.hpp"

#include <map>

namespace motes::editor {

/// "over_life" as "Over life".
[[nodiscard]] std::string caption_of(std::string_view name);

/// The same, but for the few fields whose names in the file are short for the editor's.
[[nodiscard]] std::string title_of(std::string_view name);

/// A path within its emitter, in the inspector's words: "Over life / Size".
[[nodiscard]] std::string describe_path(const EffectText& text, std::string_view path);

/// Whether the text has each word of the query, in either case.
[[nodiscard]] bool matches(std::string_view text, std::string_view query);

/// The fields of one emitter, or of the effect, as the inspector is to show them.
class FieldView {
public:
    /// The fields of a section that share a heading. The first has none.
    struct Group {
        std::string_view name{};
        std::vector<const FieldInfo*> fields{};
        int given = 0; ///< How many of them the file has.
    };

    /// It holds the text as it is now, so that an edit moves nothing that is being shown.
    FieldView(const Document& document, std::optional<std::size_t> emitter, std::string search);

    [[nodiscard]] const EffectText& text() const { return text_; }
    [[nodiscard]] const JsonValue* given(std::string_view path) const {
        return text_.root().find(path);
    }

    /// What leaving the field out means here, if a file can say that.
    [[nodiscard]] std::optional<JsonValue> initial(const std::string& path,
                                                   const FieldInfo& field) const;

    /// What the field needs, if it does nothing now.
    [[nodiscard]] std::string_view needs(const std::string& path) const;

    [[nodiscard]] bool is_searching() const { return !search_.empty(); }

    /// A field shows if it applies or the file has it. In a search it shows if it matches, or
    /// holds one that does.
    [[nodiscard]] bool shows(const std::string& path, const FieldInfo& field) const;

    /// The fields of a section that show.
    [[nodiscard]] std::vector<Group> groups(const std::string& path,
                                            const FieldInfo& section) const;

private:
    EffectText text_;
    std::string search_;
    std::map<std::string, FieldState> states_;
};

} // namespace motes::editor
