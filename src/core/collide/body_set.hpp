#pragma once

#include "core/collide/bvh.hpp"
#include "core/collide/form.hpp"
#include "core/collide/kernels.hpp"
#include "core/collide/sweeps.hpp"
#include "core/conventions/converter.hpp"
#include "core/memory/array.hpp"

#include <motes/bodies.hpp>

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>

namespace motes::detail {

/// Which of their motion a sweep sees.
enum class BodyView : std::uint8_t {
    step,  ///< That of the world's last step, or of the `StepWindow` of it that is set.
    ahead, ///< From the last step to the present.
    aimed, ///< None: they stand where the host last put them.
};

/// A part of a step, in shares of it.
struct StepWindow {
    double from = 0;
    double to = 1;

    auto operator<=>(const StepWindow&) const = default;
};

/// A world's bodies. Like an instance, each has a pose at the last step, one at the end of the last
/// frame, and one that the host gave it for the end of the next.
class BodySet {
public:
    /// While `locked` is true, the host is inside a callback and may not change them. `world` is as
    /// `Body::world`.
    BodySet(const CollideKernels& kernels, const bool& locked, std::uint64_t world, Heap* heap,
            const Converter& conventions)
        : kernels_(&kernels), locked_(&locked), world_(world), heap_(heap),
          conventions_(conventions) {}

    /// The public face.
    [[nodiscard]] Bodies& bodies() { return bodies_; }

    /// Valid until they change, or until a call for another view than `aimed`.
    [[nodiscard]] Scene scene(BodyView view);

    /// After this, and until they change, `scene` only reads for this view.
    void settle(BodyView view) { static_cast<void>(scene(view)); }

    [[nodiscard]] const Sweeper& sweeper() const { return sweeper_; }

    /// Makes each body's way in the coming frame a jump.
    void skip_frame();

    /// Narrows what `BodyView::step` shows, until the next call.
    void set_window(StepWindow window);

    /// Whether any body moved in the last step.
    [[nodiscard]] bool have_moved() const;

    /// Whether any has yet to reach its target.
    [[nodiscard]] bool will_move() const;

    /// Takes a step that ends this share of the way through the frame.
    void step(double share);

    void finish_frame();

    /// Whether every body stays in reach if the origin is shifted.
    [[nodiscard]] bool can_shift(Vec3 offset) const;
    void shift(Vec3 offset);

    /// Joins the bodies' poses at the last step to a hash.
    [[nodiscard]] std::uint64_t hash(std::uint64_t hash) const;

    /// What a place holds.
    struct Entry {
        Form form{};
        Transform before{}; ///< At the step before the last.
        Transform stepped{};
        Transform shown{};
        Transform target{};
        std::uint64_t id = 0;
        std::uint32_t layers = 0;
        std::uint32_t generation = 0; ///< Odd while there is a body here.

        [[nodiscard]] bool exists() const { return generation % 2 != 0; }
        bool operator==(const Entry&) const = default;
    };

    /// All that decides what they do from now on. The lists are of places.
    struct Contents {
        Array<Entry> entries{};
        Array<std::uint32_t> free{};
        Array<std::uint32_t> unbounded{};
    };

    [[nodiscard]] std::size_t places() const { return records_.size(); }
    [[nodiscard]] const Entry& entry(std::size_t index) const { return records_[index]; }
    [[nodiscard]] const Array<std::uint32_t>& free_places() const { return free_; }
    [[nodiscard]] const Array<std::uint32_t>& unbounded() const { return unbounded_; }

    /// After this, no change takes memory while there are at most so many places.
    void reserve(std::size_t places);

    /// The BVH keeps the bodies that do not change.
    void replace(const Contents& contents);

private:
    friend class motes::Bodies;

    struct Record : Entry {
        bool is_restless = false;
        bool is_outdated = false;
        bool is_unplaced = false;
    };

    Body add(Form form, const Transform& pose, std::uint64_t id, std::uint32_t layers);
    void remove(std::uint32_t index);
    void reshape(std::uint32_t index, Form form);
    void set_layers(std::uint32_t index, std::uint32_t layers);
    void aim(std::uint32_t index, const Transform& target);
    void jump(std::uint32_t index, const Transform& pose);
    [[nodiscard]] std::optional<std::uint32_t> find(Body body) const;
    [[nodiscard]] Body handle_of(std::uint32_t index) const;

    /// Copies what a record says of all but its poses to the views that sweeps read.
    void publish(std::uint32_t index);

    void place(std::uint32_t index, const Transform& from, const Transform& to);
    void place_in_window(std::uint32_t index);
    void place_aimed(std::uint32_t index);
    void outdate(std::uint32_t index);
    void update_bvh();
    [[nodiscard]] static Bounds reach_of(const Record& record);

    const CollideKernels* kernels_;
    const bool* locked_;
    std::uint64_t world_;
    Heap* heap_;
    Converter conventions_;    ///< Only `Bodies` converts.
    bool is_restored_ = false; ///< Handles may then be from the world that was saved.
    Array<Record> records_;
    Array<Placed> aimed_;
    Array<Placed> swept_;
    std::optional<BodyView> swept_view_; ///< The one that the restless have in `swept_`.
    StepWindow window_;
    bool bends_ = false; ///< One of them turns or grows in it.
    Array<std::uint32_t> free_;
    Array<std::uint32_t> unbounded_;
    Array<std::uint32_t> restless_; ///< Those whose poses may differ.
    Array<std::uint32_t> outdated_; ///< Those whose boxes in the BVH are out of date.
    Array<std::uint32_t> unplaced_; ///< Those whose poses in `aimed_` are out of date.
    std::size_t size_ = 0;
    Bvh bvh_;
    Sweeper sweeper_;
    Owned<Sweeps> query_;
    SweepScratch query_scratch_;
    Array<Obstacle> query_obstacles_;
    Bodies bodies_{*this};
};

} // namespace motes::detail
