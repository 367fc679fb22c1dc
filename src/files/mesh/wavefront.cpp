#include "files/mesh/wavefront.hpp"

#include "core/effect/suggest.hpp"
#include "core/effect/utf8.hpp"
#include "files/mesh/refusal.hpp"
#include "files/mesh/text_numbers.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

bool is_blank(char c) {
    return static_cast<unsigned char>(c) <= ' ';
}

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

} // namespace

WavefrontText::WavefrontText(std::string_view text, std::string file)
    : unread_(without_byte_order_mark(text)), file_(std::move(file)) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
        refuse("the file is UTF-16; save it as UTF-8");
}

std::string_view WavefrontText::take_line() {
    const std::string_view line(unread_.begin(), std::ranges::find_if(unread_, [](char c) {
                                    return c == '\n' || c == '\r';
                                }));
    unread_.remove_prefix(line.size());
    if (!unread_.empty()) unread_.remove_prefix(unread_.starts_with("\r\n") ? 2 : 1);
    ++line_;
    return trimmed(line);
}

bool WavefrontText::next_statement() {
    if (unread_.empty()) return false;
    statement_ = take_line();
    while (statement_.ends_with('\\') && !statement_.starts_with('#')) {
        statement_.back() = ' ';
        statement_ += take_line();
    }
    rest_ = trimmed(statement_);
    return true;
}

std::string_view WavefrontText::peek() const {
    const std::string_view found(rest_.begin(), std::ranges::find_if(rest_, is_blank));
    // A comment may follow a word with no blank, but "1.#IND" is a number.
    return found.find(".#") != std::string_view::npos ? found : found.substr(0, found.find('#'));
}

std::string_view WavefrontText::word() {
    const std::string_view found = peek();
    rest_ = trimmed(rest_.substr(found.size()));
    return found;
}

std::string_view WavefrontText::name() const {
    return rest_;
}

float WavefrontText::number() {
    const std::string_view found = word();
    if (const std::optional<double> value = parse_real(found)) return to_float(*value);
    refuse(found.empty() ? "the line lacks a number" : "expected a number, found " + quote(found));
}

Vec3 WavefrontText::vector() {
    return {number(), number(), number()};
}

void WavefrontText::refuse(std::string cause) const {
    throw MeshRefusal({std::move(cause), file_, line_});
}

} // namespace motes::detail
