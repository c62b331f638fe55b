// Short messages that appear over the picture and go away by themselves.
#pragma once

#include <string>
#include <vector>

#include "ui/pacing/seconds.hpp"

namespace scarab::ui {

struct Notice {
    static constexpr Seconds fade = 0.3;

    std::string topic;
    std::string text;
    bool is_failure = false;
    Seconds end = 0;

    bool operator==(const Notice&) const = default;
};

// A notice replaces the one before it on the same topic.
class Notices {
public:
    void tell(std::string topic, std::string text) {
        add({std::move(topic), std::move(text), false, seconds_now() + 2.5});
    }
    // For a path, which takes longer to read.
    void tell_at_length(std::string topic, std::string text) {
        add({std::move(topic), std::move(text), false, seconds_now() + 6});
    }
    void warn(std::string topic, std::string text) {
        add({std::move(topic), std::move(text), true, seconds_now() + 8});
    }
    void withdraw(const std::string& topic) {
        std::erase_if(notices_, [&](const Notice& notice) { return notice.topic == topic; });
    }
    void expire(Seconds now) {
        std::erase_if(notices_, [&](const Notice& notice) { return notice.end <= now; });
    }

    // Oldest first.
    [[nodiscard]] const std::vector<Notice>& all() const { return notices_; }

private:
    void add(Notice notice) {
        withdraw(notice.topic);
        notices_.push_back(std::move(notice));
    }

    std::vector<Notice> notices_;
};

}  // namespace scarab::ui
