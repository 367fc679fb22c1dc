#pragma once

#include "collide/body_set.hpp"
#include "snapshot/bytes.hpp"

namespace motes::detail {

void write_bodies(ByteWriter& out, const BodySet& bodies);

/// Reads and checks them. A mesh or a height field that `present` has in the same place is shared,
/// and not built again.
[[nodiscard]] BodySet::Contents read_bodies(ByteReader& in, const BodySet& present);

} // namespace motes::detail
