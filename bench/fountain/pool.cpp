// A pool of structs, as a game would write it in an afternoon with glm.
#include "contender.hpp"
#include "fountain/fountain.hpp"
#include "fountain/records.hpp"

#include <glm/common.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <vector>

namespace motes::bench {
namespace {

using namespace fountain;

/// The usual conversion, right for any finite value. glm's own takes several times as long.
inline std::uint16_t plain_half(float value) {
    const std::uint32_t sign = std::signbit(value) ? 0x8000 : 0;
    const float magnitude = std::min(std::abs(value), 65504.0F);
    if (magnitude < 0x1p-14F)
        return static_cast<std::uint16_t>(sign | static_cast<int>(std::rint(magnitude * 0x1p24F)));
    const std::uint32_t bits = std::bit_cast<std::uint32_t>(magnitude) - (112U << 23U);
    const std::uint32_t to_even = 0xfff + ((bits >> 13U) & 1U);
    return static_cast<std::uint16_t>(sign | ((bits + to_even) >> 13U));
}

template <std::uint16_t (*to_half)(float)>
class Pool final : public Contender {
public:
    explicit Pool(std::size_t live) : births_(live) {}

    void frame(bool draw) override {
        update();
        spawn();
        if (draw) write_records();
    }

    [[nodiscard]] Census census() const override { return census_of(records_); }

private:
    struct Drop {
        glm::vec3 position;
        glm::vec3 velocity;
        float age;
        float life;
    };

    void update() {
        const float kept = std::exp(-drag * step_seconds);
        for (std::size_t i = 0; i < drops_.size();) {
            Drop& drop = drops_[i];
            drop.age += step_seconds;
            if (drop.age >= drop.life) {
                drop = drops_.back();
                drops_.pop_back();
                continue;
            }
            drop.velocity = drop.velocity * kept + glm::vec3(0, gravity * step_seconds, 0);
            drop.position += drop.velocity * step_seconds;
            ++i;
        }
    }

    void spawn() {
        for (std::size_t left = births_.next(); left > 0; --left) {
            const auto [x, y, z] = nozzle_.velocity();
            drops_.push_back({glm::vec3(0), {x, y, z}, 0, nozzle_.life()});
        }
    }

    void write_records() {
        const glm::vec4 from = glm::make_vec4(start_color.data());
        const glm::vec4 to = glm::make_vec4(end_color.data());
        records_.resize(drops_.size());
        for (std::size_t i = 0; i < drops_.size(); ++i) {
            const Drop& drop = drops_[i];
            const float progress = drop.age / drop.life;
            const float size = glm::mix(start_size, end_size, progress);
            const glm::vec4 color = glm::mix(from, to, progress);
            records_[i] = {.position = {drop.position.x, drop.position.y, drop.position.z},
                           .width = size,
                           .height = size,
                           .color = {to_half(color.r * color.a), to_half(color.g * color.a),
                                     to_half(color.b * color.a), to_half(color.a)}};
        }
    }

    BirthClock births_;
    Nozzle nozzle_;
    std::vector<Drop> drops_;
    std::vector<Billboard> records_;
};

} // namespace

std::unique_ptr<Contender> make_pool(const Setup& setup) {
    return std::make_unique<Pool<plain_half>>(setup.live);
}

std::unique_ptr<Contender> make_tuned_pool(const Setup& setup) {
    return std::make_unique<Pool<quick_half>>(setup.live);
}

} // namespace motes::bench
