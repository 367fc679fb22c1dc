#include "files/import/gdx/settings.hpp"

#include "core/effect/suggest.hpp"
#include "core/effect/utf8.hpp"
#include "files/import/text.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

namespace motes::detail::gdx {
namespace {

enum class Presence : std::uint8_t { always, if_active };

/// Takes sections and keys out of an emitter's text, so that what is left is unknown. A read that
/// fails gives 0, and the first error is the result.
class Reader {
public:
    Reader(EmitterText text, SourceFile& file) : text_(std::move(text)), file_(file) {}

    Result<Settings> read() {
        Settings settings{.images = text_.images, .images_place = text_.images_place};
        read_emission(settings);
        read_spawn(settings);
        read_particle(settings);
        read_options(settings);
        close_section();
        for (const auto& [name, section] : text_.sections) {
            file_.warn(section.title.place, fmt::format("the section {} is unknown, and is ignored",
                                                        quote(section.title.text)));
        }
        if (!status_) return status_.error();
        return settings;
    }

private:
    void read_emission(Settings& settings) {
        if (open("Delay", Presence::if_active)) settings.delay = range("low");
        open("Duration");
        settings.duration_place = section_.title.place;
        settings.duration = range("low");
        open("Count");
        settings.count_place = section_.title.place;
        settings.min_count = static_cast<std::uint32_t>(std::max(number("min"), 0.0));
        settings.max_count = static_cast<std::uint32_t>(std::max(number("max"), 0.0));
        settings.emission = scaled("Emission");
        settings.life = scaled("Life");
        settings.life_offset = scaled("Life Offset", Presence::if_active);
    }

    void read_spawn(Settings& settings) {
        settings.x_offset = length("X Offset", Presence::if_active).low;
        settings.y_offset = length("Y Offset", Presence::if_active).low;
        open("Spawn Shape");
        settings.shape = word<SpawnShape>("shape", {"point", "line", "square", "ellipse"});
        if (settings.shape == SpawnShape::ellipse) {
            settings.edges = flag("edges");
            settings.side = word<Side>("side", {"both", "top", "bottom"});
        }
        settings.spawn_width = length("Spawn Width");
        settings.spawn_height = length("Spawn Height");
    }

    void read_particle(Settings& settings) {
        settings.x_scale = length(text_.sections.contains("scale") ? "Scale" : "X Scale");
        if (text_.sections.contains("y scale")) {
            settings.y_scale = length("Y Scale", Presence::if_active);
        }
        settings.velocity = length("Velocity", Presence::if_active);
        settings.angle = scaled("Angle", Presence::if_active);
        settings.rotation = scaled("Rotation", Presence::if_active);
        settings.wind = length("Wind", Presence::if_active);
        settings.gravity = length("Gravity", Presence::if_active);
        settings.tint = tint();
        settings.transparency = scaled("Transparency");
        settings.transparency.relative = false;
    }

    void read_options(Settings& settings) {
        open("Options");
        settings.options_place = section_.title.place;
        settings.attached = flag("attached");
        settings.continuous = flag("continuous");
        settings.aligned = flag("aligned");
        settings.additive = flag("additive");
        if (const SourcePlace place = place_of("behind"); flag("behind")) {
            file_.warn(place, "'behind' is ignored: it is a hint for the game, and emitters are "
                              "drawn in the file's order, as in libGDX");
        }
        settings.premultiplied = has("premultipliedAlpha") && flag("premultipliedAlpha");
        if (has("spriteMode")) {
            settings.sprite_mode = word<SpriteMode>("spriteMode", {"single", "random", "animated"});
        }
    }

    Scaled scaled(std::string_view title, Presence presence = Presence::always) {
        Scaled value{.title = title, .active = open(title, presence)};
        value.place = section_.title.place;
        if (!value.active) return value;
        value.low = range("low");
        value.high = range("high");
        value.relative = flag("relative");
        value.independent = has("independent") && flag("independent");
        const std::vector<double> scaling = list("scaling", limits::keys);
        const std::vector<double> times = timeline("scaling", scaling.size(), 1);
        value.curve.keys.resize(std::max<std::size_t>(times.size(), 1));
        for (std::size_t i = 0; i < times.size(); ++i)
            value.curve.keys[i] = {times[i], {scaling[i]}};
        return value;
    }

    Scaled length(std::string_view title, Presence presence = Presence::always) {
        Scaled value = scaled(title, presence);
        value.low = value.low.times(file_.scale);
        value.high = value.high.times(file_.scale);
        return value;
    }

    std::vector<TintKey> tint() {
        open("Tint");
        const std::vector<double> colors = list("colors", 3 * limits::keys);
        const std::vector<double> times = timeline("colors", colors.size(), 3);
        std::vector<TintKey> keys(times.size());
        for (std::size_t i = 0; i < keys.size(); ++i) {
            keys[i] = {times[i], {colors[3 * i], colors[3 * i + 1], colors[3 * i + 2]}};
        }
        return keys;
    }

    /// The times of a list that has `each` numbers for a key. None if they do not match.
    std::vector<double> timeline(std::string_view name, std::size_t numbers, std::size_t each) {
        const SourcePlace place = place_of("timelineCount");
        std::vector<double> times = list("timeline", limits::keys);
        if (times.size() * each != numbers) {
            fail(place, fmt::format("a 'timelineCount' of {} needs a '{}Count' of {}, not {}",
                                    times.size(), name, times.size() * each, numbers));
            return {};
        }
        const std::vector<double> written = times;
        if (!times.empty()) times[0] = 0;
        for (std::size_t i = 1; i < times.size(); ++i) times[i] = std::max(times[i], times[i - 1]);
        if (times != written && times.size() > 1) {
            file_.warn(place,
                       "the timeline does not rise from 0; its keys are moved so that it does");
        }
        return times;
    }

    std::vector<double> list(std::string_view name, std::size_t most) {
        const std::string count_key = fmt::format("{}Count", name);
        const SourcePlace place = place_of(count_key);
        const double count = number(count_key);
        if (count < 1 || count > static_cast<double>(most) || count != std::floor(count)) {
            fail(place,
                 fmt::format("'{}' is {}; it must be a whole number from 1 to the limit of {}",
                             count_key, count, most));
            return {};
        }
        std::vector<double> numbers(static_cast<std::size_t>(count));
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            numbers[i] = number(fmt::format("{}{}", name, i));
        }
        return numbers;
    }

    MinMax range(const std::string& name) { return {number(name + "Min"), number(name + "Max")}; }

    double number(std::string_view key) {
        const Line value = take(key);
        const std::optional<double> parsed = parse_number(value.text);
        if (!parsed) fail(value.place, not_a_number(key, value.text));
        return parsed.value_or(0);
    }

    bool flag(std::string_view key) {
        const Line value = take(key);
        const std::string text = lower_case(value.text);
        if (text != "true" && text != "false") {
            file_.warn(value.place, fmt::format("'{}' is {}; it is read as false, as in libGDX",
                                                key, quote(value.text)));
        }
        return text == "true";
    }

    template <class Enum>
    Enum word(std::string_view key, std::initializer_list<std::string_view> words) {
        const Line value = take(key);
        const auto found = std::ranges::find(words, lower_case(value.text));
        if (found != words.end()) return static_cast<Enum>(found - words.begin());
        fail(value.place, unknown_name(key, value.text, words));
        return {};
    }

    /// Makes it the section from which keys are read. True if it is active.
    bool open(std::string_view title, Presence presence = Presence::always) {
        close_section();
        auto found = text_.sections.extract(lower_case(title));
        section_ = found ? std::move(found.mapped()) : Section{};
        if (!found) {
            fail(text_.place,
                 fmt::format("the emitter {} has no section '- {} -'", quote(text_.name), title));
        }
        if (presence == Presence::always || flag("active")) return true;
        section_.entries.clear();
        return false;
    }

    void close_section() {
        for (const auto& [name, entry] : section_.entries) {
            file_.warn(entry.key.place,
                       fmt::format("the key {} has no meaning here, and is ignored",
                                   quote(entry.key.text)));
        }
    }

    [[nodiscard]] bool has(std::string_view key) const {
        return section_.entries.contains(lower_case(key));
    }

    [[nodiscard]] SourcePlace place_of(std::string_view key) const {
        return has(key) ? section_.entries.at(lower_case(key)).value.place : section_.title.place;
    }

    Line take(std::string_view key) {
        if (const auto found = section_.entries.extract(lower_case(key)))
            return found.mapped().value;
        fail(section_.title.place,
             fmt::format("the section {} has no '{}'", quote(section_.title.text), key));
        return {};
    }

    void fail(SourcePlace place, std::string message) {
        if (status_) status_ = file_.error(place, std::move(message));
    }

    EmitterText text_;
    SourceFile& file_;
    Section section_;
    Status status_;
};

} // namespace

Track Scaled::track(const std::string& name) const {
    const Sum from = Sum::drawn(name + "_low", low);
    const Sum span = Sum::drawn(name + "_high", high) - (relative ? Sum{} : from);
    Track values = curve;
    for (Track::Key& key : values.keys) key.value = from + span * key.value.constant;
    return values;
}

Result<Settings> read_settings(const EmitterText& text, SourceFile& file) {
    return Reader(text, file).read();
}

} // namespace motes::detail::gdx
