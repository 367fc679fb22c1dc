#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace motes::bench {

/// A table of Markdown, with its columns lined up for a terminal.
struct Table {
    std::string caption{};
    std::vector<std::string> heads{};
    std::vector<std::vector<std::string>> rows{}; ///< A short row ends in empty cells.

    /// Prints nothing if it has no rows. Columns of numbers are set to the right.
    void print() const;
};

/// "1,000,000".
std::string with_commas(std::size_t number);

/// A measurement, to about three digits.
std::string figure(double value);

std::string verdict(bool met);

} // namespace motes::bench
