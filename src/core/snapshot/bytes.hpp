#pragma once

#include <motes/math.hpp>
#include <motes/result.hpp>

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

// A writer and a reader with the same calls, so that one function gives a record's layout to both.
namespace motes::detail {

static_assert(std::endian::native == std::endian::little, "snapshots are little-endian");
static_assert(sizeof(Vec3) == 12 && sizeof(Quat) == 16 && sizeof(Transform) == 32);

/// The one that is written. Version 1 has no outlines of effects, and fewer numbers in an instance.
inline constexpr std::uint32_t snapshot_version = 2;

/// What is stored as it lies in memory.
template <class T>
concept Plain = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::same_as<T, Vec3> ||
                std::same_as<T, Quat> || std::same_as<T, Transform>;

class ByteWriter {
public:
    /// Writes over what the vector holds, which saves clearing it. `finish` cuts off the rest.
    explicit ByteWriter(std::vector<std::byte>& bytes) : bytes_(bytes) {}

    template <Plain... Values>
    void operator()(const Values&... values) {
        std::byte* next = extend((sizeof(Values) + ...));
        ((std::memcpy(next, &values, sizeof(Values)), next += sizeof(Values)), ...);
    }

    template <Plain... Values, class... Allocators>
    void operator()(const std::vector<Values, Allocators>&... lists) {
        ((count(lists.size()), raw(std::as_bytes(std::span(lists)))), ...);
    }

    void operator()(std::string_view text) {
        count(text.size());
        raw(std::as_bytes(std::span(text)));
    }

    [[nodiscard]] static std::uint32_t version() { return snapshot_version; }
    [[nodiscard]] std::size_t size() const { return size_; }

    /// Writes over a count that was written at an earlier `size`.
    void set_count(std::size_t at, std::size_t count) {
        const auto word = static_cast<std::uint32_t>(count);
        std::memcpy(&bytes_[at], &word, sizeof word);
    }

    void count(std::size_t count) { (*this)(static_cast<std::uint32_t>(count)); }

    void raw(std::span<const std::byte> bytes) {
        if (!bytes.empty()) std::memcpy(extend(bytes.size()), bytes.data(), bytes.size());
    }

    /// Spares the vector from growing piece by piece.
    void expect(std::size_t bytes) {
        if (bytes > bytes_.capacity()) bytes_.reserve(bytes + bytes / 8);
    }

    std::span<std::byte> finish() {
        bytes_.resize(size_);
        return bytes_;
    }

    /// Where to write so many more bytes, of which there is one at least.
    std::byte* extend(std::size_t size) {
        if (size_ + size > bytes_.size()) bytes_.resize(size_ + size);
        return &bytes_[std::exchange(size_, size_ + size)];
    }

private:
    std::vector<std::byte>& bytes_;
    std::size_t size_ = 0;
};

/// It keeps its first fault. From then on it reads nothing, and its counts are 0.
class ByteReader {
public:
    explicit ByteReader(std::span<const std::byte> bytes) : bytes_(bytes) {}

    template <Plain... Values>
    void operator()(Values&... values) {
        const std::span<const std::byte> bytes = raw((sizeof(Values) + ...));
        if (bytes.empty()) return;
        const std::byte* next = bytes.data();
        ((get(next, values), next += sizeof(Values)), ...);
    }

    template <Plain... Values, class... Allocators>
    void operator()(std::vector<Values, Allocators>&... lists) {
        (get(lists), ...);
    }

    void operator()(std::string& text) {
        const std::span<const std::byte> bytes = raw(count(1));
        text.assign(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    }

    [[nodiscard]] std::uint32_t version() const { return version_; }
    void set_version(std::uint32_t version) { version_ = version; }

    /// Of things that each take at least so many of the bytes that follow.
    std::size_t count(std::size_t min_bytes);

    /// Empty after a fault.
    std::span<const std::byte> raw(std::uint64_t size) {
        if (!require(size <= left(), "it ends too early")) return {};
        const auto count = static_cast<std::size_t>(size);
        return bytes_.subspan(std::exchange(at_, at_ + count), count);
    }

    /// Notes damage unless the condition holds. Returns whether all is still well.
    bool require(bool holds, std::string_view otherwise) {
        if (!holds) note_damage(otherwise);
        return !fault_;
    }

    void fail(Error error);

    [[nodiscard]] std::size_t left() const { return bytes_.size() - at_; }
    [[nodiscard]] const std::optional<Error>& fault() const { return fault_; }

private:
    void note_damage(std::string_view what);

    template <Plain T>
    static void get(const std::byte* from, T& value) {
        std::memcpy(&value, from, sizeof(T));
    }
    void get(const std::byte* from, bool& value) {
        require(*from <= std::byte{1}, "a flag is neither 0 nor 1");
        value = *from == std::byte{1};
    }
    void get(const std::byte* from, Transform& pose);

    template <Plain T, class Allocator>
    void get(std::vector<T, Allocator>& values) {
        values.resize(count(sizeof(T)));
        const std::span<const std::byte> bytes = raw(values.size() * sizeof(T));
        if (!bytes.empty()) std::memcpy(values.data(), bytes.data(), bytes.size());
    }

    std::span<const std::byte> bytes_;
    std::size_t at_ = 0;
    std::uint32_t version_ = snapshot_version;
    std::optional<Error> fault_;
};

} // namespace motes::detail
