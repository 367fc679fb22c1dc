#include "files/import/gdx/parts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail::gdx {
namespace {

/// libGDX adds the heading to the rotation only in some of its branches.
bool is_aligned(const Settings& settings) {
    if (!settings.aligned) return false;
    const bool steers = settings.angle.has_several_keys();
    const bool turns = settings.rotation.has_several_keys();
    if (settings.velocity.active) return !steers || turns;
    return settings.rotation.active && !steers && !turns;
}

/// Steady, or one straight line over the whole life.
bool is_straight(const Track& track) {
    const Track simple = track.simplified();
    return track.is_steady() || (simple.keys.size() == 2 && simple.keys[1].time == 1);
}

class MotionBuilder {
public:
    MotionBuilder(const Settings& settings, EmitterBuilder& builder)
        : settings_(settings), builder_(builder), start_(builder.emitter.start),
          speed_(settings.velocity.track("speed")), angle_(settings.angle.track("angle")),
          outward_(builder.emitter.shape.type == "ellipse" && settings.edges &&
                   settings.velocity.active && !settings.angle.has_several_keys()) {
        if (!settings.velocity.active) return;
        wind_ = settings.wind.track("wind");
        gravity_ = settings.gravity.track("gravity");
    }

    void build() {
        const bool has_head_start = !builder_.life_share.empty() && moves();
        const bool plain = speed_.is_steady() && angle_.is_steady() && has_plain_drift();
        if (outward_) {
            angle_ = Track::steady(Sum::drawn("heading", {-180, 180}));
            if (!plain || has_head_start || is_aligned(settings_)) {
                builder_.define("heading", "degrees(atan(outward.y, outward.x))");
            }
        }
        start_.position = flat_vector(builder_.value(Sum::drawn("x", settings_.x_offset)),
                                      builder_.value(Sum::drawn("y", settings_.y_offset)));
        if (has_head_start) add_head_start();

        Track rotation = settings_.rotation.track("rotation");
        if (is_aligned(settings_)) {
            builder_.keep(angle_);
            rotation = rotation + angle_;
        }
        builder_.set_rotation(rotation);
        if (plain) {
            launch();
        } else if (moves()) {
            builder_.steer(speed_, angle_, drifts() ? drift(builder_.life_share) : Value{});
        }
    }

private:
    [[nodiscard]] bool drifts() const { return !wind_.is_zero() || !gravity_.is_zero(); }
    [[nodiscard]] bool moves() const { return drifts() || !speed_.is_zero(); }

    /// The life of every particle, or 0 if they differ.
    [[nodiscard]] double fixed_life() const {
        const bool is_shared = !builder_.emitter.update.empty();
        return is_shared || start_.life.form != Value::Form::number ? 0 : start_.life.number;
    }

    /// Wind and Gravity are velocities. A steady change of one is a force.
    [[nodiscard]] bool has_plain_drift() const {
        if (wind_.is_steady() && gravity_.is_steady()) return true;
        return is_straight(wind_) && is_straight(gravity_) && fixed_life() > 0;
    }

    Value drift(const std::string& over) {
        return {builder_.curve(wind_, {}, over), builder_.curve(gravity_, {}, over)};
    }

    void launch() {
        if (!outward_) {
            builder_.launch(speed_.first(), angle_.first());
        } else if (!speed_.is_zero()) {
            start_.direction = "outward";
            start_.speed = builder_.value(speed_.first());
        }
        const auto force = [&](const Track& track) {
            if (track.is_steady()) return Value(0);
            builder_.keep(track.first());
            return builder_.value((track.at(1) - track.first()) * (1 / fixed_life()));
        };
        const Value acceleration{force(wind_), force(gravity_)};
        start_.velocity =
            flat_vector(builder_.value(wind_.first()), builder_.value(gravity_.first()));
        if (acceleration == Value{0, 0}) return;
        builder_.emitter.update.push_back({"gravity", {{"acceleration", acceleration}}});
    }

    /// libGDX covers the Life Offset in one step, at the velocity with which that step ends.
    void add_head_start() {
        const std::string then = "head_start / full_life";
        for (const Track* track : {&speed_, &angle_, &wind_, &gravity_}) builder_.keep(*track);
        builder_.define("first_speed", builder_.curve(speed_, {}, then));
        builder_.define("first_angle", builder_.curve(angle_, {}, then));
        std::string velocity =
            "first_speed * vec2(cos(radians(first_angle)), sin(radians(first_angle)))";
        if (drifts()) {
            builder_.define("first_drift", drift(then));
            velocity = fmt::format("({} + first_drift)", velocity);
        }
        std::string position = "head_start * " + velocity;
        if (start_.position != Start{}.position) {
            builder_.define("offset", start_.position);
            position += " + offset";
        }
        start_.position = position;
    }

    const Settings& settings_;
    EmitterBuilder& builder_;
    Start& start_;
    Track speed_;
    Track angle_;
    Track wind_;
    Track gravity_;
    bool outward_; ///< The place on the edge of an ellipse replaces the Angle.
};

} // namespace

void set_motion(const Settings& settings, EmitterBuilder& builder, SourceFile& file) {
    if (settings.attached) builder.emitter.space = Space::local;
    MotionBuilder(settings, builder).build();

    for (const Scaled* drift : {&settings.wind, &settings.gravity}) {
        if (!drift->active || settings.velocity.active) continue;
        file.warn(drift->place,
                  fmt::format("{} is ignored, as in libGDX, because Velocity is not active",
                              drift->title));
    }
    if (settings.aligned && !is_aligned(settings)) {
        file.warn(settings.options_place, "'aligned' is ignored, as in libGDX, with these settings "
                                          "of Velocity, Angle and Rotation");
    }
}

} // namespace motes::detail::gdx
