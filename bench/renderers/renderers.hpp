#pragma once

#include <cstddef>

namespace motes::bench {

/// Times what each renderer takes to submit the battle's draw list, and prints it as Markdown.
void print_renderers_table(std::size_t rounds);

} // namespace motes::bench
