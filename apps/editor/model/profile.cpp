#include "model/profile.hpp"

#include <algorithm>
#include <chrono>
#include <set>
#include <string>

namespace motes::editor {
namespace {

template <class Work>
double seconds_for(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The emitter, and all that lead to its births.
std::set<std::string> with_ancestors(const Effect& effect, const std::string& name) {
    std::set<std::string> family{name};
    for (std::size_t known = 0; known != family.size();) {
        known = family.size();
        for (const Emitter& parent : effect.emitters) {
            for (const Rule& rule : parent.on) {
                if (family.contains(rule.spawn)) family.insert(parent.name);
            }
        }
    }
    return family;
}

} // namespace

void Profile::restart(ReplaySettings settings, Loaders loaders, int frames) {
    tracks_.resize(settings.effect.source().emitters.size());
    for (Track& track : tracks_) {
        track.live.resize(frames + 1);
        track.microseconds.resize(frames + 1);
    }
    whole_.emplace(std::move(settings));
    with_.reset();
    loaders_ = std::move(loaders);
    frames_ = frames;
    emitter_ = 0;
}

std::optional<Replay> Profile::play_with_ancestors(bool with_emitter) const {
    ReplaySettings settings = whole_->settings();
    Effect effect = settings.effect.source();
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
        effect.emitters[i].name = entry_name(effect, i);
        if (i != emitter_ && effect.emitters[i].effect.empty())
            effect.emitters[i].draw.type = DrawType::none;
    }
    std::set<std::string> kept = with_ancestors(effect, effect.emitters[emitter_].name);
    if (!with_emitter) kept.erase(effect.emitters[emitter_].name);
    std::erase_if(effect.emitters, [&](const Emitter& one) { return !kept.contains(one.name); });
    for (Emitter& emitter : effect.emitters) {
        std::erase_if(emitter.on, [&](const Rule& rule) { return !kept.contains(rule.spawn); });
    }
    const Result<CompiledEffect> compiled = compile(std::move(effect), loaders_);
    if (kept.empty() || !compiled) return std::nullopt;
    settings.effect = *compiled;
    return Replay(std::move(settings));
}

void Profile::count_frame() {
    const auto count = [&] {
        for (std::size_t i = 0; i < tracks_.size(); ++i)
            tracks_[i].live[whole_->frame()] = static_cast<float>(whole_->live_in(i));
    };
    if (whole_->frame() == 0) count();
    whole_->step();
    count();
}

void Profile::time_frame() {
    if (!with_) {
        with_ = play_with_ancestors(true);
        without_ = play_with_ancestors(false);
    }
    if (with_) {
        double seconds = seconds_for([&] {
            with_->step();
            (void)with_->world().draw_list({}, {.compact = true});
        });
        if (without_) seconds -= seconds_for([&] { without_->step(); });
        tracks_[emitter_].microseconds[with_->frame()] =
            static_cast<float>(std::max(seconds, 0.0) * 1e6);
        if (with_->frame() < frames_) return;
    }
    // The median of three drops the frames in which the system took the processor away.
    std::vector<float>& costs = tracks_[emitter_++].microseconds;
    const std::vector<float> raw = costs;
    for (std::size_t i = 1; i < raw.size(); ++i) {
        const auto [low, high] = std::minmax(raw[i - 1], raw[i + 1 < raw.size() ? i + 1 : i - 1]);
        costs[i] = std::clamp(raw[i], low, high);
    }
    with_.reset();
}

bool Profile::work(double budget_seconds, bool with_costs) {
    for (double spent = 0; whole_ && emitter_ < tracks_.size();) {
        if (whole_->frame() >= frames_ && !with_costs) break;
        if (spent > budget_seconds) return true;
        spent += seconds_for([&] { whole_->frame() < frames_ ? count_frame() : time_frame(); });
    }
    return false;
}

} // namespace motes::editor
