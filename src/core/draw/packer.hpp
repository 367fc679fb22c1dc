#pragma once

#include "core/draw/extrapolation.hpp"
#include "core/memory/array.hpp"

namespace motes::detail {

/// Turns particles into draw records, for one worker.
class Packer {
public:
    /// Writes a record for each of the task's particles. For a sorted style, it also writes how
    /// near each is.
    void pack(const DrawTask& task, float* records, float* nearness, Stores stores, Worker& worker);

    /// Gives each instance's box what the task draws of it.
    void measure(const DrawTask& task, std::span<Bounds> boxes, Worker& worker);

private:
    DrawLists lists_;
    AlignedFloats partial_; ///< The records of the blocks that are not all of one segment.
};

} // namespace motes::detail
