// The container of a save state: named arrays of numbers, compressed and checksummed.
// docs/state-format.md specifies it.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/fields.hpp"
#include "base/files.hpp"

namespace scarab {

inline constexpr u32 state_format_version = 1;
inline constexpr std::size_t state_size_limit = 64 << 20;  // packed or not

// Without compression it is quick, and each field stays at its offset from one state to the next.
enum class StatePacking : u8 { Compressed, Plain };

class FieldWriter {
public:
    template <typename Number>
    void put(std::string_view name, std::span<const Number> numbers) {
        begin_field(name, sizeof(Number), numbers.size());
        if constexpr (std::is_same_v<Number, u8>) {
            body_.insert(body_.end(), numbers.begin(), numbers.end());
        } else {
            for (const Number number : numbers) {
                append(static_cast<u64>(number), sizeof(Number));
            }
        }
    }

    void put_number(std::string_view name, s64 number) {
        put(name, std::span<const s64>{&number, 1});
    }
    void put_text(std::string_view name, std::string_view text) { put(name, bytes_of(text)); }

    // A struct with a list of `fields`.
    template <typename State>
    void put_fields(const std::string& prefix, const State& state) {
        walk_fields(state, [&](const std::string& name, auto numbers, Between) {
            put(prefix + name, numbers);
        });
    }

    [[nodiscard]] Bytes file(StatePacking packing = StatePacking::Compressed) const;

private:
    void begin_field(std::string_view name, std::size_t width, std::size_t count);
    void append(u64 value, std::size_t width);

    Bytes body_;
};

// The first field that is missing or out of bounds is kept as the error. Until that is asked for,
// such a field reads as empty or as its lowest value.
class FieldReader {
public:
    // An error gives the cause alone.
    static Result<FieldReader> open(std::span<const u8> file);
    // Such a file cannot be opened, but is not damaged.
    [[nodiscard]] static bool is_newer(std::span<const u8> file);

    template <typename Number>
    [[nodiscard]] std::vector<Number> list(const std::string& name, Between bound = {}) {
        const std::span<const u8> bytes = contents(name, sizeof(Number));
        if constexpr (std::is_same_v<Number, u8>) {
            if (bound.lowest <= 0 && bound.highest >= 0xFF) {
                return {bytes.begin(), bytes.end()};
            }
        }
        std::vector<Number> numbers;
        numbers.reserve(bytes.size() / sizeof(Number));
        for (std::size_t at = 0; at < bytes.size(); at += sizeof(Number)) {
            const u64 raw = number_in(bytes.subspan(at, sizeof(Number)));
            const auto number = static_cast<Number>(raw);
            const auto value = static_cast<s64>(number);
            if (value < bound.lowest || value > bound.highest ||
                (std::is_same_v<Number, bool> && raw > 1)) {
                fail(name, "is out of range");
                return {};
            }
            numbers.push_back(number);
        }
        return numbers;
    }

    [[nodiscard]] s64 number(const std::string& name, Between bound);
    [[nodiscard]] std::string text(const std::string& name);

    template <typename State>
    void get_fields(const std::string& prefix, State& state) {
        walk_fields(state, [&]<typename Number>(const std::string& name, std::span<Number> numbers,
                                                Between bound) {
            const auto found = list<Number>(prefix + name, bound);
            if (found.size() == numbers.size()) {
                std::copy(found.begin(), found.end(), numbers.begin());
            } else {
                fail(prefix + name, "has the wrong length");
            }
        });
    }

    [[nodiscard]] bool has(const std::string& name) const { return fields_.contains(name); }
    void fail(std::string_view name, std::string_view fault);
    [[nodiscard]] const std::optional<Error>& error() const { return error_; }

private:
    struct Stored {
        std::size_t width;
        Bytes bytes;
    };

    [[nodiscard]] static u64 number_in(std::span<const u8> bytes);
    std::span<const u8> contents(const std::string& name, std::size_t width);
    bool index(std::span<const u8> body);

    std::map<std::string, Stored> fields_;
    std::optional<Error> error_;
};

}  // namespace scarab
