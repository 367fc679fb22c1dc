#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace motes::bench {

/// A table of Markdown, with its columns lined up for a terminal.
struct Table {
    using Row = std::vector<std::string>; ///< A short one ends in empty cells.

    std::string caption{};
    Row heads{};
    std::vector<Row> rows{};

    /// Prints nothing if it has no rows, and leaves out the columns that no row reaches.
    void print() const;
};

/// "1,000,000".
std::string with_commas(std::size_t number);

/// A measurement, to about three digits.
std::string figure(double value);

} // namespace motes::bench
