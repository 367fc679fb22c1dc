#pragma once

#include "collide/contacts.hpp"
#include "world/callbacks.hpp"
#include "world/instance.hpp"
#include "world/machine.hpp"
#include "world/store.hpp"

namespace motes::detail {

/// Runs the parts of a step that end in a search for contacts or in a call to the host.
class Interludes {
public:
    explicit Interludes(const CollideKernels& kernels) : contacts_(kernels) {}

    void share_with(const Crew& crew) { contacts_.share_with(crew); }

    /// False if there is no memory.
    [[nodiscard]] bool run(const InstanceState& instance, const EmitterState& emitter,
                           Machine& machine);

    /// Lets the next run of a program read what the last search found for the rows from this one.
    void bind(std::size_t row, Machine& machine) const;

    [[nodiscard]] Callbacks& callbacks() { return callbacks_; }

private:
    void find_contacts(const Store& store, bool flat);

    Store exchange_; ///< Its rows are numbered as the emitter's.
    Contacts contacts_;
    Callbacks callbacks_;
};

} // namespace motes::detail
