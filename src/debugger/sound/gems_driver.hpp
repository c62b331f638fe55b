// The GEMS driver in a running game: whether it is there, what it is told, and its samples.
#pragma once

#include "debugger/past/site.hpp"
#include "formats/gems.hpp"

namespace scarab::debugger {
class Past;
class Session;
}  // namespace scarab::debugger

namespace scarab::debugger::sound {

struct GemsDriver {
    std::optional<u32> library;  // an address in the 68000's side of it
    std::optional<gems::Banks> banks;

    [[nodiscard]] bool is_there() const { return library || banks; }
};

// By the ROM's code. It reads the whole file.
[[nodiscard]] GemsDriver gems_in_rom(const Machine& machine);
// The first command sets the banks, and stays in the ring until that has gone round.
[[nodiscard]] std::optional<gems::Banks> banks_in_ring(const Machine& machine);
// By both, and failing those by a search of the past for that command.
[[nodiscard]] GemsDriver find_gems(Past& past);

struct SentCommand {
    gems::Command command;
    Site site;  // of the instruction that wrote its mark

    // The innermost of the site's stack that lies outside the library.
    [[nodiscard]] const StackEntry& sender() const;
};

// The newest that many in the runs from `earliest` on, oldest first.
[[nodiscard]] std::vector<SentCommand> gems_commands(Past& past, std::size_t most,
                                                     s64 earliest = 0);

// The commands of a game, kept up to date at the cost of a replay only when one has been sent.
class GemsLog {
public:
    static constexpr std::size_t most_kept = 1000;

    // For each time that it is looked at. After a long leap it starts again from there.
    void follow(const Session& session);
    // For a job: replaces them with those of the whole past.
    void fill(Past& past);

    [[nodiscard]] const std::vector<SentCommand>& commands() const { return commands_; }
    // Whether earlier ones may be missing that `fill` would find.
    [[nodiscard]] bool lacks_earlier() const { return lacks_earlier_; }

private:
    std::vector<SentCommand> commands_;
    bool lacks_earlier_ = true;
    std::optional<u64> past_revision_;
    Moment known_from_;
    Moment known_until_;
    Bytes ring_;  // at that moment, with its index
};

[[nodiscard]] Result<std::vector<gems::Sample>> gems_samples(const Inspector& inspector, u32 table);
[[nodiscard]] Bytes sample_levels(const Inspector& inspector, const gems::Sample& sample);
// At the sample's own rate, unless another is given.
Result<> save_sample(const Session& session, const gems::Sample& sample,
                     const std::filesystem::path& file, std::optional<u32> rate = {});
// "sample-007.wav".
[[nodiscard]] std::string sample_file_name(const gems::Sample& sample);
// Each that is in use, under that name. The folder is made if need be. Gives their number.
Result<std::size_t> save_samples(const Session& session, std::span<const gems::Sample> samples,
                                 const std::filesystem::path& folder, std::optional<u32> rate = {});

}  // namespace scarab::debugger::sound
