#pragma once

#include "core/collide/body_set.hpp"
#include "core/snapshot/bytes.hpp"

namespace motes::detail {

/// It keeps its memory from one snapshot to the next.
struct SavedBodies : BodySet::Contents {
    Array<bool> listed{};
    Triangles triangles{};
};

void write_bodies(ByteWriter& out, const BodySet& bodies);

/// Reads and checks them. A mesh or a height field that `present` has in the same place is shared,
/// and not built again.
void read_bodies(ByteReader& in, const BodySet& present, SavedBodies& saved);

} // namespace motes::detail
