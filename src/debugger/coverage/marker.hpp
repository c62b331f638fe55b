// Follows a replay, and marks what it does with the ROM.
#pragma once

#include "debugger/coverage/sweeps.hpp"
#include "player/follower.hpp"

namespace scarab::debugger::coverage {

class Marker final : public Follower {
public:
    explicit Marker(RomMarks& marks);

    // It may go on with another machine, which stands where the last one stopped.
    void watch(const Machine& machine);

private:
    static constexpr std::size_t register_count = 16;

    // MOVEM reads one word more than its registers take.
    static constexpr std::size_t most_reads = 2 * register_count + 1;

    // What the instruction under way has done.
    struct Deeds {
        u32 offset = 0;
        u16 opcode = 0;
        u16 extension = 0;
        u8 sent = 0;  // the mark for the port that it wrote to
        std::size_t read_count = 0;
        std::array<RomSpan, most_reads> reads{};
    };

    [[nodiscard]] const Attention& attention() const override { return attention_; }
    [[nodiscard]] bool holds_at(const Event& event) override;
    void flowed(Processor cpu, const FlowEvent& event) override;
    void run_ended(const Machine& machine) override;
    [[nodiscard]] std::any notes() const override { return {}; }
    void restore_notes(const std::any& /*notes*/) override {}

    [[nodiscard]] u32 offset_at(u32 address) const;
    void begin_instruction(u32 address);
    void end_instruction();
    void note_read(const Event& event);
    void follow_move();
    void follow_movem();
    [[nodiscard]] RomSpan span_of_reads(std::size_t first, std::size_t count) const;

    RomMarks& marks_;
    Sweeps sweeps_{marks_};
    Attention attention_;
    const Machine* machine_ = nullptr;
    Deeds deeds_;
    std::array<RomSpan, register_count> loaded_from_{};  // empty for a value from elsewhere
    std::array<RomSpan, register_count> before_interrupt_{};
};

}  // namespace scarab::debugger::coverage
