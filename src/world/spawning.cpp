#include "world/host_particles.hpp"
#include "world/simulator.hpp"

#include <motes/limits.hpp>

#include <algorithm>
#include <bit>

// The part of a simulator that gives birth.
namespace motes::detail {

template <class Prepare>
Counts Simulator::give_birth(const EmitterState& emitter, const Program& program,
                             std::uint64_t wanted, std::uint64_t room, Store& store,
                             Prepare prepare) {
    std::size_t allowed = std::min({wanted, room, emitter.program->capacity - emitter.counts.live});
    if (allowed == 0 || !store.make_room(allowed)) return {.dropped = wanted};

    Counts change{.spawned = allowed, .dropped = wanted - allowed};
    auto id = static_cast<std::uint32_t>(emitter.next_id());
    const auto describe = [&](std::size_t count) {
        prepare(count);
        float* ids = machine_.birth_array(birth::id);
        for (std::size_t i = 0; i < count; ++i) ids[i] = std::bit_cast<float>(id++);
    };
    const bool is_preview = &store != &emitter.store;
    if (Caravan<Cradle>* caravan = gathers_ ? caravan_for(emitter, program, allowed) : nullptr) {
        describe(allowed);
        InstanceState* own = is_preview ? nullptr : opening_.instance;
        caravan->add(program, obstacles_.stint(), machine_.memory_at(store, store.end()), allowed,
                     {&store, own == nullptr ? nullptr : &own->emitters[own->index_of(emitter)]});
        return change;
    }
    const bool pauses = emitter.program->pauses_at_birth();
    const bool watched = !is_preview && emitter.program->is_watched();
    for (bool must_begin = true; allowed != 0;) {
        const std::size_t count = std::min(allowed, chunk_size);
        const Run run{emitter, store.end(), 0, count};
        describe(count);
        if (must_begin) machine_.begin(program);
        machine_.run(store, run.row, count, run.row + count);
        if (pauses) {
            if (!is_preview) greet(run);
            machine_.begin(emitter.particles->first_move);
            machine_.run(store, run.row, count, run.row);
        }
        const std::span<const std::uint16_t> dead = find_dead(outcome(), 0, count, change);
        must_begin = (watched && witness_.see_moves(run, outcome(), dead)) || pauses;
        store.append(count, dead);
        allowed -= count;
    }
    return change;
}

// What is seen of newborns may give children in the same step, so those cannot wait.
Caravan<Simulator::Cradle>* Simulator::caravan_for(const EmitterState& emitter,
                                                   const Program& program, std::size_t births) {
    if (births > program.footprint.most_in_convoy || emitter.program->is_watched() ||
        emitter.program->pauses_at_birth()) {
        return nullptr;
    }
    for (Caravan<Cradle>& caravan : std::span(waiting_).first(caravans_)) {
        if (caravan.program() != &program) continue;
        if (!caravan.convoy().fits(program, births)) deliver(caravan);
        return &caravan;
    }
    return caravans_ < waiting_.size() ? &waiting_[caravans_++] : nullptr;
}

void Simulator::deliver(Caravan<Cradle>& caravan) {
    caravan.run(driver_);
    for (std::size_t i = 0; i < caravan.riders().size(); ++i) {
        const Rider& rider = caravan.riders()[i];
        const auto [store, counted] = caravan.notes()[i];
        caravan.unload(rider, *store, store->end());
        Counts change;
        store->append(rider.count,
                      find_dead({driver_.interpreter(), rider.first}, 0, rider.count, change));
        if (counted != nullptr && change.died != 0) count(*counted, change);
    }
    caravan.clear();
}

void Simulator::deliver_all() {
    for (; caravans_ != 0; --caravans_) deliver(waiting_[caravans_ - 1]);
}

void Simulator::deliver_births() {
    deliver_all();
    gathers_ = false;
}

void Simulator::make_way(const EmitterState& emitter, std::uint64_t wanted) {
    const auto has_its_births = [&](const Caravan<Cradle>& caravan) {
        return caravan.notes().back().counted == &emitter;
    };
    if (wanted > room() ||
        std::ranges::any_of(std::span(waiting_).first(caravans_), has_its_births))
        deliver_all();
}

Counts Simulator::give_birth_to_queue(const EmitterState& emitter, std::uint64_t room,
                                      Store& store) {
    return give_birth(emitter, emitter.particles->spawn, queue_.size(), room, store,
                      [&](std::size_t count) { queue_.take(count, machine_.birth_array()); });
}

void Simulator::spawn(EmitterState& emitter) {
    plan_births(emitter.program->emission, emitter.schedule, machine_, queue_);
    if (queue_.size() == 0) return;
    make_way(emitter, queue_.size());
    count(emitter, give_birth_to_queue(emitter, births_left(), emitter.store));
}

std::uint64_t Simulator::preview_births(const EmitterState& emitter, std::uint64_t room,
                                        Store& scratch) {
    Schedule schedule = emitter.schedule;
    scratch.reset(emitter.store.columns());
    plan_births(emitter.program->emission, schedule, machine_, queue_);
    if (emitter.program->style.type == DrawType::ribbon)
        plan_head(emitter.program->emission, schedule, machine_, queue_);
    return give_birth_to_queue(emitter, room, scratch).spawned;
}

std::uint64_t Simulator::count_births(const Opening& opening) {
    const InstanceState& instance = *opening.instance;
    if (instance.stopped) return 0;
    machine_.enter(instance, opening.span);
    std::uint64_t births = 0;
    for (const EmitterState& emitter : instance.emitters) {
        Schedule schedule = emitter.schedule;
        machine_.set_seed(emitter.seed);
        plan_births(emitter.program->emission, schedule, machine_, queue_);
        births += std::min<std::uint64_t>(queue_.size(), emitter.program->capacity);
    }
    return births;
}

std::size_t Simulator::add(InstanceState& instance, EmitterState& emitter,
                           std::span<const NewParticle> particles, Moment now) {
    if (particles.empty()) return 0;
    if (!open_layout(emitter)) {
        count(emitter, {.dropped = particles.size()});
        return 0;
    }
    instance.is_in_mid_step = true;
    open({&instance, {0, instance.shown}, BodyView::aimed, now});
    machine_.set_seed(emitter.seed);
    machine_.set_flow_switches(emitter.schedule.flow_switches);
    const auto prepare = [&](std::size_t count) {
        write_given(particles.first(count), machine_.progress_at(emitter.schedule, 0), machine_);
        particles = particles.subspan(count);
    };
    const Counts change = give_birth(emitter, emitter.particles->add, particles.size(), room(),
                                     emitter.store, prepare);
    count(emitter, change);
    if (!nursery_.empty()) give_birth_to_children(instance);
    instance.is_in_mid_step = false;
    return change.spawned - change.died;
}

void Simulator::greet(const Run& newborns) {
    for (const std::string& name : newborns.emitter.program->spawn_callbacks) {
        callbacks().call(name, *opening_.instance, newborns, machine_.step_rate());
    }
    witness_.see_births(newborns, outcome());
}

// Each emitter's capacity also bounds its children in a step, or those with no life would have
// none.
void Simulator::give_birth_to_children(InstanceState& instance) {
    children_.assign(instance.emitters.size(), 0);
    for (std::size_t generation = 0; nursery_.next_generation(); ++generation) {
        for (std::size_t i = 0; i < instance.emitters.size(); ++i) {
            EmitterState& emitter = instance.emitters[i];
            const std::uint64_t wanted = nursery_.open(i);
            if (wanted == 0) continue;
            make_way(emitter, wanted);
            const std::uint64_t room =
                generation < limits::generations
                    ? std::min({births_left(), emitter.program->capacity - emitter.counts.live,
                                emitter.program->capacity - children_[i], nursery_.kept(i)})
                    : 0;
            nursery_.set_limit(last_birth_ - counts_.spawned - room);
            machine_.set_seed(emitter.seed);
            const Counts change = give_birth(
                emitter, emitter.particles->child, wanted, room, emitter.store,
                [&](std::size_t count) { nursery_.take(count, emitter.schedule, machine_); });
            children_[i] += change.spawned;
            count(emitter, change);
        }
    }
}

} // namespace motes::detail
