#include "table.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::bench {
namespace {

std::string as_cell(const Table::Row& row, std::size_t column) {
    std::string cell;
    if (column >= row.size()) return cell;
    for (const char letter : row[column]) {
        if (letter == '|') cell += '\\';
        cell += letter == '\n' ? ' ' : letter;
    }
    return cell;
}

} // namespace

void Table::print() const {
    if (rows.empty()) return;
    std::vector<std::string> lines(rows.size() + 2, "|");
    const std::size_t columns = std::ranges::max_element(rows, {}, &Row::size)->size();
    for (std::size_t column = 0; column < columns; ++column) {
        std::size_t width = heads[column].size();
        bool numbers = true;
        for (const auto& row : rows) {
            const std::string cell = as_cell(row, column);
            width = std::max(width, cell.size());
            numbers = numbers && cell.find_first_not_of("0123456789.,/- ") == std::string::npos;
        }
        // A column of whole sentences would make every line wrap.
        if (!numbers && column + 1 == columns) width = heads[column].size();
        const auto add = [&](std::size_t line, const std::string& cell) {
            lines[line] += numbers ? fmt::format(" {:>{}} |", cell, width)
                                   : fmt::format(" {:<{}} |", cell, width);
        };
        add(0, heads[column]);
        lines[1] += fmt::format("{:->{}}|", numbers ? ":" : "", width + 2);
        for (std::size_t row = 0; row < rows.size(); ++row)
            add(row + 2, as_cell(rows[row], column));
    }
    fmt::print("{}\n\n", caption);
    for (const std::string& line : lines) fmt::print("{}\n", line);
    fmt::print("\n");
}

std::string with_commas(std::size_t number) {
    if (number < 1000) return std::to_string(number);
    return fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string figure(double value) {
    return fmt::format("{:.{}f}", value, value < 0.1 ? 3 : value < 10 ? 2 : value < 100 ? 1 : 0);
}

} // namespace motes::bench
