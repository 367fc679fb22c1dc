#include "graphics/bake/palette.hpp"

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <cmath>

namespace motes::bake {
namespace {

constexpr int refinements = 4;

/// Colours summed by weight.
struct Cluster {
    glm::dvec3 sum{0};
    double weight = 0;

    [[nodiscard]] glm::dvec3 mean() const { return sum / weight; }

    void add(const Cluster& other) {
        sum += other.sum;
        weight += other.weight;
    }
};

glm::dvec3 widen(const std::uint8_t* color) {
    return {color[0], color[1], color[2]};
}

Rgb narrow(glm::dvec3 color) {
    const auto byte = [](double part) { return static_cast<std::uint8_t>(std::lround(part)); };
    return {byte(color.r), byte(color.g), byte(color.b)};
}

std::size_t nearest(std::span<const Rgb> palette, glm::dvec3 color) {
    const auto distance = [&](const Rgb& entry) {
        const glm::dvec3 offset = widen(entry.data()) - color;
        return glm::dot(offset, offset);
    };
    return std::ranges::min_element(palette, {}, distance) - palette.begin();
}

/// The pixels in cells of four levels a side. A cell weighs less than its count, so that a small,
/// bright spark is not lost beside a wide glow.
std::vector<Cluster> histogram(std::span<const Image> images) {
    std::vector<Cluster> cells(std::size_t{1} << 18U);
    for (const Image& image : images) {
        for (std::size_t i = 0; i < image.pixels.size(); i += 4) {
            const std::uint8_t* pixel = &image.pixels[i];
            const double alpha = pixel[3] / 255.0;
            cells[(pixel[0] / 4 * 64 + pixel[1] / 4) * 64 + pixel[2] / 4].add(
                {widen(pixel) * alpha, alpha});
        }
    }
    std::erase_if(cells, [](const Cluster& cell) { return cell.weight == 0; });
    for (Cluster& cell : cells) {
        const double weight = std::pow(cell.weight, 0.75);
        cell = {cell.mean() * weight, weight};
    }
    return cells;
}

/// Cells that share an entry.
struct Box {
    std::span<Cluster> cells;
    Cluster whole{};
    int axis = 0;     ///< Along which they spread most.
    double error = 0; ///< Along it.

    explicit Box(std::span<Cluster> own) : cells(own) {
        for (const Cluster& cell : cells) whole.add(cell);
        glm::dvec3 spread(0);
        for (const Cluster& cell : cells) {
            const glm::dvec3 offset = cell.mean() - whole.mean();
            spread += cell.weight * offset * offset;
        }
        axis = std::ranges::max({0, 1, 2}, {}, [&](int i) { return spread[i]; });
        error = cells.size() > 1 ? spread[axis] : 0;
    }
};

/// Cuts the box with the greatest error at its mean, until there are enough.
std::vector<Rgb> split(std::span<Cluster> cells, std::size_t most) {
    std::vector<Box> boxes{Box(cells)};
    while (boxes.size() < most) {
        Box& worst = *std::ranges::max_element(boxes, {}, &Box::error);
        const Box old = worst;
        const auto upper = std::ranges::partition(old.cells, [&](const Cluster& cell) {
            return cell.mean()[old.axis] < old.whole.mean()[old.axis];
        });
        if (upper.empty() || upper.size() == old.cells.size()) break;
        worst = Box(old.cells.first(old.cells.size() - upper.size()));
        boxes.emplace_back(old.cells.last(upper.size()));
    }
    std::vector<Rgb> palette(boxes.size());
    std::ranges::transform(boxes, palette.begin(),
                           [](const Box& box) { return narrow(box.whole.mean()); });
    return palette;
}

/// Moves each entry to the mean of the cells that are nearest to it.
void refine(std::vector<Rgb>& palette, std::span<const Cluster> cells) {
    std::vector<Cluster> clusters(palette.size());
    for (const Cluster& cell : cells) clusters[nearest(palette, cell.mean())].add(cell);
    for (std::size_t i = 0; i < palette.size(); ++i) {
        if (clusters[i].weight > 0) palette[i] = narrow(clusters[i].mean());
    }
}

/// Bayer's matrix of 8 by 8, from 1 to 253.
int threshold_at(std::size_t x, std::size_t y) {
    std::size_t rank = 0;
    for (unsigned bit = 0; bit < 3; ++bit)
        rank = 4 * rank + 2 * (((x ^ y) >> bit) & 1U) + ((y >> bit) & 1U);
    return static_cast<int>(4 * rank + 1);
}

} // namespace

std::vector<Rgb> choose_palette(std::span<const Image> images, std::size_t most) {
    std::vector<Cluster> cells = histogram(images);
    if (cells.empty()) return {Rgb{}};
    std::vector<Rgb> palette = split(cells, most - 1);
    for (int i = 0; i < refinements; ++i) refine(palette, cells);
    // The corner is the background, which stays flat only if it has an entry of its own.
    palette.push_back(narrow(widen(images.front().pixels.data())));
    return palette;
}

// The second entry is the nearest to a point as far beyond the colour as the first falls short.
Dither::Mix Dither::mix_for(const std::uint8_t* pixel) {
    const auto [known, is_new] = known_.try_emplace((pixel[0] * 256U + pixel[1]) * 256U + pixel[2]);
    if (!is_new) return known->second;
    const glm::dvec3 color = widen(pixel);
    std::size_t first = nearest(palette_, color);
    std::size_t second = nearest(palette_, color + 3.0 * (color - widen(palette_[first].data())));
    const auto light = [&](std::size_t i) {
        return palette_[i][0] + palette_[i][1] + palette_[i][2];
    };
    if (light(first) > light(second)) std::swap(first, second);
    const glm::dvec3 from = widen(palette_[first].data());
    const glm::dvec3 way = widen(palette_[second].data()) - from;
    const double share = glm::dot(color - from, way) / std::max(glm::dot(way, way), 1.0);
    return known->second = {static_cast<std::uint8_t>(first), static_cast<std::uint8_t>(second),
                            static_cast<std::uint8_t>(255 * std::clamp(share, 0.0, 1.0))};
}

std::vector<std::uint8_t> Dither::apply(const Image& image, bool clear_first) {
    std::vector<std::uint8_t> indices(image.pixels.size() / 4);
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const std::uint8_t* pixel = &image.pixels[4 * i];
        const int threshold = threshold_at(i % image.width, i / image.width);
        // The faintest haze would be only stray dots, and the densest would have holes.
        if ((pixel[3] - 12) * 5 / 4 <= threshold) continue;
        const Mix mix = mix_for(pixel);
        const int entry = mix.share > threshold ? mix.lighter : mix.darker;
        indices[i] = static_cast<std::uint8_t>(entry + (clear_first ? 1 : 0));
    }
    return indices;
}

} // namespace motes::bake
