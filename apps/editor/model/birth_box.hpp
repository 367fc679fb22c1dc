#pragma once

#include "model/outlines.hpp"

#include <motes/compiled_effect.hpp>

namespace motes::editor {

/// Stands in for the outline of a shape whose fields do not give one, such as a mesh: a box round
/// a sample of the places where it gives birth, as the effect starts.
class BirthBox {
public:
    /// It samples again only when something has changed that the places depend on.
    const std::vector<Polyline>& edges(const Effect& effect, std::size_t emitter,
                                       const Loaders& loaders);

private:
    Effect probe_;
    std::vector<Polyline> edges_;
};

} // namespace motes::editor
