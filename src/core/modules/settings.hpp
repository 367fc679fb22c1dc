#pragma once

#include "core/effect/field.hpp"
#include "core/program/scope.hpp"
#include "core/program/table.hpp"

#include <motes/value.hpp>

#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace motes::detail {

/// Where a birth stands among those of its emitter.
struct BirthOrder {
    Real number{};      ///< Counts from 0.
    Real seconds{};     ///< Since the emitter's delay ended.
    Real burst_index{}; ///< Among the births of its burst, or the children of one event.
    Real burst_size{};  ///< Of those. 0 for any other birth.
};

/// The settings of one shape or module, as its body reads them. One that is left out has its
/// field's default.
class Settings {
public:
    /// `table` lies in `tables`, which are all of the effect's. Only a shape has an `order`.
    Settings(std::span<const NamedValue> values, Place place, Scope& scope, RowTable table = {},
             std::span<const float> tables = {}, std::function<BirthOrder()> order = {})
        : values_(values), place_(std::move(place)), scope_(scope), table_(table), tables_(tables),
          order_(std::move(order)) {}

    [[nodiscard]] Parts parts(const Field& field) const;
    [[nodiscard]] Real number(const Field& field) const { return parts(field).at[0]; }

    /// In a 2D effect, z is 0.
    [[nodiscard]] Vector vector(const Field& field) const;

    [[nodiscard]] bool flag(const Field& field) const;

    /// A word or a name.
    [[nodiscard]] std::string_view text(const Field& field) const;

    /// Null if it is left out.
    [[nodiscard]] const Value* find(const Field& field) const;

    /// The body's own random draws, from 0 up to 1.
    [[nodiscard]] Real draw(std::size_t index) const { return scope_.draw(place_, index); }

    /// The same settings, computed at another moment.
    [[nodiscard]] Settings in(Scope& scope) const {
        return {values_, place_, scope, table_, tables_, order_};
    }

    /// For a shape.
    [[nodiscard]] BirthOrder birth_order() const { return order_(); }

    /// The table of a shape or a module that has one.
    [[nodiscard]] std::size_t rows() const { return table_.rows; }
    [[nodiscard]] std::array<Real, 4> row(Real index) const {
        return table_.at(scope_.tracer().graph(), index);
    }

    /// A row as constants, for what is the same for all particles.
    [[nodiscard]] TableRow constant_row(std::size_t index) const;

    [[nodiscard]] bool flat() const { return scope_.tracer().flat(); }

    void fail(const Field& field, std::string message) const;
    void fail(std::string message) const;

private:
    [[nodiscard]] Place place_of(const Field& field) const;

    std::span<const NamedValue> values_;
    Place place_;
    Scope& scope_;
    RowTable table_;
    std::span<const float> tables_;
    std::function<BirthOrder()> order_;
};

} // namespace motes::detail
