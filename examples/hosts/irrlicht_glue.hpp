// motes in Irrlicht: left-handed, with motes' OpenGL renderer inside a scene node. It uses the C
// API, since Irrlicht's headers do not compile as C++20.
#pragma once

#include <motes/gl.h>

#include <irrlicht.h>

#include <algorithm>

inline motes_status make_irrlicht_world(motes_world** world, motes_error* error) {
    motes_world_settings settings{};
    settings.struct_size = sizeof settings;
    settings.axes = MOTES_AXES_Y_UP_LEFT_HANDED;
    settings.depth_range = MOTES_DEPTH_ZERO_TO_ONE;
    return motes_world_create(&settings, world, error);
}

/// A node that draws a world, on a device whose driver is `EDT_OPENGL`.
class IrrlichtParticles final : public irr::scene::ISceneNode {
public:
    IrrlichtParticles(irr::IrrlichtDevice& device, motes_world* world)
        : ISceneNode(device.getSceneManager()->getRootSceneNode(), device.getSceneManager()),
          log_(device.getLogger()), world_(world) {
        setAutomaticCulling(irr::scene::EAC_OFF);
        motes_error error;
        if (motes_gl_renderer_create(nullptr, &renderer_, &error) != MOTES_OK) report(error.text);
    }
    IrrlichtParticles(const IrrlichtParticles&) = delete;
    IrrlichtParticles& operator=(const IrrlichtParticles&) = delete;
    ~IrrlichtParticles() override { motes_gl_renderer_destroy(renderer_); }

    void OnRegisterSceneNode() override {
        if (IsVisible && renderer_ != nullptr)
            SceneManager->registerNodeForRendering(this, irr::scene::ESNRP_TRANSPARENT_EFFECT);
        ISceneNode::OnRegisterSceneNode();
    }

    void render() override {
        const motes_camera camera = camera_of(*SceneManager->getVideoDriver());
        const motes_draw_list* list = nullptr;
        const motes_status status = motes_world_draw_list(world_, &camera, nullptr, &list);
        if (status != MOTES_OK) return report(motes_status_text(status));
        motes_error error;
        if (motes_gl_renderer_draw(renderer_, list, nullptr, nullptr, &error) != MOTES_OK)
            report(error.text);
    }

    [[nodiscard]] const irr::core::aabbox3df& getBoundingBox() const override { return box_; }

private:
    // Irrlicht's matrices lie in memory as motes' do.
    static motes_camera camera_of(const irr::video::IVideoDriver& driver) {
        motes_camera camera{
            {}, {}, driver.getViewPort().getWidth(), driver.getViewPort().getHeight()};
        std::copy_n(driver.getTransform(irr::video::ETS_VIEW).pointer(), 16, camera.view);
        std::copy_n(driver.getTransform(irr::video::ETS_PROJECTION).pointer(), 16,
                    camera.projection);
        return camera;
    }

    void report(const char* text) { log_->log(text, irr::ELL_ERROR); }

    irr::ILogger* log_;
    motes_world* world_;
    motes_gl_renderer* renderer_ = nullptr;
    irr::core::aabbox3df box_;
};
