#pragma once

#include <motes/render_plan.hpp>

#include <unordered_map>

namespace motes::detail {

/// Prints each shader once, and gives it a slot.
class ShaderSlots {
public:
    struct Entry {
        std::uint32_t slot = 0;
        std::vector<ShaderSampler> samplers{};
        bool is_used = true;
    };

    /// The entry lasts until `sweep`.
    const Entry& find(const Batch& batch, const ShaderOptions& options);

    /// Once there are many, as from editing a material, frees the slots of those that have not been
    /// found since the last call.
    void sweep();

    std::vector<NewShader> added; ///< For the renderer to compile.

private:
    std::unordered_map<std::uint64_t, Entry> entries_;
    std::vector<std::uint32_t> free_slots_;
};

} // namespace motes::detail
