#pragma once

#include "files/import/designer/plist.hpp"
#include "files/import/source_file.hpp"

namespace motes::detail::starling {

/// The settings of a .pex as a flat list. `<speed value="1"/>` is the key "speed", and
/// `<gravity x="1"/>` is "gravity.x".
Result<Plist> read_pex(SourceFile& file);

} // namespace motes::detail::starling
