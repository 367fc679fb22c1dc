#pragma once

#include "gl/picture.hpp"

#include <motes/bake.hpp>
#include <motes/effect_file.hpp>

#include <stdexcept>

namespace motes::test {

template <class T>
T value_of(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().text());
    return *std::move(result);
}

/// A take of a 2D effect with these emitters.
inline bake::Take take_of(const std::string& emitters) {
    const std::string text = R"({"motes": 1, "dimensions": 2, "emitters": [)" + emitters + "]}";
    return {value_of(read_effect(text)), {.seed = 1}};
}

/// An emitter of one square, with these fields in its `start`.
inline std::string square(const std::string& start, const std::string& draw = "") {
    return R"({"emit": {"bursts": [{"count": 1}]}, "draw": {)" + draw +
           R"("texture": "builtin:square"}, "start": {)" + start + "}}";
}

/// Frames of 32 by 32 pixels, in which a world unit is a pixel and the origin is in the middle.
inline bake::Options fixed_view() {
    return {.shot = {.size = {32, 32}, .center = Vec3{}, .height = 32}};
}

/// Coloured, soft and endless.
inline constexpr const char* spray = R"({"emit": {"rate": 60}, "start": {"life": 1, "size": 8,
    "speed": 10, "spread": 180, "color": {"min": "#f42", "max": "#2cf"}},
    "over_life": {"alpha": {"curve": [[0, 0], [0.2, 0.6], [1, 0]]}}})";

struct Frames {
    bake::Baked baked;
    std::vector<Image> images;
};

inline Frames frames_of(const bake::Take& take, const bake::Options& options) {
    Frames frames;
    frames.baked = value_of(bake::draw_frames(take, options, [&](int, Image image) {
        frames.images.push_back(std::move(image));
        return Status{};
    }));
    return frames;
}

/// The mean difference between the parts of two images, in levels.
inline double difference(const Image& a, const Image& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) sum += std::abs(a.pixels[i] - b.pixels.at(i));
    return sum / static_cast<double>(a.pixels.size());
}

} // namespace motes::test
