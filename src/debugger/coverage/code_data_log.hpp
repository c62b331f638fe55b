// Which bytes of the ROM ran, were read, or went to the VDP or the Z80, over all the play so far.
// Playing only notes the input. The marks come from replaying that, when somebody wants them.
#pragma once

#include <chrono>

#include "debugger/coverage/shelf.hpp"
#include "debugger/coverage/survey.hpp"

namespace scarab {
class Player;
}

namespace scarab::debugger {

class Past;

class CodeDataLog {
public:
    // Without a folder, it lasts as long as this does.
    CodeDataLog(const Player& player, const std::optional<std::filesystem::path>& folder,
                coverage::Warn warn);
    ~CodeDataLog();

    [[nodiscard]] const RomMarks& marks() const { return marks_; }
    [[nodiscard]] const coverage::Survey& survey();
    // It costs no time, but may be behind the marks until `work_for` has been called.
    [[nodiscard]] const coverage::Survey& last_survey();
    [[nodiscard]] s64 frames_seen() const { return frames_stored_ + frames_added_; }
    [[nodiscard]] s64 frames_unseen() const { return backlog_.frames(); }
    // Of this session, because too many takes were waiting.
    [[nodiscard]] s64 frames_dropped() const { return frames_dropped_; }
    [[nodiscard]] std::optional<std::filesystem::path> file() const;

    // A game has no files until its log has been asked for once.
    void begin() { has_begun_ = true; }
    [[nodiscard]] bool has_begun() const { return has_begun_; }
    [[nodiscard]] bool is_replaying() const;
    // Replays all that it has not seen, as a job's work.
    void catch_up(Past& past);
    // For spare time. It does at least one frame, and tells whether there was anything to do.
    bool work_for(std::chrono::duration<double> time);

    // As a file of its own, and adding such a file.
    [[nodiscard]] Bytes contents() const;
    Result<> merge(const std::filesystem::path& file);

    // For the session to call, after anything has been played or edited.
    void follow();
    void follow_change_in(s64 frame);
    // False, and nothing changes, unless that player has the same ROM.
    bool turn_to(const Player& player);
    // Unless `at_once`, only when much has come up since the last time.
    Result<> store(bool at_once);

private:
    struct Replay;

    bool replay_frame();
    bool begin_take();
    void end_take();
    void drop_surplus_takes();
    bool merge_stored();
    void adopt_stored_takes();
    Result<> store_log();
    Result<> store_takes();

    const Player* player_;
    coverage::Warn warn_;
    coverage::RomKey rom_;
    RomMarks marks_;
    coverage::Backlog backlog_;
    std::unique_ptr<Replay> replay_;
    std::optional<coverage::Survey> survey_;
    s64 frames_since_survey_ = 0;
    s64 frames_dropped_ = 0;
    bool has_begun_ = false;

    std::optional<coverage::LogShelf> shelf_;
    std::vector<std::filesystem::path> used_up_;  // to be removed once their marks are stored
    std::optional<u64> stored_revision_;
    s64 frames_stored_ = 0;
    s64 frames_added_ = 0;
    s64 unseen_when_stored_ = 0;
    bool has_looked_twice_ = false;
};

}  // namespace scarab::debugger
