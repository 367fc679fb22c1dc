#pragma once

#include "core/collide/batch.hpp"
#include "core/memory/array.hpp"

#include <motes/math.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace motes::detail {

/// Boxes to look for in a BVH. They may move along straight paths.
struct Probes {
    Rows low;
    Rows high;
    bool move = false;
    Row reach;    ///< If they stand still, they find all within this distance.
    Rows inverse; ///< If they move: of the path, and never infinite.
};

/// A probe and a node, or at the end of a search an item, in one word.
struct Visit {
    static constexpr unsigned index_bits = 26;

    std::uint32_t word;

    [[nodiscard]] std::uint32_t probe() const { return word >> index_bits; }
    [[nodiscard]] std::uint32_t index() const { return word & ((1U << index_bits) - 1); }
};

/// A bounding volume hierarchy of boxes, so wide that SIMD tests a whole node at once. Node n's
/// children are the nodes from n × `width` of the level below, so it needs no pointers. Changes
/// stretch the boxes above them, and the BVH is built again once that has made it loose.
class Bvh {
public:
    static constexpr std::size_t width = 16;

    struct alignas(64) Node {
        std::array<std::array<float, width>, 3> low;
        std::array<std::array<float, width>, 3> high;

        [[nodiscard]] Bounds box(std::size_t child) const {
            return {{low[0][child], low[1][child], low[2][child]},
                    {high[0][child], high[1][child], high[2][child]}};
        }
    };

    struct Level {
        Array<Node> nodes{};
        Array<std::uint16_t> present{}; ///< A bit for each child that a node has.
    };

    /// Lists the children that each visit's probe meets, in order, and returns how many. `found`
    /// has room for all of them and `width` more.
    using Descend = std::size_t (*)(const Level& level, const Probes& probes,
                                    std::span<const Visit> visits, Visit* found);

    /// What a search writes to.
    using Scratch = std::array<Array<Visit>, 2>;

    /// Adds or moves an item, whose number is small. The box is finite.
    void set(std::uint32_t item, const Bounds& box);

    /// These take no memory. After an exception from `set` or `settle`, only `clear` may follow.
    void erase(std::uint32_t item);
    void clear();

    /// Takes in the changes. Searches see them only after this.
    void settle();

    /// Frees what only further changes need. None may follow.
    void freeze();

    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] std::size_t size() const { return size_; }

    /// It is another after any change.
    [[nodiscard]] std::uint64_t version() const { return version_; }

    /// Round all items, of which there is one at least.
    [[nodiscard]] Bounds bounds() const;

    template <class Visitor>
    void for_each_box(Visitor visit) const {
        for (std::size_t place = 0; place < items_.size(); ++place) {
            if (items_[place] != none)
                visit(items_[place], levels_[0].nodes[place / width].box(place % width));
        }
    }

    /// A path up to this long is found sooner by the box round it.
    [[nodiscard]] float short_path() const { return short_path_; }

    /// The items that the chosen probes meet, in order of the probes. It gives up once they meet
    /// more than `most` nodes of one level, and returns those instead.
    [[nodiscard]] std::span<const Visit> search(const Probes& probes, Chosen chosen,
                                                Descend descend, Scratch& scratch,
                                                std::size_t most = SIZE_MAX) const;

    /// The same for one box.
    [[nodiscard]] std::span<const Visit>
    search(const Bounds& box, Descend descend, Scratch& scratch, std::size_t most = SIZE_MAX) const;

private:
    static constexpr std::uint32_t none = ~0U;

    struct Entry {
        Bounds box;
        std::uint32_t item;
    };

    static void arrange(std::span<Entry> entries);
    void write(std::size_t level, std::size_t place, const Bounds& box);
    void write_leaf(std::size_t place, const Bounds& box);
    void refit();
    void rebuild();

    Array<Level> levels_;         ///< From the leaves to the root.
    Array<std::uint32_t> items_;  ///< By place among the leaves' children.
    Array<std::uint32_t> places_; ///< By item.
    std::size_t size_ = 0;
    std::uint64_t version_ = 0;
    float short_path_ = 0;

    Array<std::uint32_t> changed_leaves_;
    Array<std::uint8_t> leaf_changed_;
    Array<double> girths_; ///< Of each leaf: the sum of its box's sides.
    double girth_ = 0;     ///< Of all leaves, which tells how loose the BVH is.
    double built_girth_ = 0;
    std::size_t changes_ = 0; ///< Since it was built.
    Array<Entry> entries_;
};

} // namespace motes::detail
