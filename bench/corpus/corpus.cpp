#include "corpus/corpus.hpp"

#include "effects.hpp"
#include "workloads/imported.hpp"

#include <motes/import.hpp>
#include <motes/world.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <tuple>

namespace motes::bench {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t copies = 200;

struct Candidate {
    std::string format;
    std::uint64_t most_live; ///< In its first 5 seconds.
    fs::path file;
    CompiledEffect effect;
};

std::uint64_t most_live_of(const CompiledEffect& effect) {
    World world;
    world.play(effect);
    std::uint64_t most = 0;
    for (int step = 0; step < corpus_scene.settling_frames; ++step) {
        world.step();
        most = std::max(most, world.counts().live);
    }
    return most;
}

/// All that import and emit, by format, and then from the fewest particles to the most.
std::vector<Candidate> survey_corpus() {
    std::vector<Candidate> all;
    for (const fs::path& file : corpus_files()) {
        const Result<Imported> imported = import_effect(file);
        const std::uint64_t most = imported ? most_live_of(imported->effect) : 0;
        if (most > 0) all.push_back({imported->format, most, file, imported->effect});
    }
    std::ranges::sort(all, {}, [](const Candidate& each) {
        return std::tie(each.format, each.most_live, each.file);
    });
    return all;
}

/// Starts its instances one a frame, and plays each again when it ends.
class Copies final : public Contender {
public:
    Copies(const Candidate& chosen, const Setup& setup)
        : chosen_(chosen), world_(value_or_throw(World::create({.simd = setup.simd}))) {}

    void frame(bool draw) override {
        std::size_t starts = world_.ended().size();
        if (started_ < copies) {
            ++started_;
            ++starts;
        }
        for (std::size_t i = 0; i < starts; ++i) world_.play(chosen_.effect);
        world_.advance(1 / 60.0);
        if (draw) list_ = world_.draw_list({});
    }

    [[nodiscard]] Census census() const override { return {world_.counts().live}; }

    [[nodiscard]] std::optional<std::size_t> live_now() const override {
        return world_.counts().live;
    }

    [[nodiscard]] Remarks remarks() const override {
        return {fmt::format("{} of {}", copies, chosen_.file.filename().string()), reason()};
    }

private:
    /// From what the effect is seen to do, since the corpus may change.
    [[nodiscard]] std::string reason() const {
        constexpr std::size_t few = 100;
        const std::size_t each =
            world_.counts().live / (copies * chosen_.effect.source().emitters.size());
        if (each < few)
            return fmt::format("An emitter's fixed cost is shared by only {} particles", each);
        if (std::ranges::count(list_.batches, Layout::sprite, &Batch::layout) != 0)
            return "It needs the 96-byte record, as for a flipbook: 3 times the bytes of a "
                   "billboard";
        const std::size_t bytes = chosen_.effect.bytes_per_particle(0);
        const std::size_t usual = load_scene("fountain").bytes_per_particle(0);
        if (2 * bytes < 3 * usual) return "";
        return fmt::format(
            "A particle stores {} bytes to the fountain's {}, and an instance has only {}", bytes,
            usual, each);
    }

    const Candidate& chosen_;
    World world_;
    DrawList list_{};
    std::size_t started_ = 0;
};

std::unique_ptr<Contender> make_median_effect(const std::string& format, const Setup& setup) {
    static const std::vector<Candidate> all = survey_corpus();
    const auto found = std::ranges::equal_range(all, format, {}, &Candidate::format);
    if (!found.empty()) return std::make_unique<Copies>(found[std::ssize(found) / 2], setup);
    fmt::print(stderr, "Skipped: there is no {} effect in {}\n", format, corpus_folder().string());
    return nullptr;
}

} // namespace

void add_corpus(std::vector<Entry>& entries) {
    for (const auto& [format, label] : {std::pair("cocos", "Cocos2d"),
                                        {"starling", "Starling"},
                                        {"libgdx", "libGDX"},
                                        {"pixi", "PixiJS"}}) {
        entries.push_back(
            {format, label, std::bind_front(make_median_effect, format), &corpus_scene, {}});
    }
}

} // namespace motes::bench
