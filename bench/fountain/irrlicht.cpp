// Irrlicht, with its null driver. One affector of our own does forces, size and colour, since each
// stock affector costs a pass over the particles. Its emitter has one speed, and its draw data is
// its own: four vertices a particle.
#include "contender.hpp"
#include "fountain/fountain.hpp"

#include <irrlicht.h>

#include <stdexcept>
#include <vector>

namespace motes::bench {
namespace {

using namespace fountain;
using irr::u32;
using irr::scene::SParticle;

constexpr std::size_t node_particles = 15'000; // A node holds at most 16,250.
constexpr float millisecond = 0.001F;          // Irrlicht's unit of time.

class Affector final : public irr::scene::IParticleAffector {
public:
    void affect(u32 now, SParticle* particles, u32 count) override {
        const float kept = std::exp(-drag * step_seconds);
        const irr::core::vector3df fall(0, gravity * step_seconds * millisecond, 0);
        for (u32 i = 0; i < count; ++i) {
            SParticle& particle = particles[i];
            const auto age = static_cast<float>(now - particle.startTime);
            const auto life = static_cast<float>(particle.endTime - particle.startTime);
            const float progress = age / life;
            const auto mix = [progress](float from, float to) {
                return from + (to - from) * progress;
            };
            const auto channel = [&](std::size_t part) {
                return static_cast<u32>(
                    static_cast<int>(mix(255 * start_color[part], 255 * end_color[part])));
            };
            particle.vector = particle.vector * kept + fall;
            particle.size.Width = particle.size.Height = mix(start_size, end_size);
            particle.color.set(channel(3), channel(0), channel(1), channel(2));
        }
        live_ = count;
        particles_ = particles;
    }

    [[nodiscard]] irr::scene::E_PARTICLE_AFFECTOR_TYPE getType() const override {
        return irr::scene::EPAT_NONE;
    }

    // A node shows its particles only to affectors, before it removes the step's dead.
    [[nodiscard]] u32 live() const { return live_; }
    [[nodiscard]] const SParticle* particles() const { return particles_; }

private:
    u32 live_ = 0;
    const SParticle* particles_ = nullptr;
};

struct Drop {
    void operator()(const irr::IReferenceCounted* object) const { object->drop(); }
};

template <class T>
using Owned = std::unique_ptr<T, Drop>;

/// The process has one device, since all devices share one timer and one logger.
irr::IrrlichtDevice& device() {
    static const Owned<irr::IrrlichtDevice> shared = [] {
        irr::SIrrlichtCreationParameters parameters;
        parameters.DriverType = irr::video::EDT_NULL;
        parameters.LoggingLevel = irr::ELL_NONE;
        Owned<irr::IrrlichtDevice> made(irr::createDeviceEx(parameters));
        if (!made) throw std::runtime_error("Irrlicht's null device does not start");
        made->getTimer()->stop();
        return made;
    }();
    return *shared;
}

class Irrlicht final : public Contender {
public:
    explicit Irrlicht(std::size_t live)
        : scene_(device().getSceneManager()->createNewSceneManager()) {
        scene_->addCameraSceneNode(nullptr, {0, 3, -10}, {0, 3, 0});
        const std::size_t nodes = (live + node_particles - 1) / node_particles;
        for (std::size_t i = 0; i < nodes; ++i) add_node(static_cast<u32>(rate_for(live / nodes)));
    }

    void frame(bool draw) override {
        const auto now = static_cast<u32>(++frames_ * 1000 / 60);
        if (draw) {
            device().getTimer()->setTime(now);
            scene_->drawAll();
        } else {
            for (irr::scene::IParticleSystemSceneNode* node : nodes_) node->doParticleSystem(now);
        }
    }

    [[nodiscard]] Census census() const override {
        std::size_t live = 0;
        double heights = 0;
        for (const Owned<Affector>& affector : affectors_) {
            live += affector->live();
            for (u32 i = 0; i < affector->live(); ++i) heights += affector->particles()[i].pos.Y;
        }
        return {live, heights / static_cast<double>(live)};
    }

private:
    void add_node(u32 rate) {
        irr::scene::IParticleSystemSceneNode* node = scene_->addParticleSystemSceneNode(false);
        node->setAutomaticCulling(irr::scene::EAC_OFF);
        // The point emitter gives one particle a frame at most, so this is a box of no size.
        const Owned<irr::scene::IParticleEmitter> emitter(node->createBoxEmitter(
            {0, 0, 0, 0, 0, 0}, {0, (min_speed + max_speed) / 2 * millisecond, 0}, rate, rate, ~0U,
            ~0U, static_cast<u32>(min_life * 1000), static_cast<u32>(max_life * 1000),
            static_cast<int>(spread_degrees)));
        node->setEmitter(emitter.get());
        node->addAffector(affectors_.emplace_back(new Affector).get());
        nodes_.push_back(node);
    }

    Owned<irr::scene::ISceneManager> scene_;
    std::vector<irr::scene::IParticleSystemSceneNode*> nodes_;
    std::vector<Owned<Affector>> affectors_;
    std::uint64_t frames_ = 0;
};

} // namespace

std::unique_ptr<Contender> make_irrlicht(const Setup& setup) {
    return std::make_unique<Irrlicht>(setup.live);
}

} // namespace motes::bench
