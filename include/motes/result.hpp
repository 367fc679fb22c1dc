#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <variant>

namespace motes {

/// What went wrong, and where. A part that is not known is empty or 0.
struct Error {
    std::string message{};    ///< The cause, and what to do about it.
    std::string file{};       ///< The file, as the caller named it.
    std::uint32_t line = 0;   ///< Counted from 1.
    std::uint32_t column = 0; ///< Counted from 1, in characters.
    std::string field{};      ///< The place in an effect, such as "emitters[0].start.life".

    /// "FILE:LINE:COLUMN: message". With no line, the field stands for the place.
    [[nodiscard]] std::string text() const;
};

/// A value, or the error that took its place. Test it before reading either.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::in_place_index<0>, std::move(value)) {}
    Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

    /// True if there is a value.
    explicit operator bool() const { return state_.index() == 0; }

    T& operator*() & { return std::get<0>(state_); }
    const T& operator*() const& { return std::get<0>(state_); }
    T operator*() && { return std::get<0>(std::move(state_)); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }

    /// Why there is no value. Only for a result that has none.
    [[nodiscard]] const Error& error() const { return std::get<1>(state_); }

private:
    std::variant<T, Error> state_;
};

/// Success, or an error. `return {};` is success.
class [[nodiscard]] Status {
public:
    Status() = default;
    Status(Error error) : error_(std::move(error)), failed_(true) {}

    /// True on success.
    explicit operator bool() const { return !failed_; }

    /// Why the call failed. Empty on success.
    [[nodiscard]] const Error& error() const { return error_; }

private:
    Error error_;
    bool failed_ = false;
};

} // namespace motes
