// What a `RandomGame` checks in all that the world gives it, and keeps a digest of.
#include "property/random_game.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>

namespace motes::test {
namespace {

bool has_finite_records(const Batch& batch) {
    for (const VertexAttribute& attribute : batch.attributes) {
        for (std::size_t record = 0; record < batch.count; ++record) {
            const auto [x, y, z, w] = batch.read(attribute, record);
            if (!std::isfinite(double{x} + y + z + w)) return false;
        }
    }
    return true;
}

} // namespace

std::uint64_t RandomGame::mixed(std::uint64_t digest, std::uint64_t word) {
    return Dice(std::rotl(digest, 17) ^ word).bits();
}

std::uint64_t RandomGame::digest_of(const void* data, std::size_t bytes) {
    return std::hash<std::string_view>()({static_cast<const char*>(data), bytes});
}

void RandomGame::note(std::uint64_t word) {
    outcome_ = mixed(outcome_, word);
}

void RandomGame::note_finite(std::string_view what, std::initializer_list<double> numbers) {
    for (const double number : numbers) {
        if (!std::isfinite(number)) ADD_FAILURE() << number << " in " << what;
    }
    note(digest_of(numbers.begin(), numbers.size() * sizeof(double)));
}

void RandomGame::note_finite(std::string_view what, std::initializer_list<Vec3> vectors) {
    for (const Vec3& vector : vectors) note_finite(what, {vector.x, vector.y, vector.z});
}

void RandomGame::note(const std::vector<Particle>& particles) {
    for (const Particle& it : particles) {
        const auto& [p, v, c] = std::tie(it.position, it.velocity, it.color);
        note_finite("a particle", {it.age, it.life, it.size, it.rotation, p.x, p.y, p.z, v.x, v.y,
                                   v.z, c.r, c.g, c.b, c.a});
        note(it.id ^ it.user_data);
    }
}

void RandomGame::note(const Batch& batch) {
    EXPECT_TRUE(has_finite_records(batch))
        << "in the layout " << static_cast<int>(batch.layout) << ", with " << batch.texture->source;
    constexpr std::array layouts{"billboards", "sprites", "meshes", "ribbons", "ribbons"};
    coverage_.insert(layouts.at(static_cast<std::size_t>(batch.layout)));
    note(batch.texture->id);
    note(digest_of(batch.data, batch.count * batch.stride));
}

void RandomGame::note_events() {
    if (!world_->hits().empty()) coverage_.insert("hits");
    if (!world_->ended().empty()) coverage_.insert("endings");
    if (world_->counts().dropped != 0) coverage_.insert("dropped");
    if (world_->counts().non_finite != 0) coverage_.insert("not finite");
    for (const auto events : {world_->births(), world_->hits(), world_->deaths()}) {
        for (const ParticleEvent& it : events) {
            const auto& [p, n, v] = std::tie(it.point, it.normal, it.velocity);
            note_finite("an event", {it.time, p.x, p.y, p.z, n.x, n.y, n.z, v.x, v.y, v.z});
            note_finite("an event's look",
                        {it.size, it.color.r, it.color.g, it.color.b, it.color.a});
            note(it.instance.id + (it.particle_id << 8U) + it.emitter + it.body_id + it.user_data);
        }
    }
    for (const Ended& ended : world_->ended()) {
        EXPECT_FALSE(world_->is_playing(ended.instance));
        note(ended.instance.id + ended.user_data + ended.killed);
    }
}

std::uint64_t RandomGame::checked_state() {
    const auto adds_up = [](const Counts& it) {
        return it.spawned == it.live + it.died && it.died <= it.spawned && it.non_finite <= it.died;
    };
    const Counts all = world_->counts();
    std::uint64_t live = 0;
    for (const Instance each : instances_) {
        const Counts counts = world_->counts(each);
        if (!adds_up(counts)) ADD_FAILURE() << "an instance's counts do not add up";
        live += counts.live;
    }
    EXPECT_TRUE(adds_up(all));
    EXPECT_EQ(all.live, live);
    EXPECT_LE(all.live, world_->settings().max_particles);
    return mixed(world_->hash(), digest_of(&all, sizeof(all)));
}

} // namespace motes::test
