// Chipmunk, with its spatial hash and a single pass of its solver. It is a rigid-body engine, and
// does more for each disc: it keeps contacts from step to step, and resolves them as constraints.
#include "contender.hpp"
#include "discs/discs.hpp"

#include <motes/draw_list.hpp>

#include <chipmunk/chipmunk.h>

namespace motes::bench {
namespace {

class Chipmunk final : public Contender {
public:
    explicit Chipmunk(std::size_t count)
        : space_(cpSpaceNew()), reach_(discs::side_for(count) / 2) {
        cpSpaceUseSpatialHash(space_, 40, static_cast<int>(count * 4));
        cpSpaceSetIterations(space_, 1);
        for (const discs::Disc& disc : discs::scatter(count)) {
            bodies_.push_back(cpSpaceAddBody(space_, cpBodyNew(1, HUGE_VAL)));
            cpBodySetPosition(bodies_.back(), {disc.x, disc.y});
            cpBodySetVelocity(bodies_.back(), {disc.vx, disc.vy});
            add(cpCircleShapeNew(bodies_.back(), disc.radius, cpvzero));
            records_.push_back({.width = 2 * disc.radius, .height = 2 * disc.radius});
        }
        constexpr double thickness = 40;
        const double edge = reach_ + thickness;
        cpVect corner{edge, edge};
        for (int wall = 0; wall < 4; ++wall, corner = cpvperp(corner)) {
            add(cpSegmentShapeNew(cpSpaceGetStaticBody(space_), corner, cpvperp(corner),
                                  thickness));
        }
    }

    Chipmunk(const Chipmunk&) = delete;
    Chipmunk& operator=(const Chipmunk&) = delete;

    ~Chipmunk() override {
        cpSpaceFree(space_);
        for (cpShape* shape : shapes_) cpShapeFree(shape);
        for (cpBody* body : bodies_) cpBodyFree(body);
    }

    void frame(bool draw) override {
        cpSpaceStep(space_, 1 / 60.0);
        for (std::size_t i = 0; draw && i < bodies_.size(); ++i) {
            const cpVect at = cpBodyGetPosition(bodies_[i]);
            records_[i].position = {static_cast<float>(at.x), static_cast<float>(at.y), 0};
        }
    }

    [[nodiscard]] Census census() const override {
        std::size_t inside = 0;
        double speeds = 0;
        for (const cpBody* body : bodies_) {
            const cpVect position = cpBodyGetPosition(body);
            inside += std::fmax(std::abs(position.x), std::abs(position.y)) < reach_ ? 1 : 0;
            speeds += cpvlength(cpBodyGetVelocity(body));
        }
        return {inside, speeds / static_cast<double>(inside)};
    }

private:
    void add(cpShape* shape) {
        cpShapeSetElasticity(shape, 1);
        shapes_.push_back(cpSpaceAddShape(space_, shape));
    }

    cpSpace* space_;
    double reach_;
    std::vector<cpBody*> bodies_;
    std::vector<cpShape*> shapes_;
    std::vector<Billboard> records_;
};

} // namespace

std::unique_ptr<Contender> make_chipmunk(const Setup& setup) {
    return std::make_unique<Chipmunk>(setup.live);
}

} // namespace motes::bench
