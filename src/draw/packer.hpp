#pragma once

#include "draw/depth_order.hpp"
#include "draw/present.hpp"
#include "draw/strands.hpp"
#include "program/crew.hpp"

#include <array>
#include <span>
#include <vector>

namespace motes::detail {

/// Turns particles into draw records. Large work is shared with a packer for each hand of the
/// simulator's team.
class Packer {
public:
    /// As `Present::open`.
    void open(Simulator& simulator, double remainder, const Sight& sight);

    [[nodiscard]] Present& present() { return present_; }
    [[nodiscard]] Strands& strands() { return strands_; }

    /// Adds the records of one emitter, in instances of one effect. Those that are to be sorted go
    /// to `order`'s, which is told how near each is.
    void pack(std::span<const InstanceState* const> instances, std::size_t emitter,
              Records& records, DepthOrder& order);

private:
    /// What a hand makes of some instances.
    struct Sheet {
        DepthOrder order{};
        std::uint64_t previewed = 0; ///< Births.
        std::size_t place = 0;       ///< In the joined records.
    };

    void pack_alone(std::span<const InstanceState* const> instances, std::size_t emitter,
                    Records& records, DepthOrder& order);
    bool pack_on_sheets(std::span<const InstanceState* const> instances, std::size_t emitter,
                        Records& records, DepthOrder& order);
    void pack_store(const EmitterState& emitter, const Store& store, const Program& program,
                    Records& records, bool in_company);
    void pack_large(const EmitterState& emitter, const Store& store, Records& records);
    void pack_caravan(Caravan<std::size_t>& caravan, const Style& style, Records& records);

    /// Where the nearness goes of the record at this word. Null if the style is not sorted.
    [[nodiscard]] float* nearness_at(std::size_t word, const Style& style) const;

    void pack_bands(const Style& style, Records& records, DepthOrder& order);

    /// With the program that its machine has taken up. It writes to the end of a vector.
    void pack_rows(const Store& store, Range rows, const Style& style, float* records,
                   float* nearness, Stores stores);

    Team* team_ = nullptr;
    Sight sight_;
    Present present_;
    Strands strands_;
    std::size_t first_word_ = 0; ///< Of the emitter that is being packed.
    AlignedFloats nearness_;     ///< Of each record from there on.
    /// For stored particles, and for births. The notes are places in the records.
    std::array<Caravan<std::size_t>, 2> caravans_;
    AlignedFloats carried_; ///< The records of a caravan.
    std::vector<Packer> hands_;
    std::vector<Sheet> sheets_;
};

} // namespace motes::detail
