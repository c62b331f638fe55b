#include "debugger/digging/rom_edits.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "debugger/digging/exports.hpp"
#include "debugger/digging/rom_pokes.hpp"
#include "debugger/session.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger {

namespace {

// The oldest steps are forgotten beyond this many bytes.
constexpr std::size_t rom_history_limit = 128 << 20;

std::size_t size_of_rom_step(const RomEdits::Step& step) {
    std::size_t size = 0;
    for (const RomEdits::Piece& piece : step) {
        size += sizeof piece + 2 * piece.after.size();
    }
    return size;
}

// Two banks may never be switched in together, so one that is out must not hold the others up.
Result<> write_rom_runs(Session& session, std::span<const ByteRun> runs,
                        std::span<const u8> image) {
    std::vector<Poke> pokes;
    Result<> outcome;
    for (const ByteRun& run : runs) {
        if (auto more = pokes_for(session.player().machine(), pieces_of({&run, 1}, image))) {
            std::ranges::move(*more, std::back_inserter(pokes));
        } else if (outcome) {
            outcome = more.error();
        }
    }
    for (const Poke& poke : pokes) {
        if (auto written = session.write(poke.start, poke.bytes); !written) {
            return written;
        }
    }
    return outcome || pokes.empty() ? outcome
                                    : Error{outcome.error().message + "; the rest is done"};
}

}  // namespace

RomEdits::RomEdits(std::span<const u8> file, u32 size)
    : file_size_{file.size()}, original_{file.begin(), file.end()} {
    original_.resize(std::max<std::size_t>(size, file_size_), cartridge::erased_byte);
    edited_ = original_;
}

const std::vector<ByteRun>& RomEdits::runs() const {
    if (!runs_) {
        runs_ = differing_runs(original_, edited_);
    }
    return *runs_;
}

std::size_t RomEdits::bytes_changed() const {
    std::size_t count = 0;
    for (const ByteRun& run : runs()) {
        count += run.length;
    }
    return count;
}

std::span<const u8> RomEdits::edited_file() const {
    const std::size_t end = runs().empty() ? 0 : runs().back().end();
    return edited().first(end > file_size_ ? end + end % 2 : file_size_);
}

Result<Bytes> RomEdits::patch(PatchFormat format) const {
    return make_rom_patch(original().first(file_size_), edited_file(), format);
}

void RomEdits::take(Step step) {
    std::erase_if(step, [&](Piece& piece) {
        if (piece.offset + piece.after.size() > edited_.size()) {
            return true;
        }
        const auto first = edited_.begin() + piece.offset;
        piece.before.assign(first, first + std::ssize(piece.after));
        return piece.before == piece.after;
    });
    if (step.empty()) {
        return;
    }
    put(step, &Piece::after);
    undone_.clear();
    done_size_ += size_of_rom_step(step);
    done_.push_back(std::move(step));
    while (done_.size() > 1 && done_size_ > rom_history_limit) {
        done_size_ -= size_of_rom_step(done_.front());
        done_.pop_front();
    }
}

void RomEdits::undo() {
    put(done_.back(), &Piece::before);
    done_size_ -= size_of_rom_step(done_.back());
    undone_.push_back(std::move(done_.back()));
    done_.pop_back();
}

void RomEdits::redo() {
    put(undone_.back(), &Piece::after);
    done_size_ += size_of_rom_step(undone_.back());
    done_.push_back(std::move(undone_.back()));
    undone_.pop_back();
}

void RomEdits::put(const Step& step, Bytes Piece::*side) {
    for (const Piece& piece : step) {
        std::ranges::copy(piece.*side, edited_.begin() + piece.offset);
    }
    runs_.reset();
    ++revision_;
}

std::vector<ByteRun> runs_out_of_step(const RomEdits& edits, const Player& player) {
    return differing_runs(edits.edited(), image_without_cheats(player, edits.edited()));
}

Result<> apply_rom_edits(Session& session) {
    const RomEdits& edits = session.rom_edits();
    return write_rom_runs(session, runs_out_of_step(edits, session.player()), edits.edited());
}

Result<> revert_rom_edit(Session& session, ByteRun run) {
    return write_rom_runs(session, {&run, 1}, session.rom_edits().original());
}

Result<> revert_all_rom_edits(Session& session) {
    return write_rom_runs(session, session.rom_edits().runs(), session.rom_edits().original());
}

Result<u16> mend_rom_checksum(Session& session) {
    constexpr u32 checksum_offset = 0x18E;
    const u16 sum = compute_checksum(session.rom_edits().edited_file());
    std::array<u8, 2> word{};
    store_be16(word.data(), sum);
    const auto written = session.write({Space::M68k, checksum_offset}, word);
    return written ? Result<u16>{sum} : written.error();
}

Result<PatchFormat> save_rom_patch(const Session& session, const std::filesystem::path& file) {
    const std::string ending = to_lower(file.extension().string());
    if (ending != ".ips" && ending != ".bps") {
        return file_error(file, "the name of a patch must end in .ips or .bps");
    }
    if (session.rom_edits().runs().empty()) {
        return Error{"the ROM has no edits"};
    }
    const PatchFormat format = ending == ".ips" ? PatchFormat::Ips : PatchFormat::Bps;
    const auto patch = session.rom_edits().patch(format);
    const auto written = patch ? digging::export_bytes(session, *patch, file)
                               : file_error(file, patch.error().message);
    return written ? Result<PatchFormat>{format} : written.error();
}

}  // namespace scarab::debugger
