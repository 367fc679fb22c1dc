#pragma once

#include <motes/result.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

// For tools that change an effect file and leave the rest of it as its author wrote it.
namespace motes {

/// A value as a file holds it.
struct JsonValue {
    enum class Type : std::uint8_t { null, boolean, number, string, list, object };

    Type type = Type::null;
    std::string key{};  ///< The name, if the value is a member of an object.
    std::string text{}; ///< A string with its escapes undone; other scalars as written.
    std::vector<JsonValue> children{}; ///< In the order of the text.

    /// Makes `true` or `false`.
    [[nodiscard]] static JsonValue boolean(bool flag);

    /// Makes a number.
    [[nodiscard]] static JsonValue number(double number);

    /// Makes a string.
    [[nodiscard]] static JsonValue string(std::string_view text);

    /// Makes a list of these elements.
    [[nodiscard]] static JsonValue list(std::vector<JsonValue> elements = {});

    /// Makes an empty object.
    [[nodiscard]] static JsonValue object();

    /// Gives an object this member, in place of any of that name. Returns the object.
    JsonValue& put(std::string_view name, JsonValue value);

    /// The value at a path from here, such as "emitters[0].start.life", or null if there is none.
    [[nodiscard]] const JsonValue* find(std::string_view path) const;

    /// The value at a path from here, to change it, or null if there is none.
    [[nodiscard]] JsonValue* find(std::string_view path);

    /// The value of a number, and 0 for any other type.
    [[nodiscard]] double as_number() const;

    /// Whether two values mean the same: their own keys, the spelling of numbers and the order of
    /// members do not count.
    bool operator==(const JsonValue& other) const;
};

/// The text of an effect file. Each edit changes only the bytes that it must, so comments, layout
/// and line ends stay. Paths are those of `Error::field`. The text is always well-formed JSON, and
/// an edit that fails changes nothing; whether it is a valid effect is for `read_effect` to say.
/// Copies are cheap, and an edit of one leaves the others alone.
class EffectText {
public:
    /// Takes any JSON within the limits of an effect file. An error has a line and a column.
    static Result<EffectText> parse(std::string text);

    /// The whole text. Valid until the next edit, and for as long as a copy from before that lives.
    [[nodiscard]] const std::string& text() const;

    /// The parsed text. Valid until the next edit, and for as long as a copy from before that
    /// lives.
    [[nodiscard]] const JsonValue& root() const;

    /// Sets the value at a path, and rewrites only the parts that differ. A missing value is added,
    /// with the objects that lead to it. A string on the way, which is short for an object with
    /// that `type`, is spelt out. In an object that has a line for each member, a new member goes
    /// before the last, so that no other line changes.
    Status set(std::string_view path, const JsonValue& value);

    /// Adds an element at the end of a list, which is made if it is missing.
    Status append(std::string_view list, const JsonValue& element);

    /// Puts a whole text into a list, as it is written, so that it has this index. The list is made
    /// if it is missing.
    Status insert(std::string_view list, std::size_t index, const EffectText& element);

    /// Gives a member of an object another name. Fails if the name is taken.
    Status rename(std::string_view path, std::string_view name);

    /// One value as a text of its own, as it is written and with the comments inside it.
    Result<EffectText> excerpt(std::string_view path) const;

    /// Removes a member, or an element with the comments on its lines and just above them.
    Status erase(std::string_view path);

    /// Puts a copy of an element after it, comments included.
    Status duplicate(std::string_view list, std::size_t index);

    /// Moves an element, with its comments, so that its index is `to`.
    Status move(std::string_view list, std::size_t from, std::size_t to);

private:
    struct Parsed;
    explicit EffectText(std::shared_ptr<const Parsed> parsed);

    Status become(std::string text);

    std::shared_ptr<const Parsed> parsed_;
};

} // namespace motes
