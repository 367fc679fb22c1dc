#pragma once

#include "compile/effect_program.hpp"

#include <cstdint>
#include <memory>
#include <vector>

namespace motes::detail {

/// Names effects by their content. Comments, layout, the description and the folder do not count.
class Fingerprints {
public:
    /// Writes the effect out, the first time that it is asked.
    [[nodiscard]] std::uint64_t of(const std::shared_ptr<const EffectProgram>& effect);

private:
    struct Known {
        std::weak_ptr<const EffectProgram> effect;
        const EffectProgram* address;
        std::uint64_t fingerprint;
    };

    std::vector<Known> known_;
};

} // namespace motes::detail
