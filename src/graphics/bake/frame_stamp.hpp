#pragma once

#include <string>
#include <string_view>

// A text chunk in each PNG of a sequence, with the frame's number and a checksum of the rest. It
// tells a frame that a bake wrote from any other file, and from one that was edited or renumbered.
namespace motes::bake {

[[nodiscard]] std::string stamped(std::string png, int number);
[[nodiscard]] bool has_stamp(std::string_view png, int number);

} // namespace motes::bake
