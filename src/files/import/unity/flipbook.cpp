#include "files/import/assets/textures.hpp"
#include "files/import/convert/values.hpp"
#include "files/import/unity/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace motes::detail::unity {
namespace {

/// The sprites take the place of the material's texture.
std::vector<TextureRect> use_sprites(System& system, const Node& module, Draw& draw, Alpha alpha) {
    std::vector<TextureRect> frames;
    std::optional<Result<Texture>> sheet;
    std::string guid;
    for (const Node& entry : module["sprites"].items(limits::frames)) {
        const Reference reference = entry["sprite"].reference();
        if (reference.is_null()) continue;
        if (!sheet) {
            sheet = load_unity_texture(system.assets, reference, alpha);
            guid = reference.guid;
        }
        const Result<Sprite> sprite = !*sheet ? sheet->error()
                                      : reference.guid != guid
                                          ? Error{"it is not in the texture of the first"}
                                          : find_sprite(system.assets, reference, (*sheet)->image);
        if (!sprite) {
            system.report(entry, Topic::looks, "a sprite is left out: " + sprite.error().text());
            continue;
        }
        if (frames.empty()) {
            draw.texture = (*sheet)->image.texture;
            draw.filter = (*sheet)->filter;
            if (draw.type == DrawType::billboard && render_mode_of(system) != RenderMode::stretched)
                draw.aspect = tidy(sprite->aspect);
        }
        frames.push_back(sprite->rect);
    }
    return frames;
}

/// Whether it runs evenly from the first frame to the last.
bool is_one_pass(const CurveRange& share) {
    return std::ranges::all_of(std::array{0.0, 0.2, 0.5, 0.8, 1.0}, [&](double time) {
        return std::abs(share.low.at(time) - time) + std::abs(share.high.at(time) - time) < 0.01;
    });
}

/// The number of the frame that shows, of so many, where none of the flipbook's own ways of
/// playing gives it.
Value frame_number(System& system, const Node& module, double frames) {
    constexpr double last = 0.9999;
    const std::int64_t mode = module["timeMode"].whole();
    const float cycles = tidy(module["cycles"].number(1));
    Value played;
    if (mode == 1) {
        const Double3 range = system.speed_range(module["speedRange"]);
        const Spline rising{{{0, 0, last, last}, {1, last, last, last}}};
        played = CurveRange{rising, rising}
                     .times(frames * cycles)
                     .between(range.x, range.y)
                     .to_value("speed");
    } else if (mode == 2) {
        played = fmt::format("age * {}", tidy(module["fps"].number(30)));
    } else {
        played = read_curve(module["frameOverTime"])
                     .within(0, last)
                     .times(frames)
                     .to_value(cycles == 1 ? "" : fmt::format("fract(age / life * {})", cycles));
    }
    const Value start = read_curve(module["startFrame"]).times(frames).to_value();
    if (start == Value(0) || played == Value(0)) return start == Value(0) ? played : start;
    const std::string first = system.at_birth(start, "first_frame");
    return first + " + " + system.in_flight(played, "frame");
}

void set_playback(System& system, const Node& module, Flipbook& book, double frames) {
    const std::int64_t mode = module["timeMode"].whole();
    const CurveRange start = read_curve(module["startFrame"]);
    const bool is_even = mode == 0 && is_one_pass(read_curve(module["frameOverTime"]));
    if (mode == 2 || is_even) {
        book.play = is_even ? Playback::life : Playback::rate;
        (is_even ? book.cycles : book.rate) =
            tidy(is_even ? module["cycles"].number(1) : module["fps"].number(30));
        book.start = start.times(frames).to_value();
        return;
    }
    Value frame = frame_number(system, module, frames);
    const bool is_any = frame.form == Value::Form::range && frame.parts[0] == Value(0) &&
                        frame.parts[1].number > frames - 0.1;
    if (is_any) {
        book.play = Playback::random;
    } else {
        hold_frame(book, std::move(frame));
    }
}

/// Sets the grid or the row of it that is used, and how it plays.
void set_grid(System& system, const Node& module, Flipbook& book) {
    const auto tiles = [&](const char* name) {
        return static_cast<std::uint32_t>(
            std::clamp<std::int64_t>(module[name].whole(1), 1, limits::frames));
    };
    book.columns = tiles("tilesX");
    book.rows = tiles("tilesY");
    if (!module["animationType"].flag() || book.rows == 1)
        return set_playback(system, module, book, static_cast<double>(book.columns) * book.rows);
    const std::int64_t row_mode = module["rowMode"].or_else(module["randomRow"]).whole();
    if (row_mode == 1) {
        const std::string frame =
            system.in_flight(frame_number(system, module, book.columns), "frame");
        return hold_frame(book, fmt::format("floor(random(0, {0})) * {1} + mod({2}, {1})",
                                            book.rows, book.columns, frame));
    }
    const auto row = static_cast<float>(
        row_mode == 0 ? std::clamp<std::int64_t>(module["rowIndex"].whole(), 0, book.rows - 1) : 0);
    const std::uint32_t columns = std::exchange(book.columns, 1);
    const float width = 1 / static_cast<float>(columns);
    const float height = 1 / static_cast<float>(std::exchange(book.rows, 1));
    for (std::uint32_t i = 0; i < columns; ++i)
        book.atlas.push_back({static_cast<float>(i) * width, row * height, width, height});
    set_playback(system, module, book, columns);
}

} // namespace

void set_flipbook(System& system, Draw& draw, const Surface& surface) {
    const Node& module = system.module("UVModule");
    // The mask says which of the sets of coordinates play. A texture is read by the first.
    if (!module || module["uvChannelMask"].whole(1) % 2 == 0) return;
    Flipbook book{.blend = surface.blends_frames};
    if (module["mode"].flag()) {
        book.atlas = use_sprites(system, module, draw, surface.alpha);
        if (book.atlas.empty() || book.atlas == std::vector<TextureRect>(1)) return;
        if (book.atlas.size() > 1)
            set_playback(system, module, book, static_cast<double>(book.atlas.size()));
    } else {
        if (module["tilesX"].whole(1) <= 1 && module["tilesY"].whole(1) <= 1) return;
        set_grid(system, module, book);
    }
    draw.flipbook = std::move(book);
    if (std::exchange(draw.tiles, {1, 1}) != Value(1, 1))
        system.report(module, Topic::looks, "the material's tiling is not applied to the frames");
}

} // namespace motes::detail::unity
