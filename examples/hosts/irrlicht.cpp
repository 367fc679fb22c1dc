// The presets in an Irrlicht scene: on a plinth, between a wall and a pillar. gallery.hpp says how
// to run it.
#include "gallery.hpp"
#include "irrlicht_glue.hpp"

namespace {

using irr::core::vector3df;
using irr::video::SColor;

irr::IrrlichtDevice* open_window() {
    irr::SIrrlichtCreationParameters parameters;
    parameters.DriverType = irr::video::EDT_OPENGL;
    parameters.WindowSize.set(gallery::width, gallery::height);
    parameters.Bits = 32;
    parameters.ZBufferBits = 24;
    parameters.LoggingLevel = irr::ELL_ERROR;
    irr::IrrlichtDevice* device = irr::createDeviceEx(parameters);
    if (device == nullptr) gallery::quit("Irrlicht cannot open a window");
    return device;
}

class Game final : public gallery::Host {
public:
    Game() {
        if (make_irrlicht_world(&world_, &error_) != MOTES_OK) gallery::quit(error_.text);
        add_box({0, -1.3F, 0}, {12, 0.2F, 9}, {255, 40, 52, 44});
        add_box({0, -0.62F, 0}, {2.6F, 1.16F, 2.6F}, {255, 78, 74, 70});
        add_box({-1, 0.8F, 3}, {5, 4, 0.4F}, {255, 62, 44, 52});
        add_box({1.6F, 1.05F, -2.5F}, {0.3F, 4.5F, 0.3F}, {255, 130, 130, 140});
        scene_.addLightSceneNode(nullptr, {4, 9, -9}, {1, 1, 1}, 16);
        (new IrrlichtParticles(*device_, world_))->drop(); // The scene holds it.

        auto& camera = *scene_.addCameraSceneNode(nullptr, {3, 2.6F, -7.5F}, {0, 1, 0});
        camera.setFOV(40 * irr::core::DEGTORAD);
        camera.setNearValue(0.5F);
        camera.setFarValue(50);
    }
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game() override {
        scene_.clear();
        device_->drop();
        motes_world_destroy(world_);
    }

    void play(const char* preset) override {
        motes_instance_kill(world_, instance_);
        motes_play_options options{};
        options.struct_size = sizeof options;
        options.has_seed = true;
        options.seed = 1;
        motes_effect* effect = nullptr;
        if (motes_effect_load_preset(preset, &effect, &error_) != MOTES_OK ||
            motes_world_play(world_, effect, &options, &instance_, &error_) != MOTES_OK) {
            gallery::quit(error_.text);
        }
        motes_effect_destroy(effect);
    }

    void advance(double dt, float right) override {
        motes_instance_move_to(world_, instance_, {right, 0, 0});
        motes_world_advance(world_, dt, nullptr);
    }

    bool draw(const std::function<void()>& drawn) override {
        device_->sleep(5);
        if (!device_->run()) return false;
        driver_.beginScene(true, true, {255, 15, 18, 30});
        scene_.drawAll();
        drawn();
        return driver_.endScene();
    }

private:
    void add_box(const vector3df& center, const vector3df& size, SColor color) {
        irr::scene::IMesh* cube = scene_.getGeometryCreator()->createCubeMesh(size);
        irr::scene::IMesh* faces = scene_.getMeshManipulator()->createMeshUniquePrimitives(cube);
        scene_.getMeshManipulator()->recalculateNormals(faces);
        auto& box = *scene_.addMeshSceneNode(faces, nullptr, -1, center);
        faces->drop();
        cube->drop();
        irr::video::SMaterial& material = box.getMaterial(0);
        material.DiffuseColor = color;
        material.EmissiveColor = color.getInterpolated({255, 0, 0, 0}, 0.4F);
        material.ColorMaterial = irr::video::ECM_NONE;
    }

    irr::IrrlichtDevice* device_ = open_window();
    irr::video::IVideoDriver& driver_ = *device_->getVideoDriver();
    irr::scene::ISceneManager& scene_ = *device_->getSceneManager();
    motes_world* world_ = nullptr;
    motes_instance instance_ = 0;
    motes_error error_{};
};

} // namespace

int main(int argc, char** argv) {
    Game game;
    return gallery::run(game, argc, argv);
}
