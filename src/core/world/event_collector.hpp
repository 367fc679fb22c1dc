#pragma once

#include "core/memory/array.hpp"
#include "core/program/job_runner.hpp"
#include "core/world/event_log.hpp"
#include "core/world/execution_context.hpp"
#include "core/world/instance.hpp"

#include <cstdint>
#include <span>
#include <tuple>

#include <motes/math.hpp>

namespace motes::detail {

/// Where and when a parent's children are born: at one moment, or spread along its way.
struct SpawnPath {
    float time = 0; ///< In steps from the span's start.
    float steps = 0;
    Vec3 place{};
    Vec3 way{};
    float first = 0; ///< The share of the way at which the first is born.
    float interval = 0;

    /// A burst of a spawned effect is a flight whose births are far closer than any stream's.
    [[nodiscard]] bool is_one_moment() const { return steps == 0 || interval < 0x1p-32F; }
};

/// The children that one rule gives one parent at one event, in their emitter's space.
struct SpawnRequest {
    /// As its `emitter`: it asks for no children, and tells those that follow the parent of the
    /// `frame` in which that has died. Its `key` counts the generations that it has waited.
    static constexpr std::uint32_t last_frame = ~std::uint32_t{0};

    InstanceState* instance = nullptr;
    std::uint64_t count = 0;
    std::uint64_t order = 0; ///< Settles ties in time: by the parent's emitter, rule and row.
    SpawnPath path{};
    std::uint32_t emitter = 0; ///< The children's.
    std::uint32_t key = 0;
    std::uint32_t lineage = 0; ///< The same for all the requests of a rule and a parent.
    Quat rotation{};
    float scale = 1;
    Vec3 velocity{};
    float size = 1;
    Color color{};
    Placing placing = Placing::at_event;
    bool has_frame = false;
    std::array<float, attached::given> frame{};
};

/// For two of one emitter in one instance.
[[nodiscard]] inline bool is_born_before(const SpawnRequest& a, const SpawnRequest& b) {
    return std::tie(a.path.time, a.order, a.key) < std::tie(b.path.time, b.order, b.key);
}

/// Turns what happens to particles into events for the host, and into spawn requests for
/// sub-emitters.
class EventCollector {
public:
    /// It reads the results of the first context, and runs rules on the second.
    EventCollector(ExecutionContext& context, ExecutionContext& secondary)
        : context_(context), secondary_(secondary) {}

    /// Looks at particles that have not moved yet.
    void after_births(const Chunk& chunk);

    /// Looks at particles that have just moved.
    void after_moves(const Chunk& chunk, std::span<const std::uint16_t> dead);

    /// These enclose a task's work. The second gives the task's part of `requests`.
    void open_requests();
    [[nodiscard]] Range close_requests() const { return {first_request_, requests.size()}; }

    EventLists events;
    Array<SpawnRequest> requests; ///< For the next generation.

private:
    /// Something that happened to one particle, in world space.
    struct Occurrence {
        const Segment* segment = nullptr;
        std::size_t row = 0; ///< In the chunk.
        SpawnPath path{};
        Vec3 velocity{};
        float steps_before_row = 0;     ///< How much younger it was than its row says.
        const Impact* impact = nullptr; ///< Of a hit.
        std::uint32_t count = 0;        ///< Of a flight's children.
    };

    using RuleResults = std::array<Values, rule_result::unthinned>;

    [[nodiscard]] float end_of_flight(const Segment& segment, std::size_t row) const;
    void note(const Occurrence& occurrence);
    [[nodiscard]] Vec3 vector_result(std::size_t index, std::size_t row) const;
    [[nodiscard]] Occurrence as_stored(const Chunk& chunk, const Segment& segment, std::size_t row,
                                       float time) const;
    void note_hits(const Chunk& chunk);
    void note_deaths(const Chunk& chunk, std::span<const std::uint16_t> dead);
    void note_flights(const Chunk& chunk, std::size_t first_result);

    /// Reports the occurrences, and follows the rules for them.
    void handle(const Chunk& chunk, Trigger event);
    void report(const Chunk& chunk, Trigger event, const Occurrence& occurrence, std::size_t i);
    /// Runs a program on the particles as they were at the occurrences, a chunk at a time.
    /// `use(some)` then finds the results for those in the second context.
    template <class Use>
    void run_at_occurrences(const Chunk& chunk, const Program& program, Use use);

    void follow_rule(const Chunk& chunk, std::size_t rule);
    void leave_last_frames(const Chunk& chunk, std::size_t rule);
    static void copy_parent(const Occurrence& occurrence, ParticleRow from, ParticleRow to,
                            const Program& rule);
    void request(const Chunk& chunk, std::size_t rule, const Occurrence& occurrence,
                 const RuleResults& results, std::size_t i);
    void add_request(const SpawnRequest& request);

    ExecutionContext& context_;
    ExecutionContext& secondary_;
    Array<Occurrence> occurrences_;
    WorkList parents_; ///< As they are at their events.
    std::size_t first_request_ = 0;
    std::size_t requests_kept_ = 0; ///< When the latest were last dropped.
    std::uint64_t requested_ = 0;   ///< Children.
};

template <class Use>
void EventCollector::run_at_occurrences(const Chunk& chunk, const Program& program, Use use) {
    if (occurrences_.empty()) return;
    parents_.clear();
    for (auto first = occurrences_.begin(), end = first; first != occurrences_.end(); first = end) {
        while (end != occurrences_.end() && end->segment == first->segment) ++end;
        parents_.add_dense(*first->segment->instance, *first->segment->emitter,
                           static_cast<std::size_t>(end - first));
    }
    parents_.for_each_chunk(
        WorkList::Order::forward,
        [&](const Chunk& parents) {
            const std::span some = std::span(occurrences_).subspan(parents.first, parents.rows);
            for (std::size_t i = 0; i < some.size(); ++i)
                copy_parent(some[i], chunk[some[i].row], parents[i], program);
            secondary_.run(program, parents);
            use(some);
        },
        secondary_.scratch_blocks(chunk.segments[0].emitter->particles->layout.block_columns));
}

} // namespace motes::detail
