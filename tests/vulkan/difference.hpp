#pragma once

#include <motes/texture.hpp>

#include <cstdlib>

namespace motes::test {

/// Over all parts of all pixels, in levels of 255.
inline double mean_difference(const Image& a, const Image& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) sum += std::abs(a.pixels[i] - b.pixels.at(i));
    return sum / static_cast<double>(a.pixels.size());
}

} // namespace motes::test
