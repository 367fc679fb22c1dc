#include <motes/scene/scene.hpp>

#include <algorithm>

namespace motes::scene {

Scene::Scene(std::uint64_t seed)
    : world_(*World::create({.step_rate = steps_a_second, .seed = seed})) {}

Scene::~Scene() {
    while (!actors_.empty()) {
        for (const std::unique_ptr<Actor>& actor : actors_) actor->remove();
        destroy_removed();
    }
}

// An actor that makes others in its constructor is adopted after them, and goes before them.
void Scene::adopt(std::unique_ptr<Actor> actor) {
    const auto place = std::ranges::upper_bound(actors_, actor->id(), {}, &Actor::id);
    actors_.insert(place, std::move(actor));
}

Actor* Scene::find_actor(std::uint64_t id) const {
    const auto found = std::ranges::lower_bound(actors_, id, {}, &Actor::id);
    const bool exists = found != actors_.end() && (*found)->id() == id && !(*found)->is_removed();
    return exists ? found->get() : nullptr;
}

// NOLINTBEGIN(modernize-loop-convert): a call may add actors and components.
template <class Call>
void Scene::call_all(Call call) {
    call(*this);
    std::size_t called = 0;
    const auto call_new_actors = [&] {
        for (; called < actors_.size(); ++called) {
            if (!actors_[called]->is_removed()) call(*actors_[called]);
        }
    };
    call_new_actors();
    for (std::size_t i = 0; i < actors_.size(); ++i) {
        const Actor& actor = *actors_[i];
        for (std::size_t k = 0; k < actor.components_.size() && !actor.is_removed(); ++k)
            call(*actor.components_[k]);
        call_new_actors();
    }
}
// NOLINTEND(modernize-loop-convert)

void Scene::step(const Input& input) {
    call_all([&](Behaviour& each) { each.input(input); });
    call_all([](Behaviour& each) { each.update(); });
    world_.step();
    call_all([](Behaviour& each) { each.late_update(); });
    destroy_removed();
}

void Scene::draw_all(Canvas& canvas) {
    call_all([&](const Behaviour& each) { each.draw(canvas); });
}

void Scene::draw_all(Overlay& overlay) {
    call_all([&](const Behaviour& each) { each.draw_overlay(overlay); });
}

// The removed leave the list and their parents first, so that their destructors can use the scene.
void Scene::destroy_removed() {
    for (const std::unique_ptr<Actor>& actor : actors_) actor->removed_ = actor->is_removed();
    std::vector<std::unique_ptr<Actor>> removed;
    for (std::unique_ptr<Actor>& actor : actors_) {
        if (!actor->removed_) continue;
        actor->parent_ = nullptr;
        removed.push_back(std::move(actor));
    }
    std::erase(actors_, nullptr);
    while (!removed.empty()) removed.pop_back();
}

} // namespace motes::scene
