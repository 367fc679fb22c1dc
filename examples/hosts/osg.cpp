// The presets in an OpenSceneGraph scene: on a plinth, between a wall and a pillar. gallery.hpp
// says how to run it.
#include "gallery.hpp"
#include "osg_glue.hpp"

#include <motes/presets.hpp>

#include <osg/ShapeDrawable>
#include <osgViewer/Viewer>

namespace {

template <class T>
T or_quit(motes::Result<T> result) {
    if (!result) gallery::quit(result.error().text());
    return *std::move(result);
}

osg::ref_ptr<osg::Node> make_box(osg::Vec3 center, osg::Vec3 size, osg::Vec3 color) {
    const osg::ref_ptr box =
        new osg::ShapeDrawable(new osg::Box(center, size.x(), size.y(), size.z()));
    box->setColor({color, 1});
    return box;
}

struct AfterDrawing final : osg::Camera::DrawCallback {
    void operator()(osg::RenderInfo& /*info*/) const override { call(); }

    std::function<void()> call;
};

class Game final : public gallery::Host {
public:
    Game() {
        const osg::ref_ptr root = new osg::Group;
        root->addChild(make_box({0, 0, -130}, {1200, 900, 20}, {0.2F, 0.22F, 0.26F}));
        root->addChild(make_box({0, 0, -62}, {260, 260, 116}, {0.32F, 0.3F, 0.3F}));
        root->addChild(make_box({-100, 300, 80}, {500, 40, 400}, {0.16F, 0.2F, 0.3F}));
        root->addChild(make_box({160, -250, 105}, {30, 30, 450}, {0.55F, 0.45F, 0.32F}));
        root->addChild(new OsgParticles(world_));

        viewer_.setSceneData(root);
        viewer_.setLightingMode(osg::View::SKY_LIGHT);
        viewer_.getLight()->setPosition({0.3F, -0.6F, 0.75F, 0});
        viewer_.getLight()->setAmbient({0.25F, 0.25F, 0.25F, 1});
        viewer_.setThreadingModel(osgViewer::Viewer::SingleThreaded);
        viewer_.setUpViewInWindow(0, 0, gallery::width, gallery::height);
        viewer_.realize();
        if (!viewer_.isRealized()) gallery::quit("OpenSceneGraph cannot open a window");

        osg::Camera& camera = *viewer_.getCamera();
        camera.setClearColor({0.06F, 0.07F, 0.12F, 1});
        camera.setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
        camera.setProjectionMatrixAsPerspective(40, 1.0 * gallery::width / gallery::height, 50,
                                                5000);
        camera.setViewMatrixAsLookAt({300, -750, 260}, {0, 0, 100}, {0, 0, 1});
        camera.setFinalDrawCallback(after_drawing_);
    }

    void play(const char* preset) override {
        world_.kill(instance_);
        instance_ = or_quit(world_.try_play(or_quit(motes::load_preset(preset)), {.seed = 1}));
    }

    void advance(double dt, float right) override {
        world_.move_to(instance_, {100 * right, 0, 0});
        world_.advance(dt);
    }

    bool draw(const std::function<void()>& drawn) override {
        after_drawing_->call = drawn;
        viewer_.frame();
        return !viewer_.done();
    }

private:
    motes::World world_ = or_quit(make_osg_world());
    motes::Instance instance_;
    osg::ref_ptr<AfterDrawing> after_drawing_ = new AfterDrawing;
    osgViewer::Viewer viewer_;
};

} // namespace

int main(int argc, char** argv) {
    Game game;
    return gallery::run(game, argc, argv);
}
