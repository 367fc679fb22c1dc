#include "core/snapshot/saved_bodies.hpp"

#include "core/geometry/pose.hpp"

#include <motes/limits.hpp>

#include <algorithm>

namespace motes::detail {
namespace {

template <class Io, class AnyEntry>
void transfer_body(Io& io, AnyEntry& it) {
    auto& solid = it.form.solid;
    io(it.id, it.layers, it.before, it.stepped, it.shown, it.target);
    io(solid.kind, solid.half, solid.rounding, solid.extent, it.form.place);
}

template <class Io, class Field, class Mesh>
void transfer_surface(Io& io, Field& field, Mesh& mesh) {
    io(field.columns, field.rows, field.spacing_x, field.spacing_z);
    io(field.heights, mesh.vertices, mesh.indices);
}

bool is_sound(const BodySet::Entry& it) {
    // A capsule may be longer than its ends are far out, and rounding may pass a limit.
    constexpr float most = 4 * limits::body_reach;
    const auto is_near = [](const Transform& pose) {
        return magnitude(pose.position) <= most && pose.scale <= most && pose.scale >= 1 / most;
    };
    const Solid& solid = it.form.solid;
    const bool has_size = solid.kind == Solid::Kind::plane
                              ? std::abs(dot(solid.half, solid.half) - 1) < 0.01F
                              : solid.half == absolute(solid.half) && magnitude(solid.half) <= most;
    return solid.kind <= Solid::Kind::surface && has_size && solid.rounding >= 0 &&
           solid.rounding <= most && solid.extent >= 0 && solid.extent <= most &&
           std::ranges::all_of(
               std::array{it.before, it.stepped, it.shown, it.target, it.form.place}, is_near);
}

void read_surface(ByteReader& in, Form& form, const Form& present, SavedBodies& scratch) {
    auto& [mesh, field, is_terrain] = scratch.triangles;
    transfer_surface(in, field, mesh);
    if (in.fault()) return;
    is_terrain = field.rows != 0;
    const bool is_there =
        present.surface && field == present.surface->field() && mesh == present.surface->mesh();
    const Result<Form> made = is_there ? present : make_form(scratch.triangles);
    if (made) form = {made->solid, form.place, made->surface};
    if (!made) in.require(false, made.error().message);
}

/// Whether the list has each index that is wanted once, and no other.
template <class Wanted>
bool lists_exactly(std::span<const std::uint32_t> list, SavedBodies& saved, Wanted is_wanted) {
    saved.listed.assign(saved.entries.size(), false);
    for (const std::uint32_t index : list) {
        if (index >= saved.listed.size() || saved.listed[index] || !is_wanted(saved.entries[index]))
            return false;
        saved.listed[index] = true;
    }
    return std::ranges::count_if(saved.entries, is_wanted) == std::ssize(list);
}

} // namespace

void write_bodies(ByteWriter& out, const BodySet& bodies) {
    out.count(bodies.places());
    for (std::uint32_t i = 0; i < bodies.places(); ++i) {
        const BodySet::Entry& entry = bodies.entry(i);
        out(entry.generation);
        if (entry.exists()) transfer_body(out, entry);
        if (const Surface* surface = entry.form.solid.surface) {
            transfer_surface(out, surface->field(), surface->mesh());
        }
    }
    out(bodies.free_places(), bodies.unbounded());
}

void read_bodies(ByteReader& in, const BodySet& present, SavedBodies& saved) {
    using Entry = BodySet::Entry;
    const std::size_t places = in.count(sizeof(Entry::generation));
    if (!in.require(places <= limits::bodies, "it has too many bodies")) return;
    saved.entries.assign(places, {});
    for (std::uint32_t i = 0; i < places && !in.fault(); ++i) {
        Entry& entry = saved.entries[i];
        in(entry.generation);
        if (!entry.exists()) continue;
        transfer_body(in, entry);
        in.require(is_sound(entry), "a body's numbers are out of range");
        if (entry.form.solid.kind != Solid::Kind::surface) continue;
        read_surface(in, entry.form, i < present.places() ? present.entry(i).form : Form{}, saved);
    }
    in(saved.free, saved.unbounded);
    const auto is_free = [](const Entry& it) { return !it.exists() && it.generation != 0; };
    const auto is_unbounded = [](const Entry& it) {
        return it.exists() && !it.form.solid.is_bounded();
    };
    in.require(lists_exactly(saved.free, saved, is_free) &&
                   lists_exactly(saved.unbounded, saved, is_unbounded),
               "the lists of bodies do not match the bodies");
}

} // namespace motes::detail
