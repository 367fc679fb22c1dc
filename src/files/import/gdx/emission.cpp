#include "files/import/convert/values.hpp"
#include "files/import/gdx/clock.hpp"
#include "files/import/gdx/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::detail::gdx {
namespace {

constexpr Clamp positive{.min = 0};
constexpr double seconds_per_ms = 0.001;

double average(const Track& track) {
    constexpr int samples = 100;
    double total = 0;
    for (int i = 0; i < samples; ++i) total += std::max(track.at((i + 0.5) / samples).mean(), 0.0);
    return total / samples;
}

/// Builds all that depends on the emitter's cycle.
class EmissionBuilder {
public:
    EmissionBuilder(const Settings& settings, EmitterBuilder& builder, SourceFile& file)
        : settings_(settings), builder_(builder), emitter_(builder.emitter), file_(file),
          delay_(Sum::drawn("delay", {std::max(settings.delay.min, 0.0),
                                      std::max(settings.delay.max, 0.0)}) *
                 seconds_per_ms),
          emitting_(Sum::drawn("duration", emitting_seconds(settings))),
          // A continuous emitter waits again in each cycle. Here that wait ends the one before.
          cycle_(settings.continuous ? emitting_ + delay_ : emitting_),
          rate_(real_rate(settings.emission)), life_(settings.life.track("life") * seconds_per_ms) {
    }

    void build() {
        set_shape();
        set_life();
        set_rate();
        warn_of_clamping(settings_.life, life_);
        warn_of_clamping(settings_.emission, rate_);
        emitter_.delay = builder_.value(delay_);
        if (!settings_.continuous || has_curves_ || pauses() || rate_.is_random()) {
            emitter_.duration = builder_.value(cycle_);
            emitter_.loop = settings_.continuous;
        }
        if (pauses() && !cycle_.terms.empty()) {
            file_.warn(settings_.duration_place, "Delay or Duration is a range; the wait between "
                                                 "cycles is approximated as a fixed share of each");
        }
        if (settings_.max_count == 0) {
            emitter_.emit = {};
            return file_.warn(settings_.count_place, "'max' is 0, so nothing is emitted");
        }
        emitter_.capacity = settings_.max_count;
        set_bursts();
    }

private:
    [[nodiscard]] bool pauses() const { return settings_.continuous && !delay_.is_zero(); }
    [[nodiscard]] double emitting_share() const { return emitting_.mean() / cycle_.mean(); }

    /// The track, along our cycle.
    Track in_cycle(Track track) {
        // libGDX divides by the duration, and so takes the last key.
        if (settings_.duration == MinMax{}) return Track::steady(track.keys.back().value);
        has_curves_ = has_curves_ || !track.is_steady();
        for (Track::Key& key : track.keys) {
            const double share = seconds_at(key.time, settings_) / cycle_.mean();
            key.time = std::min(std::round(share * 1000) / 1000, emitting_share());
        }
        return track;
    }

    void warn_of_own_draws(const Scaled& section, const Track& track) {
        if (!track.is_random()) return;
        file_.warn(section.place, fmt::format("the range of {} is drawn for each particle; libGDX "
                                              "draws it once in each cycle",
                                              section.title));
    }

    void warn_of_clamping(const Scaled& section, const Track& track) {
        if (track.low() >= 0) return;
        file_.warn(section.place,
                   fmt::format("a key at which {} is negative is read as 0", section.title));
    }

    Value extent(const Scaled& section, const char* name) {
        Track track = in_cycle(section.track(name));
        warn_of_own_draws(section, track);
        if (settings_.shape == SpawnShape::line) return builder_.curve(track);
        if (track.high() <= 0) track = track * -1;
        warn_of_clamping(section, track);
        return builder_.curve(track, positive);
    }

    void set_shape() {
        if (settings_.shape == SpawnShape::point) return;
        const Value width = extent(settings_.spawn_width, "spawn_width");
        const Value height = extent(settings_.spawn_height, "spawn_height");
        if (width == Value(0) && height == Value(0)) return;
        if (settings_.shape == SpawnShape::line) {
            emitter_.shape = {"line", {{"from", Value{0, 0}}, {"to", Value{width, height}}}};
        } else if (settings_.shape == SpawnShape::square) {
            emitter_.shape = {"box", {{"size", Value{width, height}}}};
        } else if (width != Value(0) && height != Value(0)) {
            set_ellipse(width, height);
        }
    }

    void set_ellipse(const Value& width, const Value& height) {
        emitter_.shape = {"ellipse", {{"width", width}, {"height", height}}};
        if (!settings_.edges) return;
        std::vector<NamedValue>& fields = emitter_.shape.settings;
        // libGDX's top is the lower half.
        if (settings_.side == Side::top) fields.insert(fields.end(), {{"from", -179}, {"to", 0}});
        if (settings_.side == Side::bottom) fields.push_back({"to", 179});
        fields.push_back({"surface", true});
    }

    void set_life() {
        const Track life = in_cycle(life_);
        const Track offset = settings_.life_offset.track("life_offset") * seconds_per_ms;
        if (offset.high() > 0) return set_life_with_offset(life, in_cycle(offset));
        if (settings_.life.independent || !life.is_random()) {
            emitter_.start.life = builder_.curve(life, positive);
        } else {
            set_shared_life(life);
        }
    }

    void set_life_with_offset(const Track& life, const Track& offset) {
        if (!settings_.life.independent) warn_of_own_draws(settings_.life, life);
        if (!settings_.life_offset.independent) warn_of_own_draws(settings_.life_offset, offset);
        builder_.define("full_life", builder_.curve(life, {.min = seconds_per_ms}));
        builder_.define("life_offset", builder_.curve(offset, positive));
        builder_.define("head_start", "min(life_offset, full_life - 0.001)");
        emitter_.start.life = "full_life - head_start";
        builder_.life_share = "(age + head_start) / full_life";
    }

    void set_shared_life(const Track& life) {
        Module share{"share",
                     {{"attribute", "life"}, {"value", builder_.value(life.first(), positive)}}};
        if (!life.is_steady()) {
            builder_.define("life_curve", builder_.curve(in_cycle(settings_.life.curve)));
            const auto end = [&](MinMax range) {
                return builder_.expression(Sum::drawn("end", range.times(seconds_per_ms)));
            };
            const std::string low = end(settings_.life.low);
            const std::string high = end(settings_.life.high);
            share.settings[1].value = low == "0" ? fmt::format("{} * life_curve", high)
                                      : settings_.life.relative
                                          ? fmt::format("{} + {} * life_curve", low, high)
                                          : fmt::format("mix({}, {}, life_curve)", low, high);
        }
        if (settings_.continuous) {
            share.settings.push_back({"every", tidy(cycle_.mean())});
            if (pauses()) share.settings.push_back({"from", tidy(delay_.mean())});
            if (!cycle_.terms.empty()) {
                file_.warn(settings_.life.place, "Life is drawn anew after each cycle of the mean "
                                                 "length, and not after each real one");
            }
        }
        emitter_.update.push_back(std::move(share));
    }

    void set_rate() {
        Track rate = in_cycle(rate_).simplified();
        if (rate.is_random() && !rate.is_steady()) {
            file_.warn(
                settings_.emission.place,
                "the range of Emission is drawn for each key of its curve, and not once for all");
        }
        if (pauses() && rate.is_steady()) rate.ease = Ease::step;
        if (pauses()) {
            if (rate.ease != Ease::step)
                rate.keys.push_back({emitting_share(), rate.keys.back().value});
            rate.keys.push_back({emitting_share(), {}});
        }
        // There are no attributes in `emit`, so no two keys may share a draw.
        int draws = 0;
        for (Track::Key& key : rate.keys) {
            for (Sum::Term& term : key.value.terms) term.name = fmt::format("rate_{}", ++draws);
        }
        emitter_.emit.rate = builder_.curve(rate, positive);
    }

    void set_bursts() {
        const double least = std::min(settings_.min_count, settings_.max_count);
        std::map<std::uint32_t, BankedBirths> banks = banked_births(settings_);
        const bool refills = least > 0 && (settings_.continuous || life_.low() < emitting_.high());
        if (refills && (least == settings_.max_count || rate_.high() <= 0)) return keep_full(least);

        // The first frame has one particle more than the rate gives, and `min` at least.
        const double by_rate = std::floor(std::max(rate_.first().mean(), 0.0) * frame_seconds);
        banks[0].in_first_cycle = std::max(least - by_rate, 1.0);
        // A wait that outlasts every particle starts each cycle afresh.
        const bool afresh = pauses() && life_.high() <= delay_.low();
        if (afresh) banks[0].in_later_cycles = std::max(least - by_rate, banks[0].in_later_cycles);
        for (const auto& [frame, bank] : banks) add_burst(frame * frame_seconds, bank);
        if (refills) top_up(least, afresh);
    }

    void add_burst(double time, const BankedBirths& bank) {
        Value count = bank.in_first_cycle;
        if (emitter_.loop && bank.in_later_cycles != bank.in_first_cycle) {
            count = fmt::format("time < {} ? {} : {}", tidy(delay_.high() + time + 0.01),
                                bank.in_first_cycle, bank.in_later_cycles);
        }
        emitter_.emit.bursts.push_back({.time = tidy(time), .count = count});
    }

    /// Asks for all in every frame, so that the capacity lets in as many as have died.
    void keep_full(double count) {
        emitter_.capacity = static_cast<std::uint32_t>(count);
        emitter_.emit = {.bursts = {{.count = count, .every = tidy(frame_seconds)}}};
        if (!pauses()) return;
        emitter_.emit.bursts[0].times =
            static_cast<std::uint32_t>(std::ceil(emitting_.mean() * frames_per_second));
    }

    /// Adds the births that the rate lacks to keep `least` alive.
    void top_up(double least, bool afresh) {
        const double life = std::max(average(life_), frame_seconds);
        const double lack = std::round(least - average(rate_) * life);
        if (lack < 1) return;
        file_.warn(settings_.count_place, "'min' is approximated: particles are added on a "
                                          "schedule, and not as others die");
        if (!emitter_.loop || life < emitting_.low()) {
            Burst refill{.time = tidy(life), .count = lack, .every = tidy(life)};
            if (pauses()) refill.times = static_cast<std::uint32_t>(emitting_.low() / life);
            emitter_.emit.bursts.push_back(refill);
        }
        if (emitter_.loop && !afresh) {
            const double count = std::round(lack * std::min(cycle_.mean() / life, 1.0));
            emitter_.emit.bursts.push_back(
                {.count = fmt::format("time < {} ? 0 : {}", tidy(delay_.high() + life), count)});
        }
    }

    const Settings& settings_;
    EmitterBuilder& builder_;
    Emitter& emitter_;
    SourceFile& file_;
    Sum delay_; ///< In seconds, as are the next two and `life_`.
    Sum emitting_;
    Sum cycle_;
    Track rate_;
    Track life_;
    bool has_curves_ = false;
};

} // namespace

void set_emission(const Settings& settings, EmitterBuilder& builder, SourceFile& file) {
    EmissionBuilder(settings, builder, file).build();
}

} // namespace motes::detail::gdx
