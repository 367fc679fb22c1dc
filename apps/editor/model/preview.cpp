#include "model/preview.hpp"

#include "model/background.hpp"

#include <algorithm>

namespace motes::editor {
namespace {

constexpr double seek_budget_seconds = 0.04;
constexpr double profile_budget_seconds = 0.003;
constexpr double rest_before_loop_seconds = 0.4;
// How far an effect is played to see if it grows without bound: at each edit, and then on another
// thread.
constexpr double near_seconds = 4;
constexpr double far_seconds = 60;
constexpr double longest_frame_seconds = 0.25;

enum class Risk : std::uint8_t {
    none,
    chain, ///< Children with no capacity have children.
    high   ///< There is a warning, or such a chain may be a cycle.
};

/// How likely the effect is to grow without bound.
Risk risk_of(const CompiledEffect& effect) {
    if (!effect.warnings().empty()) return Risk::high;
    const std::vector<Emitter>& emitters = effect.expanded().emitters;
    Risk risk = Risk::none;
    for (std::size_t parent = 0; parent < emitters.size(); ++parent) {
        for (const Rule& rule : emitters[parent].on) {
            const std::size_t child = *effect.find_emitter(rule.spawn);
            if (emitters[child].capacity || emitters[child].on.empty()) continue;
            if (child <= parent) return Risk::high; // Every cycle has such a rule.
            risk = Risk::chain;
        }
    }
    return risk;
}

bool is_shown(const Preview::Setup& setup, const std::string& emitter) {
    return setup.solo.empty() ? !setup.hidden.contains(emitter) : setup.solo.contains(emitter);
}

Effect without_hidden(Effect effect, const Preview::Setup& setup) {
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
        Emitter& entry = effect.emitters[i];
        if (is_shown(setup, entry_name(effect, i))) continue;
        if (entry.effect.empty()) entry.draw.type = DrawType::none;
        entry.head.reset();
        entry.enabled = entry.enabled && entry.effect.empty();
    }
    return effect;
}

/// An effect that an entry stands for keeps its own look.
Effect in_cost_colors(Effect effect, const std::vector<EmitterCost>& costs) {
    for (const EmitterCost& cost : costs) {
        if (cost.entry >= effect.emitters.size()) continue;
        Emitter& emitter = effect.emitters[cost.entry];
        if (!emitter.effect.empty()) continue;
        emitter.start.color = cost_color(cost.share);
        emitter.over_life.color = Color{};
        for (Rule& rule : emitter.on) rule.inherit_color = false;
        for (Draw* draw : {&emitter.draw, emitter.head ? &*emitter.head : &emitter.draw}) {
            draw->material = DrawMaterial();
            draw->blend = blend::alpha;
            draw->additive = 0;
            draw->distortion = 0;
            draw->ribbon.color = Color{};
        }
    }
    return effect;
}

} // namespace

Preview::Preview(const Document& document, std::shared_ptr<Gpu> gpu, Jobs jobs)
    : gpu_(std::move(gpu)), jobs_(std::move(jobs)),
      replay_({.effect = document.effect(), .max_particles = 1}), shown_(document.effect()) {
    if (bake::needs_motion(shown_.expanded()))
        setup.loop = bake::looping_motion({shown_, {.seed = setup.seed}}).loop;
    built_ = setup;
    revision_ = document.effect_revision();
    adopt(prepare(shown_, document.loaders(), setup, {}, LookAhead::soon), document);
    frames_ = length_.frames();
}

bool Preview::shows(const std::string& emitter) const {
    return is_shown(setup, emitter);
}

bake::Take Preview::take() const {
    return {shown_,
            {.seed = setup.seed, .backend = gpu_ ? Backend::gpu : Backend::cpu},
            motion(),
            replay_.settings().max_particles};
}

Preview::Prepared Preview::prepare(const CompiledEffect& effect, const Loaders& loaders,
                                   const Setup& setup, const std::vector<EmitterCost>& costs,
                                   LookAhead look_ahead) {
    const bake::Motion motion{setup.velocity, setup.loop, setup.lap_seconds};
    Prepared prepared{{effect, setup.seed}, effect, effect, {}};
    prepared.whole.path = [motion](double at) { return motion.position_at(at); };
    // This runs for each edit, so a lesser risk is left to `check_growth`, on another thread.
    const bool is_far = look_ahead == LookAhead::late;
    if (risk_of(effect) >= (is_far ? Risk::chain : Risk::high))
        prepared.unbounded = bake::find_unbounded_emitter({effect, {.seed = setup.seed}, motion},
                                                          is_far ? far_seconds : near_seconds);
    if (prepared.unbounded) prepared.whole.max_particles = bake::unbounded_preview_particles;
    if (!setup.hidden.empty() || !setup.solo.empty()) {
        if (auto shown = compile(without_hidden(effect.source(), setup), loaders))
            prepared.drawn = prepared.shown = *shown;
    }
    if (costs.empty()) return prepared;
    if (auto tinted = compile(in_cost_colors(prepared.shown.source(), costs), loaders))
        prepared.drawn = *tinted;
    return prepared;
}

void Preview::adopt(Prepared prepared, const Document& document) {
    if (!keeps_profile_) {
        length_.restart(prepared.whole, document.text());
        whole_ = prepared.whole;
        is_profile_old_ = true;
    }
    unbounded_ = std::move(prepared.unbounded);
    shown_ = prepared.shown;
    ReplaySettings settings = std::move(prepared.whole);
    settings.effect = prepared.drawn;
    if (!built_.on_cpu) settings.gpu = gpu_;
    settings.jobs = jobs_;
    replay_ = Replay(std::move(settings));
}

void Preview::rebuild(const Document& document) {
    const Effect& source = document.effect().source();
    std::set<std::string> entries;
    for (std::size_t i = 0; i < source.emitters.size(); ++i) entries.insert(entry_name(source, i));
    for (std::set<std::string>* names : {&setup.hidden, &setup.solo})
        std::erase_if(*names, [&](const std::string& name) { return !entries.contains(name); });
    keeps_profile_ = revision_ == document.effect_revision() && built_ == setup;
    is_tinted_ = keeps_profile_;
    built_ = setup;
    revision_ = document.effect_revision();
    auto job = [effect = document.effect(), loaders = document.loaders(), asked = setup,
                look_ahead = unbounded_ ? LookAhead::late : LookAhead::soon,
                costs = is_tinted_ ? costs_of(profile_) : std::vector<EmitterCost>()] {
        return prepare(effect, loaders, asked, costs, look_ahead);
    };
    if (document.is_large() && document.is_dragging) {
        preparing_ = std::async(std::launch::async, std::move(job));
    } else {
        adopt(job(), document);
    }
}

void Preview::check_growth(const Document& document) {
    if (is_ready(grows_later_) && grows_later_.get() && checked_revision_ == revision_ &&
        follows(document)) {
        keeps_profile_ = is_tinted_ = false;
        adopt(prepare(document.effect(), document.loaders(), built_, {}, LookAhead::late),
              document);
    }
    if (grows_later_.valid() || document.is_dragging ||
        std::exchange(checked_revision_, revision_) == revision_ || unbounded_ ||
        risk_of(whole_->effect) == Risk::none)
        return;
    grows_later_ = std::async(
        std::launch::async, [ahead = bake::Take{whole_->effect, {.seed = setup.seed}, motion()}] {
            return bake::find_unbounded_emitter(ahead, far_seconds).has_value();
        });
}

void Preview::pass(double dt) {
    const double seconds = std::min(dt, longest_frame_seconds) * speed;
    position_ += seconds * frame_rate;
    rest_seconds_ = replay_.world().is_playing(replay_.instance()) ? 0 : rest_seconds_ + seconds;
    if (looping && (position_ > frames_ || rest_seconds_ > rest_before_loop_seconds)) {
        restart();
    } else if (position_ > frames_) {
        go_to(frames_);
    }
}

// The length holds still during a drag, or a bar would run from the mouse.
void Preview::measure(const Document& document) {
    const bool is_searching = length_.work(profile_budget_seconds);
    if (chosen_frames || !document.is_dragging) frames_ = chosen_frames.value_or(length_.frames());
    if (std::exchange(is_profile_old_, false) || profile_.frames() != frames_)
        profile_.restart(*whole_, document.loaders(), frames_);
    measuring_ =
        profile_.work(profile_budget_seconds, plots_costs || setup.shows_costs) || is_searching;
}

void Preview::update(const Document& document, double dt) {
    if (playing && caught_up_) pass(dt);
    position_ = std::min<double>(position_, frames_);
    if (is_ready(preparing_)) adopt(preparing_.get(), document);
    const bool lacks_tints =
        setup.shows_costs && !is_tinted_ && !is_profile_old_ && profile_.has_costs();
    if (!preparing_.valid() &&
        (revision_ != document.effect_revision() || built_ != setup || lacks_tints))
        rebuild(document);
    if (follows(document)) check_growth(document);
    caught_up_ = replay_.seek(position_, seek_budget_seconds);
    if (!playing) replay_.world().wait_for_gpu();
    if (caught_up_) measure(document);
}

void Preview::go_to(int frame) {
    position_ = std::clamp(frame, 0, frames_);
    playing = false;
}

void Preview::toggle_playing() {
    if (playing) return go_to(frame());
    if (frame() >= frames_) restart();
    playing = true;
}

} // namespace motes::editor
