#pragma once

#include <motes/compiled_effect.hpp>
#include <motes/file.hpp>
#include <motes/motes.h>

namespace motes::detail::c {

/// The host's callbacks as C++ takes them. Those that are null are empty.
[[nodiscard]] Loaders loaders_of(const motes_loaders& loaders);
[[nodiscard]] FileReader file_reader_of(const motes_loaders& loaders);

} // namespace motes::detail::c
