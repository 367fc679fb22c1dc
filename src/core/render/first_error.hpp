#pragma once

#include <motes/result.hpp>

namespace motes::detail {

/// For work that goes on after a failure, and returns the first.
inline void keep_first(Status& status, const Status& next) {
    if (status && !next) status = next;
}

} // namespace motes::detail
