#include "model/preview.hpp"

#include <algorithm>

namespace motes::editor {
namespace {

constexpr double seek_budget_seconds = 0.05;
constexpr double profile_budget_seconds = 0.003;
constexpr double rest_before_loop_seconds = 0.4;
constexpr double longest_frame_seconds = 0.25;

/// True if it has a warning, or children that have children and no capacity.
bool may_run_away(const CompiledEffect& effect) {
    const std::vector<Emitter>& emitters = effect.expanded().emitters;
    for (const Emitter& parent : emitters) {
        for (const Rule& rule : parent.on) {
            const Emitter& child = emitters[*effect.find_emitter(rule.spawn)];
            if (!child.capacity && !child.on.empty()) return true;
        }
    }
    return !effect.warnings().empty();
}

} // namespace

Preview::Preview(const Document& document, std::shared_ptr<Gpu> gpu, Jobs jobs)
    : gpu_(std::move(gpu)), jobs_(std::move(jobs)),
      replay_({.effect = document.effect(), .max_particles = 1}) {
    if (bake::needs_motion(document.effect().expanded()))
        setup.loop = bake::looping_motion(take()).loop;
    rebuild(document);
}

bool Preview::shows(const std::string& emitter) const {
    return setup.solo.empty() ? !setup.hidden.contains(emitter) : setup.solo.contains(emitter);
}

bake::Take Preview::take() const {
    return {replay_.script().effect,
            {.seed = setup.seed, .backend = gpu_ ? Backend::gpu : Backend::cpu},
            motion(),
            replay_.script().max_particles};
}

void Preview::rebuild(const Document& document) {
    const CompiledEffect& whole = document.effect();
    std::vector<std::string> entries(whole.source().emitters.size());
    for (std::size_t i = 0; i < entries.size(); ++i) entries[i] = entry_name(whole.source(), i);
    for (std::set<std::string>* names : {&setup.hidden, &setup.solo}) {
        std::erase_if(*names, [&](const std::string& name) {
            return std::ranges::count(entries, name) == 0;
        });
    }
    Script script{whole, setup.seed};
    script.path = [path = motion()](double at) { return path.position_at(at); };
    // This runs for each change of a drag, so only an effect that looks the part is played ahead.
    runaway_ = may_run_away(whole) ? bake::find_runaway({whole, {.seed = setup.seed}, motion()})
                                   : std::nullopt;
    if (runaway_) script.max_particles = bake::runaway_preview_particles;
    profile_.restart(script, document.loaders(), setup.frames);
    if (!setup.hidden.empty() || !setup.solo.empty()) {
        Effect effect = whole.source();
        for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
            Emitter& entry = effect.emitters[i];
            if (shows(entries[i])) continue;
            if (entry.effect.empty()) entry.draw.type = DrawType::none;
            entry.enabled = entry.enabled && entry.effect.empty();
        }
        if (auto shown = compile(std::move(effect), document.loaders())) script.effect = *shown;
    }
    script.gpu = gpu_;
    script.jobs = jobs_;
    replay_ = Replay(std::move(script));
    built_ = setup;
    revision_ = document.revision();
}

void Preview::pass(double dt) {
    const double seconds = std::min(dt, longest_frame_seconds) * speed;
    position_ += seconds * frame_rate;
    rest_seconds_ = replay_.world().is_playing(replay_.instance()) ? 0 : rest_seconds_ + seconds;
    if (looping && (position_ > setup.frames || rest_seconds_ > rest_before_loop_seconds)) {
        restart();
    } else if (position_ > setup.frames) {
        go_to(setup.frames);
    }
}

void Preview::update(const Document& document, double dt) {
    if (playing && caught_up_) pass(dt);
    position_ = std::min<double>(position_, setup.frames);
    if (revision_ != document.revision() || built_ != setup) rebuild(document);
    caught_up_ = replay_.seek(position_, seek_budget_seconds);
    if (!playing) replay_.world().wait_for_gpu();
    if (caught_up_) measuring_ = profile_.work(profile_budget_seconds);
}

void Preview::go_to(int frame) {
    position_ = std::clamp(frame, 0, setup.frames);
    playing = false;
}

void Preview::toggle_playing() {
    if (playing) return go_to(frame());
    if (frame() >= setup.frames) restart();
    playing = true;
}

} // namespace motes::editor
