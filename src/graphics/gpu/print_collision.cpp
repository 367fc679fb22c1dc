#include "graphics/gpu/print_collision.hpp"

#include "core/collide/anchors.hpp"
#include "graphics/gpu/glsl_real.hpp"

#include <fmt/format.h>

#include <vector>

// What collide/batch.inl and the structures of collide/legs.hpp are for a batch of one.
namespace motes::detail::glsl {
namespace {

struct Chosen : Mask {
    Chosen(int bits = 0) : Mask({nullptr, bits != 0 ? "true" : "false", Type::truth}) {}
    explicit Chosen(const Mask& mask) : Mask(mask) {}

    // clang-format off
    Chosen operator&(const Chosen& other) const { return Chosen(*this && other); }
    Chosen operator|(const Chosen& other) const { return Chosen(*this || other); }
    Chosen operator~() const { return Chosen(!*this); }
    Chosen operator<<(std::size_t /*lane*/) const { return *this; }
    void operator|=(const Chosen& other) { *this = *this | other; }
    bool operator==(int /*none*/) const { return false; } ///< As for `any`.
    // clang-format on
};

struct SweptPaths {
    std::array<Real, swept_path::count> in{};
    std::array<Real, path_end::count> out{};
    Real span;
    Real step_seconds;
    Real time_lapse;
    Real body_step;
    Response response = Response::bounce;
};

struct Rule {
    Real sunk_skins, sunk_radii, close_skins, wanted_skins;
};

struct Sweeps {
    Chosen active, hit, cramped, held_back;
    Rule rule;
    Vector from, to, place, point, normal, drift, last_normal, carried, last_drift, spin;
    Real radius, start, end, carried_bend, sag, order, body, part, share, gap, skin, stretch, bend,
        travel;
};

struct Supports {
    Chosen holds;
    Vector normal, point, velocity;
};

struct Legs {
    std::size_t first = 0;
    std::size_t count = 1;
    Sweeps sweeps;
    Vector from_velocity, to_velocity, arrival;
    Real steps;
    Chosen touched, crushed, struck;
    std::array<Supports, 2> supports;
};

constexpr int every_lane = 1;

// clang-format off
Chosen chosen_at(const Mask& mask, std::size_t /*i*/) { return Chosen(mask); }
Chosen lanes_at(const Chosen& chosen, std::size_t /*i*/) { return chosen; }
Mask mask_of(const Chosen& chosen) { return chosen; }
Chosen first_of_batch(std::size_t /*count*/) { return every_lane; }
template <class Value> Value get(const Value& row, std::size_t /*i*/) { return row; }
template <class Value> void put(Value& row, std::size_t /*i*/, const Value& value) { row = value; }
template <class Value> void put_where(const Mask& mask, Value& row, std::size_t /*i*/, const Value& value) { row = select(mask, value, row); }
// clang-format on

/// Values of C++ that stand for variables of the shader.
class Bindings {
public:
    explicit Bindings(Listing& listing) : listing_(&listing) {}

    void bind(Term& term, std::string name) {
        term = listing_->name(std::move(name), term.type);
        bound_.emplace_back(&term, term);
    }

    void bind(Vector& vector, const std::string& name) {
        bind(vector.x, name + ".x");
        bind(vector.y, name + ".y");
        bind(vector.z, name + ".z");
    }

    /// Binds the members of a structure. `names` has a word for each.
    template <class... Members>
    void bind_members(std::string_view structure, std::string_view names, Members&... members) {
        const auto next_name = [&] {
            const std::string_view name = names.substr(0, names.find(' '));
            names.remove_prefix(std::min(name.size() + 1, names.size()));
            return fmt::format("{}.{}", structure, name);
        };
        (bind(members, next_name()), ...);
    }

    /// Binds it to a new variable that starts with its value.
    void keep(Term& term) {
        if (term.type == Term::Type::word) term = {listing_, as(Term::Type::number, term)};
        bind(term, listing_->declare(term.type, term.text).text);
    }

    void keep(Vector& vector) {
        for (Real* part : {&vector.x, &vector.y, &vector.z}) keep(*part);
    }

    /// Gives the variables what has been assigned to their values.
    void write_back() const {
        std::vector<std::pair<Term, Term>> changes;
        changes.reserve(bound_.size());
        for (const auto& [value, variable] : bound_) changes.emplace_back(variable, *value);
        listing_->assign(changes);
    }

    /// Makes the values stand for their variables again.
    void read_back() const {
        for (const auto& [value, variable] : bound_) *value = variable;
    }

private:
    Listing* listing_;
    std::vector<std::pair<Term*, Term>> bound_;
};

/// Lets the body of a loop run once, and prints the loop round it.
class Passes {
public:
    template <class... Others>
    Passes(int most, Real& first, Others&... others)
        : listing_(first.listing), carried_(*listing_) {
        carried_.keep(first);
        (carried_.keep(others), ...);
        listing_->add(fmt::format("for (int pass = 0; pass < {}; ++pass) {{", most));
    }

    bool next() {
        if (!std::exchange(entered_, true)) return true;
        carried_.write_back();
        carried_.read_back();
        listing_->add("}");
        return false;
    }

    bool end_unless(const Mask& going) {
        listing_->add(fmt::format("if (!{}) {{", going.text));
        carried_.write_back();
        listing_->add("break; }");
        return false;
    }

private:
    Listing* listing_;
    Bindings carried_;
    bool entered_ = false;
};

#pragma push_macro("MOTES_INLINE")
#undef MOTES_INLINE
#define MOTES_INLINE inline

#include "core/collide/distance.inl"

#include "core/collide/approach.inl"

#include "core/collide/motion.inl"

#include "core/collide/body_frame.inl"

#include "core/collide/holds.inl"

#include "core/collide/respond.inl"

#pragma pop_macro("MOTES_INLINE")

/// The shader's global variables, as `shaders::collision_state` declares them.
struct State {
    Mover mover;
    Trial trial;
    Path path;
    Touch touch;
    Legs legs;
};

void bind_state(Bindings& to, State& state) {
    auto& [m, trial, path, touch, legs] = state;
    to.bind_members("mover",
                    "position axis w scale shrink back arm turn turn_w growth bend travel reach",
                    m.position, m.axis, m.w, m.scale, m.shrink, m.back, m.arm, m.turn, m.turn_w,
                    m.growth, m.bend, m.travel, m.reach);
    to.bind_members("trial", "first last body part is_flat", trial.piece.first, trial.piece.last,
                    trial.body, trial.part, trial.flat);
    to.bind_members("path", "from way radius skin widening sunk close wanted", path.from, path.way,
                    path.radius, path.skin, path.widening, path.sunk, path.close, path.wanted);
    to.bind_members("touch", "hit order share gap skin point normal", touch.hit, touch.order,
                    touch.share, touch.gap, touch.skin, touch.point, touch.normal);
    Sweeps& s = legs.sweeps;
    to.bind_members("rule", "x y z w", s.rule.sunk_skins, s.rule.sunk_radii, s.rule.close_skins,
                    s.rule.wanted_skins);
    to.bind_members("leg", "goes_on from to radius start end carried_bend sag", s.active, s.from,
                    s.to, s.radius, s.start, s.end, s.carried_bend, s.sag);
    to.bind_members("leg", "hit cramped order body part share gap skin bend place point normal",
                    s.hit, s.cramped, s.order, s.body, s.part, s.share, s.gap, s.skin, s.bend,
                    s.place, s.point, s.normal);
    to.bind_members("leg", "held_back drift last_normal carried last_drift spin travel stretch",
                    s.held_back, s.drift, s.last_normal, s.carried, s.last_drift, s.spin, s.travel,
                    s.stretch);
    to.bind_members("motion", "from_velocity to_velocity arrival steps touched crushed struck",
                    legs.from_velocity, legs.to_velocity, legs.arrival, legs.steps, legs.touched,
                    legs.crushed, legs.struck);
    for (std::size_t i = 0; i < legs.supports.size(); ++i) {
        Supports& support = legs.supports[i];
        to.bind_members(fmt::format("supports[{}]", i), "holds normal point velocity",
                        support.holds, support.normal, support.point, support.velocity);
    }
}

/// Prints what `act` does to the state. It is given the bindings for the function's parameters.
template <class Act>
std::string print_function(std::string_view head, Act act) {
    Listing listing;
    Bindings bindings(listing);
    State state;
    bind_state(bindings, state);
    act(listing, state);
    bindings.write_back();
    return fmt::format("void {} {{\n{}}}\n", head, listing.text());
}

void bind_shape(Bindings& to, HalfSpace& shape) {
    to.bind_members("shape", "normal offset", shape.normal, shape.offset);
}

void bind_shape(Bindings& to, Block& shape) {
    to.bind_members("shape", "low high", shape.low, shape.high);
}

void bind_shape(Bindings& to, RoundedBlock& shape) {
    to.bind_members("shape", "low high core excess rounding", shape.low, shape.high, shape.core,
                    shape.excess, shape.rounding);
}

void bind_shape(Bindings& to, Facet& shape) {
    for (std::size_t i = 0; i < 3; ++i) {
        to.bind_members("shape", fmt::format("corners[{0}] edges[{0}] sides[{0}]", i),
                        shape.corners[i], shape.edges[i], shape.sides[i]);
    }
    to.bind_members("shape", "normal offset front", shape.normal, shape.offset, shape.front);
}

template <class Shape>
std::string print_approach(std::string_view type) {
    return print_function(fmt::format("approach({} shape)", type),
                          [](Listing& listing, State& state) {
                              Bindings parameters(listing);
                              Shape shape;
                              bind_shape(parameters, shape);
                              approach(shape, state.path, mask_of(every_lane), state.touch);
                          });
}

/// Prints a function that replaces a point by what `change` makes of it at some time.
template <class Change>
std::string print_change(std::string_view name, Change change) {
    const std::string head = fmt::format("{}(float time, inout vec3 point)", name);
    return print_function(head, [&](Listing& listing, State& state) {
        Bindings parameters(listing);
        Vector point;
        parameters.bind(point, "point");
        const Real time(listing.name("time"));
        point = change(state.mover, instant_at(state.mover, time), time, point);
        parameters.write_back();
    });
}

std::string print_frames() {
    using At = const Instant&;
    return print_change("into_body",
                        [](const Mover& body, At at, Real, const Vector& point) {
                            return into_body(body, at, point);
                        }) +
           print_change("into_offset",
                        [](const Mover& body, At at, Real, const Vector& point) {
                            return offset_of(body, at, point);
                        }) +
           print_change("into_drift", drift_of) +
           print_change("turn_from", [](const Mover&, At at, Real,
                                        const Vector& v) { return turned_from(at, v); }) +
           print_change("turn_to", [](const Mover&, At at, Real,
                                      const Vector& v) { return turned_to(at, v); }) +
           print_function(
               "count_pieces(out float count)",
               [](Listing& listing, State& state) {
                   listing.add(fmt::format(
                       "count = {};",
                       piece_count(state.legs.sweeps, 0, state.mover, state.trial.flat).text));
               }) +
           print_function("set_path()",
                          [](Listing&, State& state) {
                              state.path = path_in_body(state.legs.sweeps, 0, state.mover,
                                                        state.trial.piece);
                          }) +
           print_function("keep()", [](Listing&, State& state) {
               keep(state.legs.sweeps, 0, state.mover, state.trial, state.path, state.touch);
           });
}

template <class Act>
std::string print_stage(std::string_view head, Response response, Act act) {
    return print_function(head, [&](Listing& listing, State& state) {
        Bindings outputs(listing);
        SweptPaths paths{.span = Real(listing.name("span")),
                         .step_seconds = Real(listing.name("step_seconds")),
                         .time_lapse = Real(listing.name("carried.w")),
                         .body_step = Real(listing.name("back.w")),
                         .response = response};
        for (std::size_t i = 0; i < paths.in.size(); ++i)
            paths.in[i] = Real(listing.name(fmt::format("swept_path[{}]", i), Term::Type::word));
        for (std::size_t i = 0; i < paths.out.size(); ++i) {
            paths.out[i].type = Term::Type::word;
            outputs.bind(paths.out[i], fmt::format("path_end[{}]", i));
        }
        act(paths, state.legs);
        outputs.write_back();
    });
}

std::string print_constants() {
    std::string text;
    for (const auto& [name, value] : {std::pair{"skin_share", skin_share},
                                      {"anchor_share", anchor_share},
                                      {"resting_skins", resting_skins},
                                      {"settling_skins", settling_skins}}) {
        text += fmt::format("const float {} = {:.8e};\n", name, value);
    }
    for (const auto& [name, rule] : {std::pair{"by_centre", sweep_rule::by_centre},
                                     {"check", sweep_rule::check},
                                     {"last_resort", sweep_rule::last_resort},
                                     {"keep_clear", sweep_rule::keep_clear},
                                     {"settle", sweep_rule::settle}}) {
        text += fmt::format("const vec4 rule_{} = vec4({:e}, {:e}, {:e}, {:e});\n", name,
                            rule.sunk_skins, rule.sunk_radii, rule.close_skins, rule.wanted_skins);
    }
    return text;
}

std::string print_all_stages(Response response) {
    const auto print_reaction = [&](std::string_view head, Reaction reaction) {
        return print_stage(head, response, [&](const SweptPaths& paths, Legs& legs) {
            respond(paths, legs, reaction);
        });
    };
    return print_constants() + print_approach<HalfSpace>("HalfSpace") +
           print_approach<Block>("Block") + print_approach<RoundedBlock>("RoundedBlock") +
           print_approach<Facet>("Facet") + print_frames() +
           print_stage("start_legs()", response, start_legs) +
           print_reaction("bounce_off()", Reaction::bounce) +
           print_reaction("ride()", Reaction::ride) +
           print_reaction("give_way()", Reaction::give_way) +
           print_reaction("stop()", Reaction::stop) +
           print_stage("finish_legs()", response, finish_legs);
}

} // namespace
} // namespace motes::detail::glsl

namespace motes::detail {

std::string print_collision(Response response) {
    return glsl::print_all_stages(response);
}

} // namespace motes::detail
