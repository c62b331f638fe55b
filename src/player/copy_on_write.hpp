#pragma once

#include <memory>
#include <utility>

namespace scarab {

// A large value that copies share until one of them changes it.
template <typename Value>
class CopyOnWrite {
public:
    explicit CopyOnWrite(Value value = {}) : value_{std::make_shared<Value>(std::move(value))} {}

    [[nodiscard]] const Value& operator*() const { return *value_; }
    [[nodiscard]] const Value* operator->() const { return value_.get(); }

    [[nodiscard]] Value& edit() {
        if (value_.use_count() > 1) {
            value_ = std::make_shared<Value>(*value_);
        }
        return *value_;
    }

private:
    std::shared_ptr<Value> value_;
};

}  // namespace scarab
