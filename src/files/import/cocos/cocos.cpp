#include "files/import/cocos/cocos.hpp"

#include "files/import/cocos/draw.hpp"
#include "files/import/designer/emitter.hpp"
#include "files/import/designer/plist.hpp"
#include "files/import/designer/xml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::detail {
namespace {

using designer::Keys;
using designer::Settings;

/// As a duration, no end. As the base of a finishing size or radius, no change.
constexpr double unset = -1;

void read_mode(Keys& keys, Settings& settings) {
    const int mode = keys.whole("emitterType");
    if (mode != 0 && mode != 1) {
        keys.fail("emitterType", fmt::format("'emitterType' is {}; it must be 0 for gravity mode "
                                             "or 1 for radius mode",
                                             mode));
    }
    settings.radius_mode = mode == 1;
    if (keys.has("yCoordFlipped")) settings.flip = keys.whole("yCoordFlipped");
    settings.rotation_is_direction = keys.number("rotationIsDir") != 0;

    // Cocos reads these three as integers from Particle Designer 2, which names its effects.
    const double scale = keys.file().scale;
    if (!keys.text("configName").empty()) {
        settings.start_radius.base = keys.whole("maxRadius") * scale;
        settings.finish_radius.base = keys.whole("minRadius") * scale;
        settings.orbit_speed.base = keys.whole("rotatePerSecond");
    }
    settings.keeps_radius = settings.finish_radius.base == unset * scale;
}

void report_odd_emission(Keys& keys, const Settings& settings) {
    if (settings.life.base < 0 || settings.life.high() == 0) {
        keys.warn("particleLifespan", "'particleLifespan' is not above 0, so nothing is emitted");
    }
    if (settings.duration <= 0 && settings.duration != unset) {
        keys.warn("duration", "'duration' is neither above 0 nor -1 (endless), so the effect emits "
                              "for one frame, as in Cocos");
    }
}

/// Editors write these, and cocos2d-x does not read them.
void report_unused(Keys& keys) {
    if (keys.has("emissionRate")) {
        keys.warn("emissionRate", "'emissionRate' is ignored, as in cocos2d-x: the rate is "
                                  "maxParticles / particleLifespan");
    }
    if (keys.number("blendAdditive") != 0) {
        keys.warn("blendAdditive", "'blendAdditive' is ignored, as in cocos2d-x: blendFuncSource "
                                   "and blendFuncDestination set the blend");
    }
    for (const std::string_view key : {"positionType", "absolutePosition"}) {
        if (keys.number(key) == 0) continue;
        keys.warn(key, fmt::format("'{}' is ignored, as in cocos2d-x: particles stay behind when "
                                   "the emitter moves",
                                   key));
    }
}

/// Cocos emits in whole frames, and in one at least.
void set_emission(const Settings& settings, Emitter& emitter) {
    if (settings.max_particles == 0 || settings.life.base < 0 || settings.life.high() == 0) return;
    emitter.capacity = settings.max_particles;
    emitter.start.life = to_value(settings.life, 0);

    // The pool is filled once in a mean life, and at most once in a frame.
    const double fill_time = std::max(settings.life.base, 1 / frames_per_second);
    const double rate = settings.max_particles / fill_time;
    const double frames = std::max(designer::emitting_frames(settings.duration), 1.0);
    if (settings.duration == unset) {
        emitter.emit.rate = tidy(rate);
    } else if (frames == 1) {
        emitter.emit.bursts = {{.count = std::floor(tidy(rate / frames_per_second))}};
    } else {
        emitter.emit.rate = tidy(rate);
        emitter.duration = tidy(frames / frames_per_second);
    }
}

void set_size(const Settings& settings, double scale, Emitter& emitter) {
    const Value first = to_value(settings.start_size, 0);
    if (settings.finish_size.base == unset * scale) {
        emitter.start.size = first;
        return;
    }
    designer::set_ends(first, to_value(settings.finish_size, 0), emitter.start.size,
                       emitter.over_life.size);
}

/// cocos2d 1.x does not multiply the colour by its alpha, so with the blend 1/771 an alpha of 0
/// adds light. Later versions draw nothing, which no one means.
void show_zero_alpha(Keys& keys, const Settings& settings, Blend& blend) {
    const bool clear = settings.start_color[3].high() <= 0 && settings.finish_color[3].high() <= 0;
    if (!clear) return;
    if (blend == blend::alpha && keys.whole("blendFuncSource") == 1) {
        blend.premultiply = false;
        keys.warn("startColorAlpha",
                  "the alpha is 0 throughout, so with the blend 1/771 the colour "
                  "is added as light, as in cocos2d 1.x; later versions draw "
                  "nothing");
    } else if (blend.premultiply || blend.source == BlendFactor::source_alpha) {
        keys.warn("startColorAlpha", "the alpha is 0 throughout, so nothing shows, as in Cocos");
    }
}

} // namespace

bool is_cocos(std::string_view bytes) {
    return is_binary_plist(bytes) || is_xml(bytes);
}

bool is_cocos_effect(const SourceFile& file) {
    const Result<Plist> plist = read_plist(file);
    if (!plist)
        return is_binary_plist(file.bytes) || file.bytes.find("<plist") != std::string::npos;
    return std::ranges::count(plist->entries, "maxParticles", &PlistEntry::key) != 0;
}

Result<Effect> convert_cocos(SourceFile& file) {
    Result<Plist> plist = read_plist(file);
    if (!plist) return plist.error();
    drop_repeated_keys(*plist, file);

    Keys keys(*plist, file, {"Cocos"});
    if (!keys.has("maxParticles")) {
        keys.fail("maxParticles", "this plist is not a particle effect: it has no 'maxParticles'");
    }
    Settings settings = designer::read_settings(keys);
    read_mode(keys, settings);
    report_odd_emission(keys, settings);
    report_unused(keys);

    Emitter emitter{.draw = cocos::read_draw(keys)};
    show_zero_alpha(keys, settings, emitter.draw.blend);
    if (const Status read = keys.finish(); !read) return read.error();
    set_emission(settings, emitter);
    designer::set_motion(settings, emitter);
    set_size(settings, file.scale, emitter);
    designer::set_clamped_colors(settings, emitter);
    return Effect{.dimensions = 2, .emitters = {std::move(emitter)}};
}

} // namespace motes::detail
