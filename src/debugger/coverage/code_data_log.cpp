#include "debugger/coverage/code_data_log.hpp"

#include <fmt/core.h>

#include "debugger/coverage/marker.hpp"
#include "debugger/past/past.hpp"
#include "formats/checksum.hpp"
#include "player/player.hpp"
#include "player/playhead.hpp"

namespace scarab::debugger {

namespace {

constexpr s64 frames_between_log_stores = 1800;
constexpr s64 frames_between_surveys = 30;

coverage::RomKey rom_key_of(const Player& player) {
    const std::span<const u8> rom = player.machine().rom().file();
    return {crc32_of(rom), rom.size()};
}

}  // namespace

// Of the first closed take. The marker stays for one that goes on where this ended.
struct CodeDataLog::Replay {
    explicit Replay(RomMarks& marks) : marker{marks} {}

    coverage::Marker marker;
    std::optional<Playhead> playhead;
    u64 strand = 0;
};

CodeDataLog::CodeDataLog(const Player& player, const std::optional<std::filesystem::path>& folder,
                         coverage::Warn warn)
    : player_{&player}, warn_{std::move(warn)}, rom_{rom_key_of(player)}, marks_{rom_.size} {
    if (folder) {
        shelf_.emplace(*folder, rom_, warn_);
        has_begun_ = shelf_->has_log();
    }
    if (has_begun_ && merge_stored()) {
        stored_revision_ = marks_.revision();
        adopt_stored_takes();
    }
}

CodeDataLog::~CodeDataLog() = default;

const coverage::Survey& CodeDataLog::survey() {
    if (!survey_ || survey_->revision != marks_.revision()) {
        survey_ = coverage::survey_of(marks_, player_->machine().rom().file());
    }
    frames_since_survey_ = 0;
    return *survey_;
}

const coverage::Survey& CodeDataLog::last_survey() {
    return survey_ ? *survey_ : survey();
}

std::optional<std::filesystem::path> CodeDataLog::file() const {
    return shelf_ ? std::optional{shelf_->log_file()} : std::nullopt;
}

void CodeDataLog::follow() {
    backlog_.follow(player_->playhead());
    drop_surplus_takes();
}

void CodeDataLog::follow_change_in(s64 frame) {
    backlog_.doubt(frame);
    follow();
}

bool CodeDataLog::turn_to(const Player& player) {
    follow();
    const bool is_same = rom_key_of(player) == rom_;
    player_ = is_same ? &player : player_;
    return is_same;
}

// The shortest goes. The first may be under way.
void CodeDataLog::drop_surplus_takes() {
    std::deque<coverage::Take>& takes = backlog_.closed;
    while (takes.size() > coverage::Backlog::most_takes) {
        const auto shortest =
            std::ranges::min_element(takes.begin() + 1, takes.end(), {}, &coverage::Take::frames);
        if (frames_dropped_ == 0 && has_begun_) {
            warn_(fmt::format(
                "The code/data log has {} stretches of play to catch up with, and drops the "
                "shortest from now on. The ROM map or the coverage command replays them.",
                coverage::Backlog::most_takes));
        }
        frames_dropped_ += shortest->frames();
        used_up_.push_back(shortest->file);
        takes.erase(shortest);
    }
}

void CodeDataLog::catch_up(Past& past) {
    begin();
    follow();
    const s64 whole = std::max<s64>(frames_unseen(), 1);
    while (replay_frame()) {
        past.set_share(whole - frames_unseen(), whole);
        past.breathe();
    }
}

bool CodeDataLog::work_for(std::chrono::duration<double> time) {
    const auto deadline = std::chrono::steady_clock::now() + time;
    follow();
    bool worked = false;
    while (replay_frame()) {
        worked = true;
        if (std::chrono::steady_clock::now() >= deadline) {
            break;
        }
    }
    const bool is_stale = survey_ && survey_->revision != marks_.revision();
    if (is_stale && (!worked || frames_since_survey_ >= frames_between_surveys)) {
        static_cast<void>(survey());
    }
    return worked || is_stale;
}

bool CodeDataLog::is_replaying() const {
    return replay_ && replay_->playhead;
}

bool CodeDataLog::replay_frame() {
    if (!is_replaying() && !begin_take()) {
        return false;
    }
    Playhead& playhead = *replay_->playhead;
    coverage::Take& take = backlog_.closed.front();
    if (playhead.run() < take.first) {
        playhead.travel();
        return true;
    }
    if (playhead.run() < take.end) {
        playhead.catch_up_frames();
        playhead.advance({});
    }
    const s64 reached = std::min(playhead.run(), take.end);
    frames_added_ += reached - take.first;
    frames_since_survey_ += reached - take.first;
    take.first = reached;
    if (take.frames() == 0) {
        end_take();
    }
    return true;
}

bool CodeDataLog::begin_take() {
    std::deque<coverage::Take>& takes = backlog_.closed;
    while (!takes.empty() && !takes.front().start) {
        if (auto whole = shelf_ ? shelf_->load(takes.front().file, true) : std::nullopt) {
            takes.front() = std::move(*whole);
        } else {
            takes.pop_front();
        }
    }
    if (takes.empty() && backlog_.growing.frames() > 0) {
        backlog_.cut(player_->playhead());
    }
    if (takes.empty()) {
        return false;
    }

    const coverage::Take& take = takes.front();
    if (!replay_ || take.strand == 0 || take.strand != replay_->strand) {
        replay_ = std::make_unique<Replay>(marks_);
        replay_->strand = take.strand;
    }
    const cartridge::Rom& rom = player_->machine().rom();
    const auto board = cartridge::parse_board(take.start->board);
    Script script;
    script.pads = take.pads;
    Playhead& playhead = replay_->playhead.emplace(rom.with_board(board ? **board : rom.board()),
                                                   *take.start, std::move(script), 0);
    playhead.set_outputs(Outputs::none());
    replay_->marker.watch(playhead.machine());
    playhead.follow(replay_->marker);
    return true;
}

void CodeDataLog::end_take() {
    if (const std::filesystem::path& file = backlog_.closed.front().file; !file.empty()) {
        used_up_.push_back(file);
    }
    backlog_.closed.pop_front();
    replay_->playhead.reset();
}

Bytes CodeDataLog::contents() const {
    return code_data_bytes({rom_.crc, frames_seen(), marks_.all()});
}

// The other log may have seen the same play, so the frames are not added.
Result<> CodeDataLog::merge(const std::filesystem::path& file) {
    const auto bytes = read_file(file, code_data_size_limit);
    if (!bytes) {
        return bytes.error();
    }
    const auto other = coverage::parse_log_of(rom_, *bytes);
    if (!other) {
        return file_error(file, other.error().message);
    }
    begin();
    marks_.merge(other->marks);
    frames_added_ += std::max<s64>(other->frames - frames_seen(), 0);
    return {};
}

bool CodeDataLog::merge_stored() {
    const auto stored = shelf_->read_log();
    if (!stored) {
        warn_(stored.error().message + ". It is left as it is, and this play is not added to it.");
        shelf_.reset();
        return false;
    }
    marks_.merge(stored->marks);
    frames_stored_ = std::max(frames_stored_, stored->frames);
    return true;
}

void CodeDataLog::adopt_stored_takes() {
    for (const std::filesystem::path& file : shelf_->take_files()) {
        const bool is_known = file == backlog_.growing.file ||
                              std::ranges::count(backlog_.closed, file, &coverage::Take::file) +
                                      std::ranges::count(used_up_, file) >
                                  0;
        if (auto take = is_known ? std::nullopt : shelf_->load(file, false)) {
            backlog_.closed.push_back(std::move(*take));
        }
    }
    drop_surplus_takes();
}

Result<> CodeDataLog::store(bool at_once) {
    follow();
    if (!shelf_ || !has_begun_) {
        return {};
    }
    // The session that this one replaced has stored its last play only after this one opened.
    if (!std::exchange(has_looked_twice_, true)) {
        adopt_stored_takes();
    }
    const s64 news = std::max(frames_added_, frames_unseen() - unseen_when_stored_);
    if (!at_once && news < frames_between_log_stores && stored_revision_) {
        return {};
    }
    const platform::FolderLock lock = shelf_->lock();
    const bool has_changed =
        stored_revision_ != marks_.revision() || frames_added_ > 0 || !shelf_->has_log();
    if ((has_changed || shelf_->has_news()) && !merge_stored()) {
        return {};
    }
    Result<> stored = has_changed || !shelf_->has_log() ? store_log() : Result<>{};
    if (!stored) {
        return stored;
    }
    stored_revision_ = marks_.revision();
    return store_takes();
}

Result<> CodeDataLog::store_log() {
    Result<> written = shelf_->write_log({rom_.crc, frames_seen(), marks_.all()});
    if (written) {
        frames_stored_ += std::exchange(frames_added_, 0);
    }
    return written;
}

Result<> CodeDataLog::store_takes() {
    for (const std::filesystem::path& file : std::exchange(used_up_, {})) {
        std::error_code ignored;
        std::filesystem::remove(file, ignored);
    }
    for (coverage::Take& take : backlog_.closed) {
        if (Result<> kept = shelf_->keep(take); !kept) {
            return kept;
        }
    }
    unseen_when_stored_ = frames_unseen();
    return shelf_->keep(backlog_.growing);
}

}  // namespace scarab::debugger
