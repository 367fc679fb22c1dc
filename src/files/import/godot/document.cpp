#include "files/import/godot/document.hpp"

#include "core/effect/from_chars.hpp"
#include "core/effect/suggest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <memory>

namespace motes::detail::godot {
namespace {

constexpr std::size_t most_variants = std::size_t{1} << 21U;

bool is_word_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

std::optional<double> named_number(std::string_view word) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    if (word == "true" || word == "false") return word == "true" ? 1 : 0;
    if (word == "inf") return infinity;
    if (word == "inf_neg") return -infinity;
    if (word == "nan") return std::numeric_limits<double>::quiet_NaN();
    return std::nullopt;
}

float narrowed(double number) {
    constexpr double most = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(number, -most, most));
}

/// Each function returns false once there is an error.
class Parser {
public:
    Parser(std::string_view text, Document& document) : rest_(text), document_(document) {}

    Status parse() {
        while (skip_blank(), !rest_.empty()) {
            if (!(peek() == '[' || document_.blocks.empty() ? heading() : property()))
                return error_;
        }
        return {};
    }

private:
    [[nodiscard]] char peek() const { return rest_.empty() ? '\0' : rest_[0]; }

    std::string_view take(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        for (const char c : taken) {
            if (c == '\n') place_ = {place_.line + 1, 0};
            if ((static_cast<unsigned char>(c) & 0xC0U) != 0x80) ++place_.column;
        }
        rest_.remove_prefix(taken.size());
        return taken;
    }

    void skip_blank() {
        while (take(rest_.find_first_not_of(" \t\r\n")), peek() == ';') take(rest_.find('\n'));
    }

    bool accept(char c) {
        skip_blank();
        return peek() == c && !take(1).empty();
    }

    bool fail(std::string message) {
        error_ = document_.at(place_, std::move(message));
        return false;
    }

    bool expected(std::string_view what) {
        if (rest_.empty())
            return fail(fmt::format("the file ends where {} should be; it may be cut short", what));
        return fail(fmt::format("expected {}, and found {}", what,
                                quote(rest_.substr(0, rest_.find_first_of("\r\n", 1)))));
    }

    std::string_view word() {
        skip_blank();
        return take(std::ranges::find_if_not(rest_, is_word_letter) - rest_.begin());
    }

    bool heading() {
        Block& block = document_.blocks.emplace_back();
        block.place = place_;
        if (accept('[')) block.tag = word();
        if (block.tag.empty()) return expected("a heading in brackets");
        if (!count()) return false;
        while (!accept(']')) {
            Assignment& attribute = block.attributes.emplace_back();
            attribute.name = word();
            if (attribute.name.empty() || !accept('=')) return expected("NAME=VALUE or ']'");
            if (!value(attribute.value, 0)) return false;
        }
        return true;
    }

    bool property() {
        Assignment& line = document_.blocks.back().properties.emplace_back();
        if (peek() == '"') {
            if (!string(line.name)) return false;
        } else {
            const std::size_t end = std::min(rest_.find_first_of("=\n"), rest_.size());
            if (end == 0 || !rest_.substr(end).starts_with('=')) return expected("NAME = VALUE");
            const std::string_view name = take(end);
            line.name = name.substr(0, name.find_last_not_of(" \t") + 1);
        }
        return accept('=') ? value(line.value, 0) : expected("'='");
    }

    /// Escapes other than those of one letter are kept as they are: no name that matters has one.
    bool string(std::string& text) {
        const SourcePlace start = place_;
        for (take(1); text += take(rest_.find_first_of("\"\\")), peek() == '\\';) {
            const std::string_view escape = take(2);
            if (escape == "\\n" || escape == "\\t") {
                text += escape[1] == 'n' ? '\n' : '\t';
            } else {
                text += escape == "\\u" || escape == "\\U" ? escape : escape.substr(1);
            }
        }
        if (!take(1).empty()) return true;
        place_ = start;
        return fail("this string has no closing quote; the file may be cut short");
    }

    bool count() {
        return ++variants_ <= most_variants ||
               fail(fmt::format("the file is past the limit of {} values", most_variants));
    }

    bool number(double& number) {
        const std::size_t sign = peek() == '+' ? 1 : 0;
        const std::string_view text =
            rest_.substr(0, rest_.find_first_of(" \t\r\n,:)]};")).substr(sign);
        const char* end = std::to_address(text.end());
        const auto [stop, fault] = from_chars(std::to_address(text.begin()), end, number);
        if (text == "-inf") number = -std::numeric_limits<double>::infinity();
        if (text != "-inf" && (fault != std::errc{} || stop != end)) return expected("a number");
        take(text.size() + sign);
        return true;
    }

    [[nodiscard]] bool at_number() const {
        return std::string_view("0123456789+-.").find(peek()) != std::string_view::npos;
    }

    bool value(Variant& made, std::size_t depth) {
        using enum Variant::Kind;
        skip_blank();
        made.place = place_;
        if (depth > limits::nesting)
            return fail(fmt::format("values nest deeper than the limit of {}", limits::nesting));
        if (!count()) return false;
        if (peek() == '&' || peek() == '^' || peek() == '@') take(1);
        if (peek() == '"') return made.kind = text, string(made.text);
        if (at_number()) return made.kind = Variant::Kind::number, this->number(made.number);
        if (accept('[')) return made.kind = list, items(made, ']', depth);
        if (accept('{')) return made.kind = map, items(made, '}', depth);
        return named(made, depth);
    }

    bool named(Variant& made, std::size_t depth) {
        if (!is_word_letter(peek())) return expected("a value");
        const std::string_view name = word();
        if (name == "null" || name == "nil") return true;
        if (const std::optional<double> constant = named_number(name)) {
            made.kind = Variant::Kind::number;
            made.number = *constant;
            return true;
        }
        made.text = name;
        // The types of a typed array or dictionary say nothing that its values do not.
        Variant types;
        const bool is_typed = peek() == '[';
        if (is_typed && (take(1), !items(types, ']', depth))) return false;
        if (!accept('(')) {
            // A class's name, among those types or first in `Object(...)`.
            made.kind = Variant::Kind::text;
            return depth > 0 || expected("'('");
        }
        made.kind = Variant::Kind::call;
        if (!items(made, ')', depth)) return false;
        if (is_typed && made.items.size() == 1) made = Variant(std::move(made.items[0]));
        return true;
    }

    bool items(Variant& made, char close, std::size_t depth) {
        const bool packs = made.kind == Variant::Kind::call;
        while (!accept(close)) {
            double next = 0;
            if (packs && made.items.empty() && at_number()) {
                if (!number(next)) return false;
                made.numbers.push_back(narrowed(next));
            } else if (!value(made.items.emplace_back(), depth + 1)) {
                return false;
            } else if (packs && made.items.size() == 1 &&
                       made.items[0].kind == Variant::Kind::number) {
                made.numbers.push_back(narrowed(made.items[0].number));
                made.items.clear();
            }
            const bool is_key = close == '}' && made.items.size() % 2 == 1;
            if (accept(is_key ? ':' : ',') || (close == ')' && accept(':'))) continue;
            if (is_key) return expected("':'");
            if (peek() != close) return expected(fmt::format("',' or '{}'", close));
        }
        return close != '}' || made.items.size() % 2 == 0 || fail("the last key has no value");
    }

    std::string_view rest_;
    Document& document_;
    SourcePlace place_{1, 1};
    std::size_t variants_ = 0;
    Error error_;
};

Status index_resources(Document& document) {
    const Block& first = document.blocks.front();
    const std::string format = first.text_of("format");
    if (format == "1") {
        return document.at(first.place,
                           "this is a file of Godot 2; open it in Godot 3, and save it");
    }
    document.major = format == "2" ? 3 : 4;
    for (std::size_t i = 0; i < document.blocks.size(); ++i) {
        const Block& block = document.blocks[i];
        if (block.tag == "ext_resource") document.external[block.text_of("id")] = i;
        if (block.tag == "sub_resource") document.internal[block.text_of("id")] = i;
    }
    return {};
}

} // namespace

const Variant* Variant::find(std::string_view key) const {
    for (std::size_t i = 0; kind == Kind::map && i + 1 < items.size(); i += 2) {
        if (items[i].text == key) return &items[i + 1];
    }
    return nullptr;
}

const Variant* Block::attribute(std::string_view name) const {
    const auto found = std::ranges::find(attributes, name, &Assignment::name);
    return found == attributes.end() ? nullptr : &found->value;
}

std::string Block::text_of(std::string_view name) const {
    const Variant* value = attribute(name);
    return value == nullptr ? "" : id_text(*value);
}

std::string id_text(const Variant& id) {
    if (id.kind == Variant::Kind::number) return fmt::format("{}", id.number);
    if (id.kind != Variant::Kind::call) return id.text;
    if (!id.numbers.empty()) return fmt::format("{}", double{id.numbers[0]});
    return id.items.empty() ? "" : id.items[0].text;
}

bool is_text_resource(std::string_view bytes) {
    std::string_view text = without_byte_order_mark(bytes);
    while (text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size())),
           text.starts_with(';'))
        text.remove_prefix(std::min(text.find('\n'), text.size()));
    return text.starts_with("[gd_");
}

bool is_binary_resource(std::string_view bytes) {
    return bytes.starts_with("RSRC") || bytes.starts_with("RSCC");
}

Result<Document> parse_document(std::string_view bytes, std::string path, std::string shown) {
    Document document{std::move(path), std::move(shown)};
    if (is_binary_resource(bytes)) {
        return document.at({}, "this is a binary scene or resource of Godot; open it there, and "
                               "choose Save As with the extension .tscn or .tres");
    }
    if (!is_text_resource(bytes)) return document.at({}, "this is no text scene or resource");
    if (const Status parsed = Parser(without_byte_order_mark(bytes), document).parse(); !parsed)
        return parsed.error();
    if (const Status indexed = index_resources(document); !indexed) return indexed.error();
    return document;
}

} // namespace motes::detail::godot
