// OpenSceneGraph's osgParticle, driven with no window. One operator of our own applies both forces,
// since each stock operator costs a pass over the particles. osgParticle builds its quads only
// inside an OpenGL context, so its draw data here is the 32-byte record, which is less work.
#include "contender.hpp"
#include "fountain/fountain.hpp"
#include "fountain/records.hpp"

#include <osg/FrameStamp>
#include <osg/Group>
#include <osgParticle/ConstantRateCounter>
#include <osgParticle/ModularEmitter>
#include <osgParticle/ModularProgram>
#include <osgParticle/ParticleSystemUpdater>
#include <osgUtil/CullVisitor>

#include <vector>

namespace motes::bench {
namespace {

using namespace fountain;

class Jet final : public osgParticle::Shooter {
public:
    Jet() = default;
    Jet(const Jet& other, const osg::CopyOp& copy) : Shooter(other, copy) {}
    META_Object(bench, Jet)

        void shoot(osgParticle::Particle* particle) const override {
        const auto [x, y, z] = nozzle_.velocity();
        particle->setVelocity({x, y, z});
        particle->setLifeTime(nozzle_.life());
    }

private:
    mutable Nozzle nozzle_;
};

class Forces final : public osgParticle::Operator {
public:
    Forces() = default;
    Forces(const Forces& other, const osg::CopyOp& copy) : Operator(other, copy) {}
    META_Object(bench, Forces)

        void operate(osgParticle::Particle* particle, double /*dt*/) override {
        const osg::Vec3 fall(0, gravity * step_seconds, 0);
        particle->setVelocity(particle->getVelocity() * kept_ + fall);
    }

    // The stock loop makes a virtual call for each particle.
    void operateParticles(osgParticle::ParticleSystem* system, double dt) override {
        for (int i = 0, count = system->numParticles(); i < count; ++i) {
            osgParticle::Particle* particle = system->getParticle(i);
            if (particle->isAlive()) operate(particle, dt);
        }
    }

private:
    float kept_ = std::exp(-drag * step_seconds);
};

osg::Vec4 vector_of(const std::array<float, 4>& color) {
    return {color[0], color[1], color[2], color[3]};
}

class OsgParticle final : public Contender {
public:
    explicit OsgParticle(std::size_t live) {
        osgParticle::Particle& pattern = system_->getDefaultParticleTemplate();
        pattern.setSizeRange({start_size, end_size});
        pattern.setColorRange({vector_of(start_color), vector_of(end_color)});
        pattern.setAlphaRange({1, 1});
        system_->setFreezeOnCull(false);
        system_->setUseShaders(true); // Leaves angles and texture tiles out of the update.

        const osg::ref_ptr<osgParticle::ConstantRateCounter> counter =
            new osgParticle::ConstantRateCounter;
        counter->setNumberOfParticlesPerSecondToCreate(rate_for(live));
        const osg::ref_ptr<osgParticle::ModularEmitter> emitter = new osgParticle::ModularEmitter;
        emitter->setCounter(counter);
        emitter->setShooter(new Jet);
        add_processor(*emitter);

        const osg::ref_ptr<osgParticle::ModularProgram> program = new osgParticle::ModularProgram;
        program->addOperator(new Forces);
        add_processor(*program);

        const osg::ref_ptr<osgParticle::ParticleSystemUpdater> updater =
            new osgParticle::ParticleSystemUpdater;
        updater->addParticleSystem(system_);
        nodes_.emplace_back(updater);
        visitor_->setFrameStamp(stamp_);
    }

    void frame(bool draw) override {
        stamp_->setFrameNumber(stamp_->getFrameNumber() + 1);
        stamp_->setSimulationTime(stamp_->getFrameNumber() / 60.0);
        for (const osg::ref_ptr<osg::Node>& node : nodes_) node->traverse(*visitor_);
        if (draw) write_records();
    }

    [[nodiscard]] Census census() const override { return census_of(records_); }

private:
    void add_processor(osgParticle::ParticleProcessor& processor) {
        processor.setParticleSystem(system_);
        processor.setReferenceFrame(osgParticle::ParticleProcessor::ABSOLUTE_RF);
        nodes_.emplace_back(&processor);
    }

    void write_records() {
        records_.resize(system_->numParticles() - system_->numDeadParticles());
        Billboard* record = records_.data();
        for (int i = 0, count = system_->numParticles(); i < count; ++i) {
            const osgParticle::Particle& particle = *system_->getParticle(i);
            if (!particle.isAlive()) continue;
            const osg::Vec3& at = particle.getPosition();
            const osg::Vec4& color = particle.getCurrentColor();
            const float alpha = color.a();
            *record++ = {.position = {at.x(), at.y(), at.z()},
                         .width = particle.getCurrentSize(),
                         .height = particle.getCurrentSize(),
                         .color = {quick_half(color.r() * alpha), quick_half(color.g() * alpha),
                                   quick_half(color.b() * alpha), quick_half(alpha)}};
        }
    }

    osg::ref_ptr<osgParticle::ParticleSystem> system_ = new osgParticle::ParticleSystem;
    osg::ref_ptr<osg::FrameStamp> stamp_ = new osg::FrameStamp;
    osg::ref_ptr<osgUtil::CullVisitor> visitor_ = new osgUtil::CullVisitor;
    std::vector<osg::ref_ptr<osg::Node>> nodes_;
    std::vector<Billboard> records_;
};

} // namespace

std::unique_ptr<Contender> make_osg_particle(const Setup& setup) {
    return std::make_unique<OsgParticle>(setup.live);
}

} // namespace motes::bench
