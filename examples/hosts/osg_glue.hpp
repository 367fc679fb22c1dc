// motes in OpenSceneGraph: z up, centimetres, and motes' OpenGL renderer inside a drawable.
#pragma once

#include <motes/gl.hpp>
#include <motes/world.hpp>

#include <osg/Drawable>
#include <osg/Notify>

#include <algorithm>
#include <optional>

inline motes::Result<motes::World> make_osg_world() {
    return motes::World::create({.units_per_meter = 100,
                                 .axes = motes::Axes::z_up,
                                 .depth_range = motes::DepthRange::minus_one_to_one});
}

/// A node that draws a world, for a viewer that is `SingleThreaded` and has one context. It has no
/// bounds, so the camera needs near and far planes of its own.
class OsgParticles final : public osg::Drawable {
public:
    explicit OsgParticles(motes::World& world) : world_(&world) {
        setSupportsDisplayList(false);
        setCullingActive(false);
        getOrCreateStateSet()->setRenderingHint(osg::StateSet::TRANSPARENT_BIN);
    }

    void drawImplementation(osg::RenderInfo& info) const override {
        if (!renderer_) renderer_ = motes::gl::Renderer::create();
        const motes::Camera camera = camera_of(*info.getState());
        const motes::Status drawn =
            *renderer_ ? (*renderer_)->draw(world_->draw_list(camera), camera) : renderer_->error();
        if (!drawn) OSG_WARN << drawn.error().text() << '\n';
    }

    void releaseGLObjects(osg::State* state) const override {
        osg::Drawable::releaseGLObjects(state);
        renderer_.reset();
    }

private:
    // OpenSceneGraph's matrices lie in memory as motes' do.
    static motes::Camera camera_of(const osg::State& state) {
        const osg::Viewport& viewport = *state.getCurrentViewport();
        motes::Camera camera{
            .viewport = {static_cast<int>(viewport.width()), static_cast<int>(viewport.height())}};
        std::copy_n(osg::Matrixf(state.getModelViewMatrix()).ptr(), 16, camera.view.begin());
        std::copy_n(osg::Matrixf(state.getProjectionMatrix()).ptr(), 16, camera.projection.begin());
        return camera;
    }

    motes::World* world_;
    mutable std::optional<motes::Result<motes::gl::Renderer>> renderer_;
};
