#include "core/snapshot/released_presets.hpp"

#include <motes/effect_file.hpp>
#include <motes/presets.hpp>

namespace motes::detail {

Result<Outline> ReleasedPreset::outline() const {
    const Result<CompiledEffect> effect = read_effect(text, {.file = std::string(name)});
    if (!effect) return effect.error();
    std::vector<std::byte> bytes;
    ByteWriter out(bytes);
    write_saved_effect(out, *EffectProgram::of(*effect));
    ByteReader in(out.finish());
    return read_outline(read_saved_effect(in, false), in);
}

Result<std::uint64_t> ReleasedPreset::present_fingerprint() const {
    const Result<CompiledEffect> effect = load_preset(name);
    if (!effect) return effect.error();
    return EffectProgram::of(*effect)->fingerprint;
}

} // namespace motes::detail
