#include "fuzz/workshop.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "fuzz/reader.hpp"

namespace scarab::robustness {

namespace fs = std::filesystem;

Workshop::Workshop(const fs::path& folder) : folder_{fs::absolute(folder)} {
    fs::create_directory(folder_ / "output");
    fs::current_path(folder_ / "output");
}

Workshop::~Workshop() {
    std::error_code ignored;
    fs::current_path(outside_, ignored);
}

std::unique_ptr<debugger::Session> Workshop::fresh_game() const {
    for (const auto& entry : fs::directory_iterator{folder_ / "output"}) {
        fs::remove_all(entry);
    }
    debugger::SessionOptions options;
    options.rom = folder_ / "game.bin";
    return open_session(options);
}

debugger::Session& Workshop::stopped_game() {
    if (!stopped_) {
        stopped_ = fresh_game();
        for (const char* line : {"until game.c:63", "assert damage == 1"}) {
            promise(!obey(*stopped_, line, 20).failed, "the C game does not run", line);
        }
    }
    return *stopped_;
}

const Bytes& Workshop::sample_state() {
    if (state_.empty()) {
        const auto session = open_session({});
        for (const char* line : {"cheat FFFE12:0009", "frame 40", "line 60", "set d7 = 1",
                                 "set [$FFF000].w = 2", "step 9", "cycle"}) {
            promise(!obey(*session, line, 50).failed, "the sample does not run", line);
        }
        state_ = session->player().state();
    }
    return state_;
}

fs::path Workshop::file_of(std::span<const u8> bytes) const {
    fs::path file = folder_ / "input";
    std::ofstream{file, std::ios::binary} << text_of(bytes);
    return file;
}

std::unique_ptr<debugger::Session> open_session(const debugger::SessionOptions& options) {
    auto session = debugger::Session::open(options);
    promise(is_taken(session), "the game does not open", session ? "" : session.error().message);
    return std::move(*session);
}

bool may_leave_folder(std::string_view text) {
    return text.find_first_of("/~") != std::string_view::npos;
}

debugger::Reply obey(debugger::Session& session, std::string_view line, int turns) {
    debugger::Console console{session};
    std::optional<debugger::Reply> reply = console.execute(line);
    if (!reply) {
        for (int turn = 0; turn < turns && session.running(); ++turn) {
            session.advance({});
        }
        session.pause();
        reply = console.stop_reply();
    }
    promise_plain(reply->text);
    promise(reply->json.empty() || nlohmann::json::accept(reply->json), "not JSON", reply->json);
    return *reply;
}

}  // namespace scarab::robustness
