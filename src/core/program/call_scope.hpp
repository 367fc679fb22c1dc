#pragma once

#include "core/memory/heap.hpp"
#include "core/program/float_mode.hpp"

namespace motes::detail {

/// What is in force during a call of a world's, or a job of one.
class CallScope {
public:
    explicit CallScope(Heap* heap) : heap_(heap) {}

private:
    HeapScope heap_;
    StandardFloatMode mode_;
};

} // namespace motes::detail
