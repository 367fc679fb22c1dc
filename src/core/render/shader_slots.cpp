#include "core/render/shader_slots.hpp"

#include "core/render/erase_unused.hpp"

namespace motes::detail {

const ShaderSlots::Entry& ShaderSlots::find(const Batch& batch, const ShaderOptions& options) {
    const std::uint64_t key = shader_key(batch, options);
    if (const auto found = entries_.find(key); found != entries_.end()) {
        found->second.is_used = true;
        return found->second;
    }
    const auto slot =
        free_slots_.empty() ? static_cast<std::uint32_t>(entries_.size()) : free_slots_.back();
    added.push_back({slot, key, make_shader(batch, options)});
    const Entry& entry = entries_[key] = {slot, added.back().shader.samplers};
    if (!free_slots_.empty()) free_slots_.pop_back();
    return entry;
}

void ShaderSlots::sweep() {
    constexpr std::size_t max_kept = 1024;
    if (entries_.size() <= max_kept) return;
    free_slots_.reserve(free_slots_.size() + entries_.size());
    erase_unused(entries_, [&](auto node) { free_slots_.push_back(node.mapped().slot); });
}

} // namespace motes::detail
