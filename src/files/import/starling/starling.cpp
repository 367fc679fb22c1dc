#include "files/import/starling/starling.hpp"

#include "core/effect/suggest.hpp"
#include "core/effect/utf8.hpp"
#include "files/import/designer/blend.hpp"
#include "files/import/designer/emitter.hpp"
#include "files/import/designer/xml.hpp"
#include "files/import/starling/pex.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace motes::detail {
namespace {

using designer::Keys;
using designer::Settings;

constexpr std::uint32_t largest_pool = 16383;
constexpr double shortest_lifespan = 0.01;
constexpr double smallest_size = 0.1;

/// Starling's +y is down.
void turn_y_up(Settings& settings) {
    settings.angle = settings.angle.times(-1);
    settings.gravity[1] = -settings.gravity[1];
    settings.tangential_acceleration = settings.tangential_acceleration.times(-1);
    settings.orbit_speed = settings.orbit_speed.times(-1);
}

void read_mode(Keys& keys, Settings& settings) {
    const int mode = keys.whole("emitterType");
    settings.radius_mode = mode == 1;
    if (mode != 0 && mode != 1) {
        keys.warn("emitterType",
                  fmt::format("'emitterType' is {}; it is read as 0, as in Starling", mode));
    }
    const bool made_for_y_up = keys.whole("yCoordFlipped") == 1;
    if (made_for_y_up && keys.file().flip_y) return;
    turn_y_up(settings);
    if (made_for_y_up) {
        keys.warn("yCoordFlipped", "'yCoordFlipped' is ignored, as in Starling, so the effect is "
                                   "upside down from its editor; 'motes import --flip-y' turns it");
    }
}

void set_life(Keys& keys, const Settings& settings, Emitter& emitter) {
    constexpr double frame = 1 / frames_per_second;
    emitter.start.life = to_value(settings.life, 0);
    if (settings.life.high() > frame) return;
    emitter.start.life = tidy(frame);
    keys.warn("particleLifespan", "a life of less than a frame is lengthened to one, since "
                                  "Starling draws every particle at least once");
}

void set_emission(Keys& keys, const Settings& settings, Emitter& emitter) {
    if (settings.max_particles == 0) return;
    if (settings.max_particles == 1) {
        return keys.warn("maxParticles",
                         "'maxParticles' is 1, so nothing is emitted, as in Starling");
    }
    const bool endless = !keys.has("duration") || settings.duration < 0;
    if (!endless && settings.duration == 0) {
        return keys.warn("duration", "'duration' is 0, so nothing is emitted; -1 is endless");
    }
    if (settings.max_particles > largest_pool) {
        keys.warn("maxParticles",
                  fmt::format("'maxParticles' is cut to {}, as in Starling", largest_pool));
    }
    const std::uint32_t pool = std::min(settings.max_particles, largest_pool);
    emitter.capacity = pool;
    // The pool is filled at most once in a frame, and the first birth is at time 0.
    emitter.emit.rate = tidy(std::min((pool - 1) / settings.life.base, pool * frames_per_second));
    emitter.emit.bursts = {Burst{}};
    if (endless) return;
    const double frames = std::max(designer::emitting_frames(settings.duration), 1.0);
    emitter.duration = tidy(frames / frames_per_second);
}

/// Starling clamps a colour only once it is mixed, which shows if an end can be out of range.
void set_color(const Settings& settings, Emitter& emitter) {
    const auto in_range = [](Varied each) {
        return tidy(each.low()) >= 0 && tidy(each.high()) <= 1;
    };
    if (std::ranges::all_of(settings.start_color, in_range) &&
        std::ranges::all_of(settings.finish_color, in_range)) {
        return designer::set_clamped_colors(settings, emitter);
    }
    constexpr double any = std::numeric_limits<double>::infinity();
    std::vector<NamedValue>& attributes = emitter.start.attributes;
    attributes.push_back({"start_color", designer::to_color(settings.start_color, -any, any)});
    attributes.push_back({"end_color", designer::to_color(settings.finish_color, -any, any)});
    emitter.over_life.color =
        fmt::format("clamp(mix(start_color, end_color, {}), 0, 1)", designer::life_share(settings));
}

/// Starling leaves the image to the game. Sparrow takes the embedded one, or else the named file.
FoundTexture read_texture(Keys& keys) {
    const std::string_view name = keys.text("texture.name");
    const std::string data = keys.bytes("texture.data");
    std::string cause = "the file has no texture";
    if (!data.empty()) {
        const Result<FoundTexture> embedded = embed_image(data, keys.file().pixels);
        // A game that plays the file with Starling reads the named image.
        if (const auto match = keys.file().image_search.find(name))
            keys.file().inputs.insert(match->file);
        if (embedded) return *embedded;
        cause = "cannot use the embedded image: " + embedded.error().message;
    }
    if (!name.empty()) {
        const Result<FoundTexture> file = find_texture(name, keys.file(), [&](std::string note) {
            keys.warn("texture.name", std::move(note));
        });
        if (file && !data.empty()) {
            keys.warn("texture.data", fmt::format("{}; {} stands in", cause, quote(file->texture)));
        }
        if (file) return *file;
        if (data.empty()) {
            cause = fmt::format("cannot use the texture {}: {}", quote(name), file.error().message);
        }
    }
    keys.warn(data.empty() ? "texture.name" : "texture.data", keys.file().stand_in_for(cause));
    return keys.file().stand_in();
}

Draw read_draw(Keys& keys) {
    const FoundTexture found = read_texture(keys);
    Blend blend = designer::read_factors(keys);
    blend.premultiply = true;
    return {.texture = found.texture, .blend = blend, .aspect = tidy(found.aspect())};
}

} // namespace

bool is_starling(std::string_view bytes) {
    constexpr std::size_t longest_prologue = 1U << 16U;
    if (!is_xml(bytes)) return false;
    std::string head = lower_case(bytes.substr(0, longest_prologue));
    std::erase(head, '\0'); // UTF-16 then reads as ASCII.
    return head.find("<particleemitterconfig") < head.find("<plist");
}

Result<Effect> convert_starling(SourceFile& file) {
    const Result<Plist> pex = starling::read_pex(file);
    if (!pex) return pex.error();

    Keys keys(*pex, file, {.runtime = "Starling", .loose_keys = true});
    Settings settings = designer::read_settings(keys);
    settings.life.base = std::max(settings.life.base, shortest_lifespan);
    read_mode(keys, settings);

    Emitter emitter{.draw = read_draw(keys)};
    // In radius mode, Starling's particles circle the place where the emitter is now.
    if (settings.radius_mode) emitter.space = Space::local;
    set_emission(keys, settings, emitter);
    set_life(keys, settings, emitter);
    if (const Status read = keys.finish(); !read) return read.error();

    designer::set_motion(settings, emitter);
    const double least = smallest_size * file.scale;
    designer::set_ends(to_value(settings.start_size, least), to_value(settings.finish_size, least),
                       emitter.start.size, emitter.over_life.size);
    set_color(settings, emitter);
    return Effect{.dimensions = 2, .emitters = {std::move(emitter)}};
}

} // namespace motes::detail
