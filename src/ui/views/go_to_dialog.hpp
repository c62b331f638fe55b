// "Go to anything".
#pragma once

#include "ui/frontend.hpp"
#include "ui/views/rows.hpp"
#include "ui/workspace/search.hpp"

namespace scarab::ui {

class GoToDialog {
public:
    void draw(Frontend& frontend, Input& input);

private:
    void search(const debugger::Session& session);
    // Returns whether one was clicked.
    bool draw_destinations(const Input& input, const Box& box);

    TextField field_;
    RowList list_;
    std::vector<Destination> found_;
    std::string problem_;                  // why nothing was found
    std::optional<std::string> searched_;  // none while it is closed
    u64 revision_ = 0;
};

}  // namespace scarab::ui
