// The sort alone, which the public API does not offer: depths in, and an order out.
#include "contender.hpp"
#include "core/memory/radix_sort.hpp"
#include "dice.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace motes::bench {
namespace {

/// A cloud 20 units deep, whose middle is 25 from the camera. The frames take turns with several
/// such, so that no branch can be learned.
class Sorting : public Contender {
public:
    explicit Sorting(const Setup& setup) {
        Dice dice;
        for (std::vector<float>& cloud : clouds_) {
            cloud.resize(setup.live);
            for (float& depth : cloud) depth = dice.between(-5, 5) + dice.between(-5, 5) - 25;
        }
    }

    void frame(bool /*draw*/) final { order_ = sort(clouds_[++frames_ % clouds_.size()]); }

    [[nodiscard]] Census census() const final {
        const std::vector<float>& depths = clouds_[frames_ % clouds_.size()];
        const bool in_order =
            std::ranges::is_sorted(order_, {}, [&](std::uint32_t i) { return depths[i]; });
        std::vector<bool> seen(depths.size());
        for (const std::uint32_t index : order_) seen[index] = true;
        return {order_.size(), in_order && std::ranges::count(seen, false) == 0 ? 1 : 0};
    }

private:
    virtual std::span<const std::uint32_t> sort(const std::vector<float>& depths) = 0;

    std::array<std::vector<float>, 3> clouds_;
    std::size_t frames_ = 0;
    std::span<const std::uint32_t> order_;
};

class Radix final : public Sorting {
    using Sorting::Sorting;

    std::span<const std::uint32_t> sort(const std::vector<float>& depths) override {
        sort_.clear();
        sort_.add(depths.size(), [&](std::size_t i) { return detail::sort_key(depths[i]); });
        return sort_.order();
    }

    detail::RadixSort sort_;
};

class Comparison final : public Sorting {
    using Sorting::Sorting;

    struct Place {
        float depth;
        std::uint32_t index;
    };

    std::span<const std::uint32_t> sort(const std::vector<float>& depths) override {
        places_.resize(depths.size());
        indices_.resize(depths.size());
        for (std::uint32_t i = 0; i < depths.size(); ++i) places_[i] = {depths[i], i};
        std::sort(places_.begin(), places_.end(),
                  [](Place a, Place b) { return a.depth < b.depth; });
        std::ranges::transform(places_, indices_.begin(), &Place::index);
        return indices_;
    }

    std::vector<Place> places_;
    std::vector<std::uint32_t> indices_;
};

} // namespace

std::unique_ptr<Contender> make_radix_sort(const Setup& setup) {
    return std::make_unique<Radix>(setup);
}

std::unique_ptr<Contender> make_comparison_sort(const Setup& setup) {
    return std::make_unique<Comparison>(setup);
}

} // namespace motes::bench
