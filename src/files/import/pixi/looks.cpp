#include "files/import/assets/textures.hpp"
#include "files/import/convert/gradient.hpp"
#include "files/import/convert/values.hpp"
#include "files/import/pixi/parts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail::pixi {
namespace {

void set_color(const Config& config, EmitterBuilder& builder) {
    Emitter& emitter = builder.emitter;
    emitter.over_life.alpha = builder.over_life(config.alpha.times({1}), {0, 1});
    std::vector<std::pair<float, Value>> keys;
    keys.reserve(config.color.keys.size());
    for (const ValueList::Key& key : config.color.keys)
        keys.emplace_back(tidy(key.time), color_of(key.value));
    builder.set_color(std::move(keys), config.color.stepped ? Ease::step : Ease::linear);
}

/// The frame that an animation shows. `cells` has the sheet's number for each of its runs.
Value frame_of(const Animation& animation, const std::vector<std::size_t>& cells) {
    double frames = 0;
    for (const Animation::Run& run : animation.runs) frames += run.frames;
    const double frames_a_unit = animation.rate < 0 ? frames : animation.rate;
    std::vector<std::pair<float, Value>> keys;
    keys.reserve(cells.size());
    double passed = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        keys.emplace_back(tidy(passed / frames_a_unit), cells[i]);
        passed += animation.runs[i].frames;
    }
    if (animation.rate < 0) return Value::curve(std::move(keys), Ease::step);
    return Value::curve(std::move(keys), Ease::step,
                        animation.loop ? fmt::format("mod(age, {})", tidy(frames / animation.rate))
                                       : "age");
}

class ImageBuilder {
public:
    ImageBuilder(const Config& config, EmitterBuilder& builder, const Json& root)
        : config_(config), builder_(builder), draw_(builder.emitter.draw), root_(root),
          textures_(root.file()) {}

    /// Sets the texture, and returns the width in pixels of each image that a particle may have.
    std::vector<double> build() { return config_.animations.empty() ? choose_one() : animate(); }

private:
    FoundTexture find(const Json& name) {
        return textures_.find(name.text(), [&](std::string cause) { name.warn(std::move(cause)); });
    }

    std::optional<Sheet> pack(const std::vector<FoundTexture>& images, const Json& where) {
        Result<Sheet> sheet = textures_.pack(images);
        if (sheet) return *std::move(sheet);
        where.fail(sheet.error().message);
        return std::nullopt;
    }

    std::vector<double> show_only(const FoundTexture& image) {
        draw_.texture = image.texture;
        draw_.aspect = tidy(image.aspect());
        return {1.0 * image.width};
    }

    std::vector<double> choose_one() {
        std::vector<FoundTexture> images(config_.textures.size());
        std::ranges::transform(config_.textures, images.begin(),
                               [&](const Json& name) { return find(name); });
        if (images.empty()) images = root_.file().stand_ins;
        if (images.empty()) {
            root_.warn("the config names no texture; the default texture stands in, 64 pixels "
                       "wide, and 'motes import --texture' gives another");
            images.resize(1);
        }
        if (are_one_image(images)) return show_only(images[0]);

        const auto sheet = pack(images, config_.textures.empty() ? root_ : config_.textures[0]);
        if (sheet) show_one_each(*sheet, images, config_.textures_in_turn, builder_);
        std::vector<double> widths(images.size());
        std::ranges::transform(images, widths.begin(), &FoundTexture::width);
        return widths;
    }

    std::vector<double> animate() {
        const Animation& first = config_.animations[0];
        std::vector<FoundTexture> images;
        std::vector<Value> frames;
        frames.reserve(config_.animations.size());
        for (const Animation& animation : config_.animations) {
            std::vector<std::size_t> cells;
            cells.reserve(animation.runs.size());
            for (const Animation::Run& run : animation.runs) {
                const FoundTexture image = find(run.name);
                cells.push_back(std::ranges::find(images, image.texture, &FoundTexture::texture) -
                                images.begin());
                if (cells.back() == images.size()) images.push_back(image);
            }
            frames.push_back(frame_of(animation, cells));
        }
        if (images.size() == 1) return show_only(images[0]);
        const auto sheet = pack(images, first.runs[0].name);
        if (!sheet) return {0};

        Flipbook flipbook = sheet->grid;
        const bool shows_each_once = frames.size() == 1 && first.runs.size() == images.size() &&
                                     std::ranges::all_of(first.runs, [](const Animation::Run& run) {
                                         return run.frames == 1;
                                     });
        if (!shows_each_once) {
            hold_frame(flipbook, frames.size() == 1 ? frames[0] : Value::choose(frames));
        } else if (first.rate > 0) {
            flipbook.play = Playback::rate;
            flipbook.rate = tidy(first.rate);
            flipbook.loop = first.loop;
        }
        show_sheet(*sheet, draw_);
        draw_.flipbook = flipbook;
        return {1.0 * sheet->cell_width};
    }

    const Config& config_;
    EmitterBuilder& builder_;
    Draw& draw_;
    const Json& root_;
    Textures textures_;
};

} // namespace

void set_looks(const Config& config, EmitterBuilder& builder, const Json& root) {
    Emitter& emitter = builder.emitter;
    emitter.draw.blend = config.blend;
    if (config.add_at_back) emitter.draw.order = Order::newest_first;
    set_color(config, builder);

    const Clamp positive{.min = 0};
    const Track scale = config.scale.times({1});
    const double steady_scale = scale.is_steady() ? scale.first().constant : 1;
    if (!scale.is_steady()) emitter.over_life.size = builder.over_life(scale, positive);
    const Sum factor =
        Sum::drawn("scale", config.scale_factor) * (steady_scale * config.units_per_pixel);
    const std::vector<double> widths = ImageBuilder(config, builder, root).build();
    std::vector<Value> sizes(widths.size());
    std::ranges::transform(widths, sizes.begin(),
                           [&](double width) { return builder.value(factor * width, positive); });
    emitter.start.size = by_frame(sizes);
}

} // namespace motes::detail::pixi
