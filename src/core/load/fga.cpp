#include "core/effect/from_chars.hpp"
#include "core/effect/place.hpp"
#include "core/effect/suggest.hpp"
#include "core/effect/utf8.hpp"
#include "core/geometry/vector_field.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

// An .fga file is a list of numbers. Exporters end each with a comma, and write three to a line or
// all on one. One that has been through a spreadsheet may have other separators, and quotes.
namespace motes {
namespace {

using namespace detail;

/// Gives a file's numbers one by one. After a fault it gives zeros.
class FgaNumbers {
public:
    explicit FgaNumbers(std::string_view text)
        : text_(text), at_(text.size() - without_byte_order_mark(text).size()) {
        skip_gap();
        const std::size_t end = text.find_first_of(",; \t\r\n", at_);
        const std::size_t next = text.find_first_not_of(' ', end);
        commas_separate_ = next == std::string_view::npos || text[next] == ',' ||
                           text[next] == '\r' || text[next] == '\n';
    }

    [[nodiscard]] bool is_at_end() const { return at_ == text_.size(); }
    [[nodiscard]] std::size_t offset() const { return at_; }
    [[nodiscard]] const std::optional<Error>& fault() const { return fault_; }

    /// Where the first line starts that does not hold whole vectors.
    [[nodiscard]] std::optional<std::size_t> ragged_line() const { return ragged_line_; }

    void fail(std::size_t offset, std::string message) {
        if (!fault_) fault_ = error_at(text_, offset, std::move(message));
    }

    float number() {
        if (fault_ || is_at_end()) return 0;
        if (on_line_++ == 0) line_ = at_;
        const std::size_t start = at_;
        const float read = parse(take_word(), start);
        skip_gap();
        ++count_;
        return read;
    }

    Vec3 vector() { return {number(), number(), number()}; }

    [[nodiscard]] std::size_t count() const { return count_; }

private:
    static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\0' || c == '\x1a'; }
    static bool is_line_end(char c) { return c == '\n' || c == '\r'; }

    /// Where commas do not separate, one before a digit is a decimal mark.
    [[nodiscard]] bool is_separator(std::size_t at) const {
        if (text_[at] != ',') return text_[at] == ';';
        return commas_separate_ || at + 1 == text_.size() || text_[at + 1] < '0' ||
               text_[at + 1] > '9';
    }

    [[nodiscard]] bool starts_comment() const {
        return text_[at_] == '#' ? !is_spreadsheet_error() : text_.substr(at_, 2) == "//";
    }

    /// Such as "#N/A", in the place of a number.
    [[nodiscard]] bool is_spreadsheet_error() const {
        return count_ != 0 && at_ + 1 < text_.size() && text_[at_ + 1] >= 'A' &&
               text_[at_ + 1] <= 'Z';
    }

    std::string_view take_word() {
        const std::size_t start = at_;
        if (text_[at_] == '"') {
            at_ = std::min(text_.find_first_of("\"\r\n", at_ + 1), text_.size());
            if (!is_at_end() && text_[at_] == '"')
                return text_.substr(start + 1, at_++ - start - 1);
        }
        while (!is_at_end() && !is_blank(text_[at_]) && !is_line_end(text_[at_]) &&
               !is_separator(at_))
            ++at_;
        return text_.substr(start, at_ - start);
    }

    /// Up to the next number. Empty cells may end a line, as a spreadsheet pads its rows.
    void skip_gap() {
        std::size_t separators = 0;
        while (!is_at_end()) {
            if (is_line_end(text_[at_])) {
                end_line();
                ++at_;
            } else if (is_blank(text_[at_]) || is_separator(at_)) {
                separators += is_blank(text_[at_++]) ? 0 : 1;
            } else if (text_.substr(at_, 2) == "\"\"") {
                at_ += 2;
            } else if (starts_comment()) {
                at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
            } else {
                if (on_line_ % 3 != 0 && separators > 1)
                    fail(at_, "a number is missing before this one");
                return;
            }
        }
        end_line();
    }

    void end_line() {
        if (on_line_ % 3 != 0 && !ragged_line_) ragged_line_ = line_;
        on_line_ = 0;
    }

    float parse(std::string_view word, std::size_t offset) {
        digits_.assign(word.substr(word.starts_with('+') && !word.starts_with("+-") ? 1 : 0));
        std::ranges::replace(digits_, ',', '.');
        const char* end = digits_.data() + digits_.size();
        double read = 0;
        const auto [stop, error] = detail::from_chars(digits_.data(), end, read);
        if (error == std::errc::invalid_argument || stop != end) {
            fail(offset, fmt::format("{} is not a number; an .fga file holds only numbers, with "
                                     "commas between them",
                                     quote(word)));
        } else if (error != std::errc{} || !(std::abs(read) <= std::numeric_limits<float>::max())) {
            fail(offset, fmt::format("{} is not a finite 32-bit float", quote(word)));
        }
        return fault_ ? 0 : static_cast<float>(read);
    }

    std::string_view text_;
    std::size_t at_;
    bool commas_separate_ = true;
    std::size_t count_ = 0;   ///< Of the numbers that have been read.
    std::size_t on_line_ = 0; ///< Of those on the present line.
    std::size_t line_ = 0;    ///< Where the first of those is.
    std::optional<std::size_t> ragged_line_;
    std::string digits_;
    std::optional<Error> fault_;
};

constexpr std::size_t fga_header_numbers = 9;

/// Returns how many vectors follow.
std::size_t read_fga_header(FgaNumbers& numbers, VectorField& field) {
    const std::size_t start = numbers.offset();
    for (std::uint32_t& side : field.resolution) {
        const std::size_t at = numbers.offset();
        const float given = numbers.number();
        if (given != std::floor(given) || given < 0) {
            numbers.fail(at, fmt::format("the file starts with its resolution, in whole numbers, "
                                         "and this is {}",
                                         given));
        }
        side = static_cast<std::uint32_t>(std::clamp(given, 0.0F, 1e9F));
    }
    const std::size_t corners = numbers.offset();
    field.bounds = {numbers.vector(), numbers.vector()};
    if (numbers.count() < fga_header_numbers) {
        numbers.fail(numbers.offset(),
                     "the file ends before its resolution and its two corners do");
    }
    const Result<std::size_t> cells = count_cells(field.resolution);
    if (!cells) numbers.fail(start, cells.error().message);
    if (const Status sound = check_field_bounds(field); !sound)
        numbers.fail(corners, sound.error().message);
    return numbers.fault() ? 0 : *cells;
}

/// Reads on to the end, to say how many there are.
void check_fga_length(FgaNumbers& numbers, const VectorField& field, std::size_t cells) {
    const std::size_t end = numbers.offset();
    while (!numbers.is_at_end() && !numbers.fault()) numbers.number();
    if (numbers.fault() || numbers.count() == fga_header_numbers + 3 * cells) return;
    numbers.fail(
        numbers.ragged_line().value_or(end),
        fmt::format("{}a resolution of {} needs {} numbers after the corners, and the file "
                    "has {}",
                    numbers.ragged_line() ? "this line does not hold whole vectors; " : "",
                    fmt::join(field.resolution, " x "), 3 * cells,
                    numbers.count() - fga_header_numbers));
}

Result<VectorField> read_named_fga(const Result<std::string>& text, std::string_view source) {
    if (!text) return text.error();
    Result<VectorField> field = read_vector_field(*text);
    if (field) return field;
    Error error = field.error();
    error.file = source;
    return error;
}

} // namespace

Result<VectorField> read_vector_field(std::string_view text) {
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
        return error_at(text, 0, "the file is UTF-16; save it as UTF-8 or ASCII");
    FgaNumbers numbers(text);
    VectorField field;
    const std::size_t cells = read_fga_header(numbers, field);
    constexpr std::size_t shortest_vector = std::string_view("0,0,0,").size();
    field.vectors.reserve(std::min(cells, text.size() / shortest_vector));
    while (field.vectors.size() < cells && !numbers.is_at_end() && !numbers.fault())
        field.vectors.push_back(numbers.vector());
    check_fga_length(numbers, field, cells);
    if (numbers.fault()) return *numbers.fault();
    return field;
}

Result<VectorField> load_vector_field(std::string_view source) {
    if (find_invalid_utf8(source)) return Error{"a path must be UTF-8"};
    const std::filesystem::path file = path_from_utf8(source);
    // An effect may name any file, and a pipe or a terminal need never end.
    if (std::error_code ignored; std::filesystem::is_other(file, ignored))
        return Error{"it is not an ordinary file", std::string(source)};
    return read_named_fga(read_file(file, limits::field_file_bytes), source);
}

Result<VectorField> load_vector_field_from(const FileReader& reader, std::string_view source) {
    return read_named_fga(read_file_from(reader, source, limits::field_file_bytes), source);
}

} // namespace motes
