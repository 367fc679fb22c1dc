#pragma once

#include "model/diagnostics.hpp"
#include "model/document.hpp"
#include "model/length.hpp"
#include "model/profile.hpp"
#include "model/replay.hpp"

#include <motes/take.hpp>

#include <set>

namespace motes::editor {

/// How the document is played while it is edited. None of it is saved, or undone.
class Preview {
public:
    /// A change of any of these plays the effect again, up to the same frame.
    struct Setup {
        std::uint64_t seed = 1;
        Vec3 velocity{}; ///< This and the next two are a `bake::Motion`.
        Vec3 loop{};
        double lap_seconds = 3;
        std::set<std::string> hidden{}; ///< These are still simulated, for their children.
        std::set<std::string> solo{};
        bool on_cpu = false;      ///< Even with a GPU, so that the records can be read.
        bool shows_costs = false; ///< Each emitter has the colour of its cost, once that is known.

        bool operator==(const Setup&) const = default;
    };

    /// With a GPU it plays there, but the profile stays that of the CPU.
    explicit Preview(const Document& document, std::shared_ptr<Gpu> gpu = {}, Jobs jobs = {});

    /// Follows the document and the setup, and lets time pass. An effect that is too heavy to reach
    /// its frame at once gets there over several calls.
    void update(const Document& document, double dt);

    /// Pauses at a whole frame of the timeline.
    void go_to(int frame);
    void restart() { position_ = 0; }
    void toggle_playing();

    [[nodiscard]] int frame() const { return static_cast<int>(position_); }
    [[nodiscard]] int frames() const { return frames_; } ///< The length of the timeline.
    [[nodiscard]] bool is_busy() const {
        return playing || !caught_up_ || measuring_ || preparing_.valid();
    }
    /// Whether it plays the document's latest effect.
    [[nodiscard]] bool follows(const Document& document) const {
        return revision_ == document.effect_revision() && !preparing_.valid();
    }
    [[nodiscard]] bool shows(const std::string& emitter) const;

    /// Why the preview has room for only a few particles, if it has.
    [[nodiscard]] const std::optional<Error>& unbounded() const { return unbounded_; }

    /// What is on show, for the baker.
    [[nodiscard]] bake::Take take() const;
    [[nodiscard]] bake::Motion motion() const {
        return {setup.velocity, setup.loop, setup.lap_seconds};
    }
    [[nodiscard]] Replay& replay() { return replay_; }
    [[nodiscard]] const Profile& profile() const { return profile_; }

    Setup setup;
    bool playing = true;
    bool looping = true;
    float speed = 1;
    std::optional<int> chosen_frames; ///< With none, the timeline fits the effect.
    bool plots_costs = false;

private:
    /// What an effect and a setup come to.
    struct Prepared {
        ReplaySettings whole;
        CompiledEffect shown; ///< Without what is hidden.
        CompiledEffect drawn; ///< That, in the colours of its costs if those show.
        std::optional<Error> unbounded;
    };

    /// Whether to look only for growth without bound that comes soon, or also for late growth.
    enum class LookAhead : std::uint8_t { soon, late };

    static Prepared prepare(const CompiledEffect& effect, const Loaders& loaders,
                            const Setup& setup, const std::vector<EmitterCost>& costs,
                            LookAhead look_ahead);
    void check_growth(const Document& document);
    void rebuild(const Document& document);
    void adopt(Prepared prepared, const Document& document);
    void measure(const Document& document);
    void pass(double dt);

    std::shared_ptr<Gpu> gpu_;
    Jobs jobs_;
    Replay replay_;
    CompiledEffect shown_;
    std::optional<ReplaySettings> whole_;
    LengthFinder length_;
    Profile profile_;
    std::future<Prepared> preparing_;
    std::future<bool> grows_later_;
    std::uint64_t checked_revision_ = 0; ///< The revision that `grows_later_` is about.
    int frames_ = frame_rate;
    bool is_tinted_ = false;
    bool keeps_profile_ = false; ///< What is being prepared differs only in its colours.
    bool is_profile_old_ = true;
    Setup built_;
    std::optional<Error> unbounded_;
    std::uint64_t revision_ = 0;
    double position_ = 0;     ///< In frames.
    double rest_seconds_ = 0; ///< Since the effect ended.
    bool caught_up_ = true;
    bool measuring_ = true;
};

} // namespace motes::editor
