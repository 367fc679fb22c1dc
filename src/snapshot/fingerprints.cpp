#include "snapshot/fingerprints.hpp"

#include "compile/compile.hpp"
#include "effect/write.hpp"
#include "program/hashing.hpp"

namespace motes::detail {

// The text leaves out what has its default, so a release that adds a field changes no fingerprint.
std::uint64_t Fingerprints::of(const std::shared_ptr<const EffectProgram>& effect) {
    for (const Known& known : known_) {
        if (known.address == effect.get() && !known.effect.expired()) return known.fingerprint;
    }
    std::erase_if(known_, [](const Known& known) { return known.effect.expired(); });
    Effect source = effect->source;
    source.description.clear();
    std::string text = write_text(source, catalog());
    std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
    known_.push_back({effect, effect.get(), combine(0, text)});
    return known_.back().fingerprint;
}

} // namespace motes::detail
