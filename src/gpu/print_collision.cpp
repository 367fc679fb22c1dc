#include "gpu/print_collision.hpp"

#include "program/glsl_real.hpp"

#include <fmt/format.h>

#include <vector>

// What collide/batch.inl and the structures of collide/flights.hpp are for a batch of one.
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

struct Numbers {
    const Real* data = nullptr;
    bool varies = true;
};

struct Flights {
    std::array<Numbers, flight::count> in{};
    std::array<Real*, landing::count> out{};
    Real span;
    Real step_seconds;
    Response response = Response::bounce;
};

struct Sweeps {
    Chosen active, hit;
    Vector from, to, place, normal, drift;
    Real radius, start, end, order, share, skin;
};

struct Legs {
    std::size_t first = 0;
    std::size_t count = 1;
    Sweeps sweeps;
    Vector from_velocity, to_velocity, support_normal, support_velocity, arrival;
    Real steps;
    Chosen touched, supported, struck;
};

constexpr int every_lane = 1;

// clang-format off
Chosen first_lanes(std::size_t /*count*/) { return every_lane; }
Chosen bits_of(const Mask& mask) { return Chosen(mask); }
Chosen chosen_at(const Mask& mask, std::size_t /*i*/) { return Chosen(mask); }
Chosen lanes_at(const Chosen& chosen, std::size_t /*i*/) { return chosen; }
Mask mask_of(const Chosen& chosen) { return chosen; }
Real load(const Real* from) { return *from; }
void store_first(std::size_t /*count*/, const Real& value, Real* to) { *to = value; }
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

#include "collide/distance.inl"

#include "collide/approach.inl"

#include "collide/respond.inl"

#pragma pop_macro("MOTES_INLINE")

void bind_shape(Bindings& bindings, HalfSpace& shape) {
    bindings.bind(shape.normal, "normal");
    bindings.bind(shape.offset, "offset");
}

void bind_shape(Bindings& bindings, Block& shape) {
    bindings.bind(shape.half, "size");
    bindings.bind(shape.rounding, "rounding");
}

void bind_shape(Bindings& bindings, Facet& shape) {
    for (std::size_t i = 0; i < 3; ++i)
        bindings.bind(shape.corners[i], fmt::format("corners[{}]", i));
    bindings.bind(shape.normal, "normal");
    bindings.bind(shape.front, "front");
}

template <class Shape>
std::string print_approach(std::string_view head) {
    Listing listing;
    Bindings bindings(listing);
    Shape shape;
    Path path;
    Touch touch;
    bind_shape(bindings, shape);
    bindings.bind(path.from, "path.from");
    bindings.bind(path.way, "path.way");
    bindings.bind(path.radius, "path.radius");
    bindings.bind(path.skin, "path.skin");
    bindings.bind(path.sunk, "path.sunk");
    bindings.bind(path.close, "path.close");
    bindings.bind(touch.hit, "touch.hit");
    bindings.bind(touch.order, "touch.order");
    bindings.bind(touch.share, "touch.share");
    bindings.bind(touch.lift, "touch.lift");
    bindings.bind(touch.point, "touch.point");
    bindings.bind(touch.normal, "touch.normal");
    approach(shape, path, mask_of(every_lane), touch);
    bindings.write_back();
    return fmt::format("void {} {{\n{}}}\n", head, listing.text());
}

void bind_legs(Bindings& bindings, Legs& legs) {
    Sweeps& sweeps = legs.sweeps;
    bindings.bind(sweeps.active, "leg.goes_on");
    bindings.bind(sweeps.hit, "leg.hit");
    bindings.bind(sweeps.from, "leg.from");
    bindings.bind(sweeps.to, "leg.to");
    bindings.bind(sweeps.place, "leg.place");
    bindings.bind(sweeps.normal, "leg.normal");
    bindings.bind(sweeps.drift, "leg.drift");
    bindings.bind(sweeps.radius, "leg.radius");
    bindings.bind(sweeps.start, "leg.start");
    bindings.bind(sweeps.end, "leg.end");
    bindings.bind(sweeps.order, "leg.order");
    bindings.bind(sweeps.share, "leg.share");
    bindings.bind(sweeps.skin, "leg.skin");
    bindings.bind(legs.from_velocity, "leg.from_velocity");
    bindings.bind(legs.to_velocity, "leg.to_velocity");
    bindings.bind(legs.support_normal, "leg.support_normal");
    bindings.bind(legs.support_velocity, "leg.support_velocity");
    bindings.bind(legs.arrival, "leg.arrival");
    bindings.bind(legs.steps, "leg.steps");
    bindings.bind(legs.touched, "leg.touched");
    bindings.bind(legs.supported, "leg.supported");
    bindings.bind(legs.struck, "leg.struck");
}

template <class Act>
std::string print_stage(std::string_view name, Response response, Act act) {
    Listing listing;
    Bindings bindings(listing);
    Flights flights{.span = Real(listing.name("span")),
                    .step_seconds = Real(listing.name("step_seconds")),
                    .response = response};
    std::array<Real, flight::count> in;
    std::array<Real, landing::count> out;
    for (std::size_t i = 0; i < in.size(); ++i) {
        in[i] = Real(listing.name(fmt::format("flight[{}]", i), Term::Type::word));
        flights.in[i].data = &in[i];
    }
    for (std::size_t i = 0; i < out.size(); ++i) {
        out[i].type = Term::Type::word;
        bindings.bind(out[i], fmt::format("landing[{}]", i));
        flights.out[i] = &out[i];
    }
    Legs legs;
    bind_legs(bindings, legs);
    act(flights, legs);
    bindings.write_back();
    return fmt::format("void {}() {{\n{}}}\n", name, listing.text());
}

std::string print_all_stages(Response response) {
    const auto responding = [](bool stop) {
        return [stop](const Flights& flights, Legs& legs) { respond(flights, legs, stop); };
    };
    return fmt::format("const float settling_skins = {};\n", Real(settling_skins).text) +
           print_approach<HalfSpace>("approach_plane(vec3 normal, float offset)") +
           print_approach<Block>("approach_block(vec3 size, float rounding)") +
           print_approach<Facet>("approach_facet(vec3 corners[3], vec3 normal, float front)") +
           print_stage("launch", response, launch) +
           print_stage("respond", response, responding(false)) +
           print_stage("respond_and_stop", response, responding(true)) +
           print_stage("land", response, land);
}

} // namespace
} // namespace motes::detail::glsl

namespace motes::detail {

std::string print_collision(Response response) {
    return glsl::print_all_stages(response);
}

} // namespace motes::detail
