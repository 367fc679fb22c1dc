#pragma once

#include "program/convoy.hpp"
#include "world/machine.hpp"
#include "world/obstacles.hpp"
#include "world/store.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace motes::detail {

/// The rows of a convoy that belong to one instance.
struct Rider {
    Stint stint{};
    std::size_t first = 0;
    std::size_t count = 0;
};

/// Runs convoys beside a machine, and leaves that turned to the instance that it had.
class Driver final : Surroundings {
public:
    Driver(Machine& machine, Obstacles& obstacles)
        : machine_(machine), obstacles_(obstacles),
          interpreter_(machine.interpreter().kernels(), this) {}

    void run(Convoy& convoy, std::span<const Rider> riders);

    /// It has the results of the last run.
    [[nodiscard]] Interpreter& interpreter() { return interpreter_; }

    /// Likewise, counted from the rider's first row.
    [[nodiscard]] std::span<const Impact> impacts(std::size_t rider) const;

private:
    void collide(const Operand* operands, const Memory& memory, std::size_t count) override;
    void turn_to(const Stint& stint);

    Machine& machine_;
    Obstacles& obstacles_;
    Interpreter interpreter_;
    std::span<const Rider> riders_;
    std::vector<Impact> impacts_;
    std::vector<std::size_t> impact_ends_; ///< By rider.
};

/// A convoy that knows whose rows it has, with a note on each rider of where its results belong.
template <class Note>
class Caravan {
public:
    /// Null if it is empty.
    [[nodiscard]] const Program* program() const { return convoy_.program(); }
    [[nodiscard]] const Convoy& convoy() const { return convoy_; }
    [[nodiscard]] std::span<const Rider> riders() const { return riders_; }
    [[nodiscard]] std::span<const Note> notes() const { return notes_; }

    /// Takes rows of the instance that the machine has turned to. They fit the convoy.
    void add(const Program& program, const Stint& stint, const Memory& memory, std::size_t count,
             const Note& note) {
        riders_.reserve(Convoy::most_members);
        notes_.reserve(Convoy::most_members);
        riders_.push_back({stint, convoy_.size(), count});
        notes_.push_back(note);
        convoy_.add(program, memory, count);
    }

    void run(Driver& driver) { driver.run(convoy_, riders_); }

    /// Copies a rider's columns into a store, from a row on.
    void unload(const Rider& rider, const Store& store, std::size_t row) const {
        convoy_.unload(rider.first, rider.count, store.data() + row, store.stride());
    }

    void clear() {
        convoy_.clear();
        riders_.clear();
        notes_.clear();
    }

private:
    Convoy convoy_;
    std::vector<Rider> riders_;
    std::vector<Note> notes_;
};

} // namespace motes::detail
