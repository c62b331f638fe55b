// A value, or the sentence that tells the user why there is none.
#pragma once

#include <string>
#include <utility>
#include <variant>

namespace scarab {

struct Error {
    std::string message;
};

// `Result<>` is for work that has no value: `return {};` on success.
template <typename Value = std::monostate>
class [[nodiscard]] Result {
public:
    Result() = default;
    Result(Value value) : content_{std::move(value)} {}
    Result(Error error) : content_{std::move(error)} {}

    explicit operator bool() const { return content_.index() == 0; }

    Value& operator*() { return std::get<Value>(content_); }
    const Value& operator*() const { return std::get<Value>(content_); }
    Value* operator->() { return &**this; }
    const Value* operator->() const { return &**this; }
    [[nodiscard]] const Error& error() const { return std::get<Error>(content_); }

private:
    std::variant<Value, Error> content_;
};

}  // namespace scarab
