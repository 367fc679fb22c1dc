#pragma once

#include "core/compile/inputs.hpp"
#include "core/compile/nest.hpp"
#include "core/compile/style.hpp"
#include "core/modules/colliders.hpp"
#include "core/program/program.hpp"
#include "core/program/table.hpp"

#include <motes/compiled_effect.hpp>
#include <motes/effect.hpp>
#include <motes/texture.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace motes::detail {

/// Where each slot of a particle is.
struct BlockLayout {
    struct Slot {
        std::optional<std::uint32_t> column{};
        float constant = 0; ///< Its value at birth, if that is constant.
    };

    std::vector<Slot> slots{};
    std::vector<std::uint32_t> stored{}; ///< The slot of each column.
    std::uint32_t columns = 0;
    std::uint32_t block_columns = 0; ///< With those of `exchange`, if the step finds contacts.
};

/// The part of a step up to a pause, in which the world calls the host or else finds contacts.
struct SyncPoint {
    Program before{};
    std::optional<std::string> callback{};
};

/// A program for particles as they are, and one for them as they are a span later. All their
/// results are arrays.
struct Drawing {
    Program now{};
    Program ahead{};
};

/// The programs of one `Style`.
struct DrawPrograms {
    /// Writes billboards, or has the words of a `Sprite` or the parts of a `control_point` as its
    /// results. Then come its extras, and to sort a record by depth its nearness.
    Drawing draw{};
    /// Its results are a ball round each particle. Not for a strip, or a style `with_motion`.
    Drawing reach{};
};

/// The programs that work on particles of one layout. Each that moves them has the results that
/// `stepped` lists.
struct ParticleProgram {
    Features features{};
    bool with_motion = false; ///< It has only the `drawings` of the styles `with_motion`.
    bool local = false;       ///< As `EmitterTraits::is_in_instance_space`.
    BlockLayout layout{};
    Program spawn{}; ///< Writes every column, for births that move for the rest of the span.
    Program child{}; ///< Likewise, with what a parent gives. Only if a rule names the emitter.
    Program add{};   ///< Likewise, with what the host gives. Only in the open layout.
    /// If the emitter pauses at birth, those three leave the moving to this.
    Program first_move{};
    std::vector<SyncPoint> sync_points{};
    Program step{}; ///< The rest of it, after those.
    /// For the later parts of a step that is taken in parts, if `step` or the sync points do what
    /// is done once in a step. Only an effect that collides is stepped so.
    std::optional<Program> rest_of_step{};
    std::vector<Program> rules{};
    std::vector<DrawPrograms> drawings{}; ///< See `EmitterProgram::drawing`.
    Program inspect{};
    /// For a birth or a death, and for a hit. Only if the emitter reports those.
    std::array<Program, 2> event_look{};

    /// Whether a span that starts after this part of a step runs `rest_of_step`, and that alone.
    [[nodiscard]] bool resumes(double part) const { return part > 0 && rest_of_step; }
};

template <class Particles, class Visit>
void for_each_program(Particles& p, Visit visit) {
    for (auto* each : {&p.spawn, &p.child, &p.add, &p.first_move, &p.step, &p.inspect}) {
        visit(*each);
    }
    for (auto& [draw, reach] : p.drawings) {
        for (auto* each : {&draw.now, &draw.ahead, &reach.now, &reach.ahead}) visit(*each);
    }
    if (p.rest_of_step) visit(*p.rest_of_step);
    for (auto& sync_point : p.sync_points) visit(sync_point.before);
    for (auto& rule : p.rules) visit(rule);
    for (auto& look : p.event_look) visit(look);
}

/// How a child's place follows from the pose that its rule gives it.
enum class Placing : std::uint8_t {
    at_event,
    along_normal,
    emitted, ///< By a root particle, as the child's own emitter would.
};

struct RuleProgram {
    Trigger event = Trigger::death;
    std::size_t children = 0; ///< Their emitter.
    bool inherit_size = false;
    Placing placing = Placing::at_event;
    bool gives_frame = false;
    bool follow = false;
};

struct BurstProgram {
    double time = 0;
    double every = 0; ///< 0 if it does not repeat.
    double times = 1; ///< Infinite if it repeats without end.
    double duration = 0;
    double jitter = 0;
    Program count{};
};

/// When an emitter gives birth. Each program has one result, but for `flow` and `scroll`.
struct EmissionProgram {
    Program delay{};
    std::optional<Program> duration{};
    std::optional<Program> flow{};   ///< `rate` and `per_distance`, unless both are always 0.
    std::optional<Program> scroll{}; ///< Of a ribbon whose emitter integrates it.
    std::vector<BurstProgram> bursts{};
    double prewarm = 0;
    bool loop = false;
    /// Of its delay, duration, loop and bursts, and of whether it has a flow. While those stay, so
    /// can its schedule.
    std::uint64_t fingerprint = 0;

    [[nodiscard]] bool emits() const { return flow || !bursts.empty(); }
};

struct EmitterSource;

/// The programs that have been compiled for an emitter since its effect was. Any thread may add to
/// the list, and none leaves it.
class Variants {
public:
    Variants() = default;
    Variants(const Variants&) = delete;
    Variants& operator=(const Variants&) = delete;
    ~Variants();

    [[nodiscard]] const ParticleProgram* find(const Features& features, bool with_motion) const;
    const ParticleProgram& add(ParticleProgram program);

private:
    struct Link {
        ParticleProgram program;
        const Link* next = nullptr;
    };

    std::atomic<const Link*> first_ = nullptr;
};

struct EmitterProgram {
    std::string name{};
    std::uint32_t capacity = 0;
    bool local = false;
    bool keeps_order = false;    ///< Whether the picture shows the order of its particles.
    bool spreads_bursts = false; ///< Whether its shape reads `birth::burst_index` and the next.
    EmissionProgram emission{};
    ParticleProgram lean{};              ///< Stores only what the effect itself varies.
    std::vector<Attribute> attributes{}; ///< Its own.
    std::vector<RuleProgram> rules{};
    std::vector<std::string> spawn_callbacks{};
    Style style{};
    std::optional<Style> head{};
    Report report{};
    bool calls_back = false; ///< At birth or in its step.
    bool collides = false;
    bool meets_spawned_colliders = false; ///< Those of a spawned effect that it is in.
    bool reports_hits = false;
    bool takes_host_mesh = false;
    bool takes_external_forces = false;
    bool is_flat = false;
    bool is_followed = false;       ///< By the children of any of its rules.
    float time_scale = 1;           ///< Against the instance's time.
    std::size_t first_collider = 0; ///< Of those of its effect's that it meets.
    std::size_t collider_count = 0;
    /// In its own seconds, as far as `start` says, with the time that its trail takes to run out.
    double longest_life = 0;
    std::uint8_t step_group = 0;
    std::vector<RuleName> follows{}; ///< The rules whose parents its particles may follow.
    std::shared_ptr<const EmitterSource> source{};
    std::shared_ptr<Variants> variants{};

    /// Its programs with these features, which are compiled when they are first asked for.
    [[nodiscard]] const ParticleProgram& variant(const Features& features) const;

    /// The programs that draw one of its variants in one of its styles. Those of a style
    /// `with_motion` are compiled when they are first asked for.
    [[nodiscard]] const DrawPrograms& drawing(const ParticleProgram& particles,
                                              const Style& of) const {
        return (of.extras->previous_word ? motion_drawings(particles) : particles)
            .drawings[of.index];
    }
    [[nodiscard]] const ParticleProgram& motion_drawings(const ParticleProgram& particles) const;

    [[nodiscard]] bool has_rule_for(Trigger event) const {
        return std::ranges::count(rules, event, &RuleProgram::event) != 0;
    }

    /// Calls `visit` with the style of its `draw` and then of its `head`, as far as they draw.
    template <class Visit>
    void for_each_style(bool with_motion, Visit visit) const {
        if (style.type != DrawType::none) visit(style.variant(with_motion));
        if (head) visit(head->variant(with_motion));
    }

    /// Whether something must see its particles between their birth and their first move.
    [[nodiscard]] bool pauses_at_birth() const {
        return report.birth || !spawn_callbacks.empty() || meets_spawned_colliders ||
               has_rule_for(Trigger::birth);
    }

    /// Whether something must see how they moved.
    [[nodiscard]] bool is_watched() const { return reports_hits || report.death || !rules.empty(); }
};

struct ColliderProgram {
    const ColliderType* type = nullptr;
    std::uint64_t id = 0;
    bool is_placed = false; ///< By a nest, whose origin and three axes then follow its fields.
    /// As `Nest::root`. If it has one, the collider is placed for each play as particles meet it.
    std::optional<std::size_t> root{};
};

struct Parameter {
    std::string name{};
    std::size_t size = 1; ///< 1, 3 or 4.
};

/// Emitters that a prewarm or a waking steps together, and what limits the length of those steps.
/// No rule leads from one group to another. Times are in the instance's seconds.
struct StepGroup {
    /// Of motion that is smooth, but has no closed form.
    static constexpr double smooth_step = 0.1;

    double longest_step = std::numeric_limits<double>::infinity();
    double trail_seconds = 0;   ///< So far back, its trails remember single steps.
    double swirl_frequency = 0; ///< The highest of its noise,
    double swirl_rate = 0;      ///< and the quickest change of that.
    bool emits_in_flight = false;
    bool has_capacity = false;
    bool has_steady_flow = true;
    bool may_skip = true; ///< No module can lengthen a life, or let one particle act on another.
};

/// What a `CompiledEffect` holds.
struct EffectProgram {
    Effect source{};
    Effect expanded{}; ///< As `CompiledEffect::expanded`.
    std::vector<Nest> nests{};
    std::vector<EmitterTraits> traits{};  ///< Of each emitter.
    std::vector<std::size_t> followers{}; ///< The emitters that follow, each after its parents.
    std::vector<StepGroup> step_groups{};
    std::string file_name{}; ///< Or its preset's, with no folder or extension. It may be empty.
    std::vector<Parameter> parameters{};
    std::vector<float> parameter_values{}; ///< The defaults, as `Bank::parameter` has them.
    std::vector<EmitterProgram> emitters{};
    std::vector<float> tables{};                   ///< As `Bank::table` has them.
    std::map<std::string, RowTable> file_tables{}; ///< Those of modules, by their type and file.
    std::vector<ColliderProgram> colliders{};
    Program collider_values{};      ///< Three results for each field of each.
    bool colliders_change = false;  ///< Even while the instance's pose and parameters do not.
    bool collides = false;          ///< Whether any emitter does.
    bool spawns_with_color = false; ///< Whether any spawned effect inherits one.
    bool spawns_with_draws = false; ///< Whether any draws a value once for a whole play.
    bool measures_ribbons = false;  ///< As `Style::measures_ribbons`, for any emitter.
    /// Of its content. Comments, layout, the description and the folder do not count, and a file
    /// counts only by its name.
    std::uint64_t fingerprint = 0;
    /// Hashes of its fields' names and of its values, rising. An edit keeps most of them.
    std::vector<std::uint32_t> terms{};
    /// Equal for effects that can stand in for each other: it also has the folder and the tables.
    std::uint64_t identity = 0;
    std::vector<Error> warnings{};

    /// The effect of a nest, as its own file has it.
    [[nodiscard]] const Effect& effect_of(std::size_t nest) const {
        return nest == 0 ? source : nests[nest].file->effect;
    }

    /// Whether any emitter gives birth by itself.
    [[nodiscard]] bool emits() const {
        return std::ranges::any_of(emitters,
                                   [](const auto& each) { return each.emission.emits(); });
    }

    [[nodiscard]] std::optional<std::size_t> find_parameter(std::string_view name) const;

    /// Writes a constant to a parameter's place among `values`, or says why it does not fit.
    Status assign(std::string_view name, const Value& value, std::span<float> values) const;

    static CompiledEffect share(std::shared_ptr<const EffectProgram> program) {
        return CompiledEffect(std::move(program));
    }

    static const std::shared_ptr<const EffectProgram>& of(const CompiledEffect& effect) {
        return effect.program_;
    }
};

/// The shortest decimal that rounds to the float: what its author wrote. 0.1F is more than 0.1, by
/// enough to put a loop out of step within minutes.
[[nodiscard]] double as_written(float seconds);

} // namespace motes::detail
