#include "core/effect/tree.hpp"

#include "core/effect/place.hpp"
#include "core/effect/suggest.hpp"
#include "core/effect/utf8.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <cstring>
#include <new>
#include <optional>
#include <utility>

namespace motes::detail {
namespace {

/// RapidJSON ends a `//` comment only at a line feed, and some editors end lines with a return.
struct Stream : rapidjson::MemoryStream {
    using MemoryStream::MemoryStream;

    // NOLINTNEXTLINE(readability-identifier-naming): RapidJSON's name.
    char Take() {
        const char c = MemoryStream::Take();
        return c == '\r' ? '\n' : c;
    }
};

/// Where the next value, key or closing bracket starts, in text that is known to be well formed.
std::size_t next_token(std::string_view text, std::size_t at) {
    while (at < text.size()) {
        const char c = text[at];
        if (c == '/' && text.substr(at, 2) == "/*") {
            at = std::min(text.find("*/", at + 2), text.size()) + 2;
        } else if (c == '/') {
            while (at < text.size() && text[at] != '\n' && text[at] != '\r') ++at;
        } else if (c == ' ' || c == '\n' || c == '\r' || c == '\t' || c == ',' || c == ':') {
            ++at;
        } else {
            break;
        }
    }
    return std::min(at, text.size());
}

/// The earliest member whose key an earlier one has, after that earlier one.
std::optional<std::pair<const Node*, const Node*>> find_repeat(const Node& object) {
    std::vector<const Node*> sorted;
    sorted.reserve(object.children.size());
    for (const Node& member : object.children) sorted.push_back(&member);
    std::ranges::sort(sorted, [](const Node* a, const Node* b) {
        const int order = a->key.compare(b->key);
        return order != 0 ? order < 0 : a < b;
    });
    std::optional<std::pair<const Node*, const Node*>> repeat;
    for (std::size_t i = 1; i < sorted.size(); ++i) {
        if (sorted[i]->key == sorted[i - 1]->key && (!repeat || sorted[i] < repeat->second)) {
            repeat = {sorted[i - 1], sorted[i]};
        }
    }
    return repeat;
}

/// With its own allocator, RapidJSON writes through a null pointer when memory runs out.
struct NewAllocator {
    // NOLINTBEGIN(readability-identifier-naming): RapidJSON's names.
    static void* Realloc(void* old, std::size_t old_size, std::size_t size) {
        void* block = operator new(size);
        if (old != nullptr) std::memcpy(block, old, std::min(old_size, size));
        Free(old);
        return block;
    }
    static void Free(void* block) { operator delete(block); }
    // NOLINTEND(readability-identifier-naming)
};

using JsonReader = rapidjson::GenericReader<rapidjson::UTF8<>, rapidjson::UTF8<>, NewAllocator>;

class TreeBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, TreeBuilder> {
public:
    TreeBuilder(std::string_view text, RepeatedKeys repeated, std::size_t max_values)
        : repeated_(repeated), text_(text), stream_(text.data(), text.size()),
          max_values_(max_values) {
        while (stream_.Tell() < text.size() - without_byte_order_mark(text).size()) stream_.Take();
        last_end_ = stream_.Tell();
    }

    Result<Node> parse() {
        constexpr unsigned flags = rapidjson::kParseCommentsFlag |
                                   rapidjson::kParseTrailingCommasFlag |
                                   rapidjson::kParseNumbersAsStringsFlag;
        const rapidjson::ParseResult result = JsonReader().Parse<flags>(stream_, *this);
        if (refusal_) return *refusal_;
        if (result.IsError()) return explain(result.Code(), result.Offset());
        return std::move(root_);
    }

    // NOLINTBEGIN(readability-identifier-naming): RapidJSON's names.
    bool Null() { return literal(Node::Type::null); }
    bool Bool(bool /*value*/) { return literal(Node::Type::boolean); }
    bool RawNumber(const char* /*digits*/, unsigned /*size*/, bool /*copy*/) {
        return literal(Node::Type::number);
    }
    bool String(const char* text, unsigned size, bool /*copy*/) {
        return add(Node::Type::string, token(), {text, size});
    }
    bool Key(const char* text, unsigned size, bool /*copy*/) {
        key_place_ = token();
        key_.assign(text, size);
        return true;
    }
    bool StartObject() { return open(Node::Type::object); }
    bool StartArray() { return open(Node::Type::list); }
    bool EndObject(unsigned /*count*/) {
        return (repeated_ == RepeatedKeys::keep || keys_are_unique()) && close();
    }
    bool EndArray(unsigned /*count*/) { return close(); }
    // NOLINTEND(readability-identifier-naming)

private:
    /// The token that has just been reported. A bracket may be reported before it is taken.
    Span token() {
        const std::size_t begin = next_token(text_, last_end_);
        last_end_ = std::max(stream_.Tell(), begin + 1);
        return {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(last_end_)};
    }

    bool refuse(std::size_t offset, std::string message) {
        refusal_ = error_at(text_, offset, std::move(message));
        return false;
    }

    bool add(Node::Type type, Span place, std::string_view text) {
        if (++values_ > max_values_) {
            return refuse(place.begin, fmt::format("the file has more than the limit of {} values",
                                                   max_values_));
        }
        Node& node = open_.empty() ? root_ : open_.back()->children.emplace_back();
        node = {type, place, std::exchange(key_place_, {}), std::exchange(key_, {}),
                std::string(text)};
        return true;
    }

    bool literal(Node::Type type) {
        const Span place = token();
        return add(type, place, place.of(text_));
    }

    bool open(Node::Type type) {
        const Span place = token();
        if (open_.size() == limits::nesting) {
            return refuse(
                place.begin,
                fmt::format("lists and objects nest deeper than the limit of {}", limits::nesting));
        }
        if (!add(type, place, {})) return false;
        open_.push_back(open_.empty() ? &root_ : &open_.back()->children.back());
        return true;
    }

    bool close() {
        open_.back()->place.end = token().end;
        open_.pop_back();
        return true;
    }

    bool keys_are_unique() {
        const auto repeat = find_repeat(*open_.back());
        if (!repeat) return true;
        const auto [first, second] = *repeat;
        return refuse(second->key_place.begin,
                      fmt::format("the field {} is repeated; it is first given on line {}",
                                  quote(second->key), line_of(first->key_place.begin)));
    }

    [[nodiscard]] std::uint32_t line_of(std::size_t offset) const {
        return error_at(text_, offset, {}).line;
    }

    [[nodiscard]] Error cut_short() const {
        if (values_ == 0) {
            return error_at(
                text_, text_.size(),
                R"(the file ends before it has an effect; start with {"motes": 1, "emitters": []})");
        }
        if (open_.empty()) return error_at(text_, text_.size(), "the file ends inside a comment");
        const std::uint32_t bracket = open_.back()->place.begin;
        return error_at(text_, text_.size(),
                        fmt::format("the file ends too soon: the '{}' on line {} is not closed",
                                    text_[bracket], line_of(bracket)));
    }

    /// "expected WHAT, found 'word'".
    [[nodiscard]] Error expected(std::size_t offset, std::string_view what) const {
        const std::string_view rest = text_.substr(offset, 256);
        const std::size_t word = std::max<std::size_t>(rest.find_first_of(" \t\r\n,:[]{}"), 1);
        const bool blank = rest.find_first_of(" \t\r\n") == 0;
        return error_at(
            text_, offset,
            blank ? fmt::format("expected {}", what)
                  : fmt::format("expected {}, found {}", what, quote(rest.substr(0, word))));
    }

    [[nodiscard]] Error explain(rapidjson::ParseErrorCode code, std::size_t offset) const {
        using namespace rapidjson;
        const std::size_t start = next_token(text_, last_end_);
        const std::size_t stop = stream_.Tell();
        if (stop == text_.size()) return cut_short();
        switch (code) {
        case kParseErrorDocumentRootNotSingular:
            return expected(offset, "the file to end after the effect");
        case kParseErrorObjectMissName: return expected(offset, "a field's name in double quotes");
        case kParseErrorObjectMissColon: return expected(offset, "':' after the field's name");
        case kParseErrorObjectMissCommaOrCurlyBracket: return expected(offset, "',' or '}'");
        case kParseErrorArrayMissCommaOrSquareBracket: return expected(offset, "',' or ']'");
        case kParseErrorNumberMissFraction: return expected(offset, "a digit after the point");
        case kParseErrorNumberMissExponent: return expected(offset, "a digit in the exponent");
        case kParseErrorNumberTooBig: return error_at(text_, start, "the number is too large");
        case kParseErrorStringUnicodeEscapeInvalidHex:
        case kParseErrorStringUnicodeSurrogateInvalid:
        case kParseErrorStringEscapeInvalid:
        case kParseErrorStringInvalidEncoding: return bad_string(start, offset);
        case kParseErrorUnspecificSyntaxError:
            return error_at(text_, stop - 1, "a comment starts with '//' or '/*'");
        default:
            return expected(std::min(start, offset),
                            "a value, such as 0.5, \"text\", true or [0, 1, 0]");
        }
    }

    [[nodiscard]] Error bad_string(std::size_t start, std::size_t offset) const {
        switch (text_[offset]) {
        case '\\':
            return error_at(
                text_, offset,
                R"(this '\' starts no valid escape; write a backslash as '\\', or use '/' in a path)");
        case '\n':
        case '\r': return error_at(text_, start, "the string has no closing '\"' on its line");
        default:
            return error_at(text_, offset,
                            "a string cannot hold a tab or another control character");
        }
    }

    RepeatedKeys repeated_;
    std::string_view text_;
    Stream stream_;
    std::size_t max_values_;
    Node root_;
    std::vector<Node*> open_; ///< Only the innermost grows, so the pointers stay valid.
    std::string key_;
    Span key_place_;
    std::size_t last_end_ = 0;
    std::size_t values_ = 0;
    std::optional<Error> refusal_;
};

Status check_encoding(std::string_view text) {
    const std::string_view head = text.substr(0, 2);
    if (head == "\xff\xfe" || head == "\xfe\xff") {
        return error_at(text, 0, "the file is UTF-16; save it as UTF-8");
    }
    const std::size_t zero = text.find('\0');
    if (const auto invalid = find_invalid_utf8(text.substr(0, zero))) {
        return error_at(text, *invalid,
                        fmt::format("the byte {} is not valid UTF-8; save the file as UTF-8",
                                    quote(text.substr(*invalid, 1))));
    }
    if (zero == std::string_view::npos) return {};
    return error_at(text, zero, "the file holds a zero byte; an effect file is UTF-8 text");
}

} // namespace

const Node* Node::find(std::string_view name) const {
    const auto found = std::ranges::find(children, name, &Node::key);
    return type != Type::object || found == children.end() ? nullptr : &*found;
}

Result<Node> parse_tree(std::string_view text, RepeatedKeys repeated, std::size_t max_values) {
    if (text.size() > limits::file_bytes) {
        return error_at(
            text, 0,
            fmt::format("the file is larger than the limit of {} MiB", limits::file_bytes >> 20U));
    }
    if (const Status encoding = check_encoding(text); !encoding) return encoding.error();
    return TreeBuilder(text, repeated, max_values).parse();
}

} // namespace motes::detail
