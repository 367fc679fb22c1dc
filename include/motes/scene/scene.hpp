#pragma once

#include <motes/gl.hpp>
#include <motes/gl_post.hpp>
#include <motes/scene/actor.hpp>
#include <motes/scene/view.hpp>
#include <motes/world.hpp>

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace motes::scene {

/// One screen of a game, such as its title or a level: actors, a world of particles and a camera.
/// Derive from it, and give it to a `Stage`. Its actors outlive the members of the derived class,
/// so their destructors must not use those.
class Scene : public Behaviour {
public:
    /// The seed is that of the scene's world.
    explicit Scene(std::uint64_t seed = 0);
    ~Scene() override;

    View view;
    Color background{0, 0, 0};
    SceneLight light;
    PostOptions passes; ///< Post-processing, which leaves the overlay alone.

    /// The scene's world of particles. The scene steps it.
    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] const World& world() const { return world_; }

    /// The scene's age, in whole steps.
    [[nodiscard]] std::uint64_t steps() const { return world_.step_count(); }

    /// The scene's age, in seconds.
    [[nodiscard]] float seconds() const { return static_cast<float>(steps()) / steps_a_second; }

    /// Makes an actor from this scene and the arguments. An actor that is made during a step takes
    /// part in the rest of it.
    template <class Kind = Actor, class... Arguments>
    Kind& spawn(Arguments&&... arguments) {
        auto actor = std::make_unique<Kind>(*this, std::forward<Arguments>(arguments)...);
        Kind& made = *actor;
        adopt(std::move(actor));
        return made;
    }

    /// The actor with this id. Null if it has been removed, or is of another kind.
    template <class Kind = Actor>
    [[nodiscard]] Kind* find(std::uint64_t id) const {
        return dynamic_cast<Kind*>(find_actor(id));
    }

    /// The actors of one kind that have not been removed, in the order of their making.
    template <class Kind = Actor>
    [[nodiscard]] std::vector<Kind*> all() const {
        std::vector<Kind*> found;
        for (const std::unique_ptr<Actor>& actor : actors_) {
            auto* match = dynamic_cast<Kind*>(actor.get());
            if (match != nullptr && !actor->is_removed()) found.push_back(match);
        }
        return found;
    }

    /// Makes the scene that takes this one's place at the end of the step. The last call wins.
    template <class Next, class... Arguments>
    void replace_with(Arguments&&... arguments) {
        next_ = std::make_unique<Next>(std::forward<Arguments>(arguments)...);
    }

    /// If the status is a failure, stops the stage and becomes `Stage::status`.
    void check(const Status& status) {
        if (!status && status_) status_ = status;
    }

    /// Gives the result's value. An error stops the stage, becomes `Stage::status`, and gives a
    /// default value.
    template <class Value>
    Value check(const Result<Value>& result) {
        if (!result) check(result.error());
        return result ? *result : Value{};
    }

private:
    friend class Actor;
    friend class Stage;

    void adopt(std::unique_ptr<Actor> actor);
    [[nodiscard]] Actor* find_actor(std::uint64_t id) const;
    template <class Call>
    void call_all(Call call);
    void step(const Input& input);
    void draw_all(Canvas& canvas);
    void draw_all(Overlay& overlay);
    void destroy_removed();

    World world_;
    std::vector<std::unique_ptr<Actor>> actors_; ///< In order of id.
    std::uint64_t last_id_ = 0;
    std::unique_ptr<Scene> next_;
    Status status_;
};

} // namespace motes::scene
