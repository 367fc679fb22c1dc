#pragma once

#include "contender.hpp"

namespace motes::bench {

/// A frame of 2,000 small instances, through each API: the host moves them all, reads their births
/// and deaths, and takes each batch of the draw list.
std::unique_ptr<Contender> make_frame_in_cpp(const Setup& setup);
std::unique_ptr<Contender> make_frame_in_c(const Setup& setup);

} // namespace motes::bench
