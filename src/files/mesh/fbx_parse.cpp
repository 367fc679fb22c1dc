#include "core/effect/little_endian.hpp"
#include "core/effect/suggest.hpp"
#include "core/effect/utf8.hpp"
#include "files/mesh/fbx_tree.hpp"
#include "files/mesh/refusal.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail {
namespace {

constexpr std::string_view fbx_signature = "Kaydara FBX Binary";

/// Bounds the tree of either form.
class FbxLimits {
public:
    void count(std::size_t depth) {
        constexpr std::size_t most_items = std::size_t{1} << 22U;
        if (depth > limits::nesting)
            refuse_mesh(fmt::format("its nodes nest deeper than the limit of {}", limits::nesting));
        if (++items_ > most_items)
            refuse_mesh(
                fmt::format("it has more than the limit of {} nodes and values", most_items));
    }

private:
    std::size_t items_ = 0;
};

void sort_children(FbxNode& node) {
    std::ranges::sort(node.children, {}, [](const FbxNode& child) {
        return std::pair(child.name, child.name.data());
    });
}

class BinaryFbx {
public:
    explicit BinaryFbx(std::string_view bytes) : bytes_(bytes) {}

    FbxNode parse() {
        constexpr std::size_t version_offset = 23;
        take(version_offset);
        offset_size_ = number(4) >= 7500 ? 8 : 4;
        FbxNode root;
        read_children(root, bytes_.size(), 0);
        return root;
    }

private:
    [[noreturn]] void refuse(std::string_view cause) const {
        refuse_mesh(fmt::format("it is {} at byte {}", cause, at_));
    }

    std::string_view take(std::uint64_t size) {
        if (!has_bytes(bytes_, at_, size)) refuse("cut short");
        return bytes_.substr(std::exchange(at_, at_ + size), size);
    }

    std::uint64_t number(std::size_t size) { return little_endian(take(size), 0, size); }

    /// A record of zeros ends a list before `end` does.
    void read_children(FbxNode& parent, std::uint64_t end, std::size_t depth) {
        while (at_ < end) {
            limits_.count(depth);
            const std::uint64_t child_end = number(offset_size_);
            const std::uint64_t value_count = number(offset_size_);
            take(offset_size_);
            FbxNode child{take(number(1))};
            if (child_end == 0) break;
            if (child_end > end) refuse(child_end > bytes_.size() ? "cut short" : "damaged");
            for (std::uint64_t i = 0; i < value_count; ++i) child.values.push_back(read_value());
            read_children(child, child_end, depth + 1);
            if (at_ > child_end) refuse("damaged");
            at_ = child_end;
            parent.children.push_back(std::move(child));
        }
        sort_children(parent);
    }

    FbxValue read_value() {
        limits_.count(0);
        const char type = take(1)[0];
        if (type == 'S' || type == 'R') return {take(number(4)), FbxValue::Form::string};
        const std::size_t size = fbx_number_size(type);
        if (size == 0) refuse("damaged");
        if (type <= 'Z') return {take(size), FbxValue::Form::scalar, type};
        const auto count = static_cast<std::uint32_t>(number(4));
        const auto form = number(4) != 0 ? FbxValue::Form::deflated_array : FbxValue::Form::array;
        return {take(number(4)), form, type, count};
    }

    std::string_view bytes_;
    std::size_t at_ = 0;
    std::size_t offset_size_ = 4;
    FbxLimits limits_;
};

class TextFbx {
public:
    explicit TextFbx(std::string_view text) : unread_(without_byte_order_mark(text)) {}

    FbxNode parse() {
        FbxNode root;
        read_children(root, 0);
        if (!unread_.empty()) refuse_mesh("this '}' closes nothing", line_);
        return root;
    }

private:
    std::string_view take(std::size_t size) {
        const std::string_view taken = unread_.substr(0, size);
        line_ += static_cast<std::uint32_t>(std::ranges::count(taken, '\n'));
        unread_.remove_prefix(taken.size());
        return taken;
    }

    /// All before the next `end`, which is taken too.
    std::string_view take_until(char end) {
        const std::size_t size = unread_.find(end);
        if (size == std::string_view::npos)
            refuse_mesh(fmt::format("the file ends before the next '{}'", end), line_);
        return take(size + 1).substr(0, size);
    }

    /// Skips blanks, commas and comments. Gives 0 at the end.
    char peek() {
        while (!unread_.empty()) {
            const char c = unread_[0];
            if (c != ';' && c != ',' && static_cast<unsigned char>(c) > ' ') return c;
            take(c == ';' ? unread_.find_first_of("\r\n") : 1);
        }
        return 0;
    }

    [[nodiscard]] std::size_t word_size() const {
        return std::min(unread_.find_first_of(" \t\r\n,:;{}\""), unread_.size());
    }

    [[nodiscard]] bool is_at_name() const {
        const std::size_t after = unread_.find_first_not_of(" \t", word_size());
        return after != std::string_view::npos && unread_[after] == ':';
    }

    void read_children(FbxNode& parent, std::size_t depth) {
        while (peek() != 0 && peek() != '}') {
            limits_.count(depth);
            if (!is_at_name())
                refuse_mesh("expected a name and ':'; it is malformed, or not of the format that "
                            "its extension names",
                            line_);
            FbxNode child{take(word_size()), line_};
            take_until(':');
            read_values(child);
            if (peek() == '{') {
                take(1);
                read_children(child, depth + 1);
                take_until('}');
            }
            parent.children.push_back(std::move(child));
        }
        sort_children(parent);
    }

    void read_values(FbxNode& node) {
        for (char c = 0; (c = peek()) != 0 && c != '{' && c != '}' && !is_at_name();) {
            limits_.count(0);
            if (c == '"') {
                take(1);
                node.values.push_back({take_until('"'), FbxValue::Form::string});
            } else if (c == '*') { // As in "*3 { a: 1,2,3 }".
                take_until('{');
                const std::string_view inside = take_until('}');
                node.values.push_back(
                    {inside.substr(inside.find(':') + 1), FbxValue::Form::text_array});
            } else {
                node.values.push_back({take(word_size())});
            }
        }
    }

    std::string_view unread_;
    std::uint32_t line_ = 1;
    FbxLimits limits_;
};

} // namespace

FbxNode parse_fbx(std::string_view bytes) {
    return bytes.starts_with(fbx_signature) ? BinaryFbx(bytes).parse() : TextFbx(bytes).parse();
}

} // namespace motes::detail
