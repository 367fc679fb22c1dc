#pragma once

#include "support/effects.hpp"

#include <motes/motes.h>

#include <memory>

// The C API's objects, destroyed at the end of a test.
namespace motes::test {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// A struct that can grow, with its defaults.
template <class T>
T sized() {
    T growing{};
    growing.struct_size = sizeof growing;
    return growing;
}

inline Owned<motes_world> c_world(const motes_world_settings* settings = nullptr) {
    motes_world* world = nullptr;
    EXPECT_EQ(motes_world_create(settings, &world, nullptr), MOTES_OK);
    return {world, motes_world_destroy};
}

inline Owned<motes_buffer> c_buffer() {
    motes_buffer* buffer = nullptr;
    EXPECT_EQ(motes_buffer_create(&buffer), MOTES_OK);
    return {buffer, motes_buffer_destroy};
}

inline Owned<motes_effect> c_effect_from(std::string_view text) {
    motes_effect* effect = nullptr;
    motes_error error;
    if (motes_effect_read(text.data(), text.size(), nullptr, nullptr, &effect, &error) != MOTES_OK)
        throw std::runtime_error(error.text);
    return {effect, motes_effect_destroy};
}

inline Owned<motes_effect> c_effect(std::string_view emitter, std::string_view effect = {}) {
    return c_effect_from(effect_text(emitter, effect));
}

/// With the seed 1.
inline motes_instance c_play(motes_world* world, const Owned<motes_effect>& effect) {
    auto options = sized<motes_play_options>();
    options.has_seed = true;
    options.seed = 1;
    motes_instance instance = 0;
    EXPECT_EQ(motes_world_play(world, effect.get(), &options, &instance, nullptr), MOTES_OK);
    return instance;
}

} // namespace motes::test
