#pragma once

#include "core/material/compiled_material.hpp"
#include "core/material/pixel_graph.hpp"

#include <filesystem>
#include <optional>

namespace motes::detail {

/// Gives each texture of a material, with each way of sampling it, a sampler of its own.
class MaterialTextures {
public:
    MaterialTextures(Filter filter, const std::filesystem::path& folder)
        : filter_(filter), folder_(folder) {}

    /// Notes a value that stays from 0 to 1.
    void note_share(Real value) { shares_.push_back(value); }

    /// The sampler's name in the shader, or nothing if there would be too many. With no `wrap`, it
    /// repeats along an axis unless `at` plainly stays within the texture.
    [[nodiscard]] std::optional<std::string> sampler(std::string_view texture,
                                                     std::optional<Wrap> wrap, const Pair& at);

    [[nodiscard]] std::vector<CompiledMaterial::Slot> take() { return std::move(slots_); }

private:
    struct Interval {
        float low = -unbounded_end;
        float high = unbounded_end;
    };
    static constexpr float unbounded_end = 1e15F; ///< Its square is finite.

    [[nodiscard]] Interval interval_of(const Real& value, int depth) const;

    Filter filter_;
    const std::filesystem::path& folder_;
    std::vector<Real> shares_;
    std::vector<CompiledMaterial::Slot> slots_;
};

} // namespace motes::detail
