#pragma once

#include "battle/battle.hpp"
#include "bullets/bullets.hpp"
#include "contender.hpp"
#include "discs/discs.hpp"
#include "fountain/fountain.hpp"

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace motes::bench {

/// The work that the contenders of one table share. Each is timed with draw data.
struct Scene {
    std::string_view name; ///< For --only.
    std::string_view heading;
    int settling_frames;
    bool times_update = false;    ///< Also without draw data.
    bool beside_fountain = false; ///< Its costs are also given as multiples of the fountain's.
    /// What `Census::mean` is, what physics says that it should be, and by what share it may miss.
    const char* checked = nullptr;
    double (*expected)() = nullptr;
    double tolerance = 0;
};

inline constexpr Scene fountain_scene{
    .name = "fountain",
    .heading = "The fountain, with additive blending: update / update and draw data.",
    .settling_frames = 130,
    .times_update = true,
    .checked = "mean height",
    .expected = fountain::mean_height,
    .tolerance = 0.1};
inline constexpr Scene idle_scene{
    .name = "idle",
    .heading = "Instances with nothing to move, in ns for each: update / update and draw data.",
    .settling_frames = 1,
    .times_update = true,
    .beside_fountain = true};
inline constexpr Scene battle_scene{
    .name = "scenes",
    .heading = "The battle: update / update and draw data.",
    .settling_frames = battle::settling_frames,
    .times_update = true,
    .beside_fountain = true,
    .checked = "count of instances",
    .expected = [] { return static_cast<double>(battle::instances); },
    .tolerance = 0.01};
inline constexpr Scene module_scene{.name = "modules",
                                    .heading = "The fountain with one more module.",
                                    .settling_frames = 130,
                                    .beside_fountain = true};
inline constexpr Scene shape_scene{.name = "shapes",
                                   .heading = "The fountain from each shape.",
                                   .settling_frames = 130,
                                   .beside_fountain = true};
inline constexpr Scene draw_scene{.name = "draws",
                                  .heading = "The fountain drawn as each type.",
                                  .settling_frames = 130,
                                  .beside_fountain = true};
inline constexpr Scene corpus_scene{
    .name = "corpus",
    .heading = "Imported effects: of each format, the one with the median count of particles.",
    .settling_frames = 300,
    .beside_fountain = true};
inline constexpr Scene sorting_scene{.name = "sorting",
                                     .heading = "Sorting depths.",
                                     .settling_frames = 1,
                                     .checked = "share in order",
                                     .expected = [] { return 1.0; }};
inline constexpr Scene disc_scene{.name = "crowd",
                                  .heading = "Discs of radius 5 to 15 that cover 40% of a square.",
                                  .settling_frames = 40,
                                  .checked = "mean speed",
                                  .expected = [] { return discs::mean_speed; },
                                  .tolerance = 0.5};
inline constexpr Scene bullet_scene{.name = "gunfire",
                                    .heading = "Bullets among 1,000 moving boxes.",
                                    .settling_frames = 40,
                                    .checked = "share that hits in a step",
                                    .expected = [] { return bullets::hits_a_step; },
                                    .tolerance = 0.5};
inline constexpr Scene c_api_scene{
    .name = "c-api",
    .heading = "2,000 moving instances of 10, with events: update / update and draw data.",
    .settling_frames = 90,
    .times_update = true,
    .checked = "count of records for an instance",
    .expected = [] { return 10.0; },
    .tolerance = 0.1};
inline constexpr std::array scenes{&fountain_scene, &idle_scene,   &battle_scene, &module_scene,
                                   &shape_scene,    &draw_scene,   &corpus_scene, &sorting_scene,
                                   &disc_scene,     &bullet_scene, &c_api_scene};

/// The size at which contenders are compared.
inline constexpr std::size_t usual_size = 100'000;

/// 10,000, and each power of ten from there to `most`.
inline std::vector<std::size_t> sizes_to(std::size_t most) {
    std::vector<std::size_t> sizes;
    for (std::size_t size = 10'000; size <= most; size *= 10) sizes.push_back(size);
    return sizes;
}

struct Entry {
    std::string name; ///< For --only.
    std::string label;
    std::function<std::unique_ptr<Contender>(const Setup&)> make;
    const Scene* scene = &fountain_scene;
    /// Unless --sizes gives others. None if the scene decides its own count.
    std::vector<std::size_t> sizes{usual_size};
    std::size_t max_live = SIZE_MAX;
    std::size_t min_live = 0;
};

/// The rows of the tables, in order. Throws std::runtime_error if a module, a shape or a draw type
/// has none.
std::span<const Entry> lineup();

/// Adds the fountain at the usual size, if it is missing and another entry is measured by it.
void add_yardstick(std::vector<const Entry*>& entries);

} // namespace motes::bench
