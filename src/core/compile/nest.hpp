#pragma once

#include "core/compile/features.hpp"

#include <motes/effect.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// An effect is compiled as one list of emitters, with those of the effects inside it. These say
// where each came from, and what follows from that.
namespace motes::detail {

struct NestedFile {
    std::string name{};
    std::string text{};
    Effect effect{};
};

/// One use of an effect inside another. The first of an effect's nests is that effect itself.
struct Nest {
    std::size_t outer = 0; ///< The nest that it is in.
    Emitter entry;         ///< As that one's file has it, but for its name, which is the full one.
    std::size_t entry_index = 0;
    std::shared_ptr<const NestedFile> file{};
    bool is_spawned = false; ///< By a rule, and then it does not play by itself.
    /// If it or a nest round it is spawned: the emitter of the innermost one's root particles.
    std::optional<std::size_t> root{};
    std::size_t spawn_depth = 0; ///< How many of it and the nests round it are spawned.
    bool is_placed = false;      ///< By a transform, within that or else within the instance.
    float time_scale = 1;        ///< Against the instance's time.
    std::size_t first_collider =
        0; ///< Of those that its particles meet: its own and those round it.
    std::size_t collider_count = 0;
};

/// What stands for the instance, for the particles of an emitter.
enum class Attachment : std::uint8_t {
    instance,
    spawn,  ///< The frame in which their effect was spawned. Its transforms act within that.
    parent, ///< The frame that a rule gave them.
};

struct EmitterTraits {
    std::size_t nest = 0;
    std::size_t entry_index = 0; ///< Among the emitters of that nest's file.
    /// An unseen root particle stands for each playing of a spawned effect, and gives birth as that
    /// effect's emitters would. For their emitter, this is its nest.
    std::optional<std::size_t> spawns{};
    /// The nest whose prewarm runs before its delay ends. Until then the particles are not seen.
    std::optional<std::size_t> waits_for{};
    Attachment attachment = Attachment::instance;
    bool is_local = false;
    bool has_own_frame = false; ///< By an attachment or a transform.
    float time_scale = 1;       ///< Against the instance's time.
    float least_detail = 1;
    bool is_thinned_by_default = false;
    float external_forces = 0;

    /// Whether the instance's pose and time alone take what it stores to the world.
    [[nodiscard]] bool is_in_instance_space(const Features& features) const {
        return is_local && !has_own_frame && time_scale == 1 && !features.mirrored &&
               !features.stretched;
    }
};

/// One rule of one emitter.
struct RuleName {
    std::size_t emitter = 0;
    std::size_t rule = 0;

    /// Above 0, and exact as a float.
    [[nodiscard]] float number() const { return static_cast<float>(emitter * 1024 + rule + 1); }
};

} // namespace motes::detail
