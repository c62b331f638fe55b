#include "debugger/origins/answers.hpp"

#include <fmt/core.h>

#include "debugger/origins/touches.hpp"
#include "debugger/past/past.hpp"

namespace scarab::debugger {

namespace {

std::string times_text(u64 count) {
    return count == 1 ? "once" : count == 2 ? "twice" : fmt::format("{} times", count);
}

class Narrator {
public:
    explicit Narrator(const Past& past) : past_{past}, inspector_{past.present().inspector} {}

    [[nodiscard]] std::string name(const Holder& holder) const {
        return holder_text(holder, inspector_);
    }

    [[nodiscard]] std::string beginning() const {
        return past_.began_at_power_on() ? "power-on" : "the state was loaded";
    }

    [[nodiscard]] std::string change(const Write& write) const {
        if (!write.happened()) {
            return no_write(write);
        }
        std::string text = stored(write.holder, write.new_value);
        if (store_of(write.holder, inspector_.machine()) != Input::Store::Port) {
            text += write.old_value == write.new_value
                        ? ", as before"
                        : ", was " + value_text(write.holder, write.old_value);
        }
        if (write.target != write.holder && write.author != Write::Author::Dma) {
            text += fmt::format(" (a write to {})", name(write.target));
        }
        return text + author(write);
    }

    [[nodiscard]] std::string origin(const Link& link) const {
        const Write& write = link.write;
        std::string text = link.depth == 0 ? "" : std::string{role_prefix(link.role)};
        if (write.happened()) {
            text += stored(write.holder, write.new_value) + making(write) + author(write);
        } else {
            text += no_write(write);
        }
        if (link.times > 1) {
            const bool from_itself = write.kind != Transfer::Kind::Constant &&
                                     !write.inputs.empty() &&
                                     write.inputs[0].holder == write.holder;
            text += "; " + times_text(link.times);
            text += from_itself ? " since " + value_text(write.holder, link.first_value) : "";
        }
        if (link.restores != 0) {
            text += "; then saved and restored " + times_text(link.restores);
        }
        return text + (link.is_cut ? "; not followed further" : "");
    }

    [[nodiscard]] std::string reading(const Reader& reader) const {
        const std::string by = reader.actor == Actor::Dma ? " by a DMA"
                               : reader.is_interrupt      ? " by an interrupt"
                               : reader.actor == Actor::Z80 && reader.lowest.space != Space::Z80
                                   ? " by the Z80"
                                   : "";
        const std::string range =
            address_text(reader.lowest) +
            (reader.lowest == reader.highest ? "" : " to " + address_text(reader.highest));
        return fmt::format("{}{}: {}", times_text(reader.count), by, range);
    }

private:
    static std::string_view role_prefix(Role role) {
        switch (role) {
            case Role::Index: return "index: ";
            case Role::Base: return "pointer: ";
            case Role::Condition: return "condition: ";
            default: return "";
        }
    }

    [[nodiscard]] std::string stored(const Holder& holder, u32 value) const {
        return fmt::format("{} = {}", name(holder), value_text(holder, value));
    }

    [[nodiscard]] std::string no_write(const Write& write) const {
        const Input::Store store = store_of(write.holder, inspector_.machine());
        const std::string what = write.holder.size > 4 || store == Input::Store::Port
                                     ? name(write.holder)
                                     : stored(write.holder, write.new_value);
        if (store == Input::Store::Rom) {
            return what + ": it is in ROM";
        }
        return write.may_be_superseded
                   ? fmt::format("{}: no write found since {}", what, beginning())
                   : fmt::format("{}: nothing has written it since {}", what, beginning());
    }

    [[nodiscard]] std::string operand(const Input& input) const {
        const std::string_view kind =
            input.store == Input::Store::Rom                                ? "ROM "
            : input.store == Input::Store::Port && input.holder.is_memory() ? "port "
                                                                            : "";
        return std::string{kind} + name(input.holder);
    }

    [[nodiscard]] std::string making(const Write& write) const {
        if (write.author != Write::Author::Instruction) {
            return "";
        }
        std::string data;
        std::string conditions;
        for (const Input& input : write.inputs) {
            if (input.role == Role::Data || input.role == Role::Condition) {
                std::string& list = input.role == Role::Data ? data : conditions;
                list += (list.empty() ? "" : " and ") + operand(input);
                if (input.role != Role::Data || write.kind != Transfer::Kind::Copy) {
                    list += " = " + value_text(input.holder, input.value);
                }
            }
        }
        const std::string part = write.target.shared_with(write.holder) == write.holder
                                     ? ","
                                     : fmt::format(", with {}", name(write.target));
        if (data.empty()) {
            return part + (conditions.empty() ? " set by the code" : " decided by " + conditions);
        }
        return part + (write.kind == Transfer::Kind::Copy ? " copied from " : " made from ") + data;
    }

    [[nodiscard]] std::string dma(const Write& write) const {
        const std::string source =
            write.inputs.empty() ? "" : " from " + operand(write.inputs.front());
        if (!write.dma) {
            return fmt::format(", by a DMA{} that began before {}", source, beginning());
        }
        const auto& [kind, start, target, length] = *write.dma;
        return kind == DmaRun::Kind::Fill
                   ? fmt::format(", by a DMA fill of {} bytes at {}", length, address_text(target))
                   : fmt::format(",{} by a DMA{} of {} bytes from {} to {}", source,
                                 kind == DmaRun::Kind::Copy ? " copy" : "", length,
                                 inspector_.describe(start), address_text(target));
    }

    [[nodiscard]] std::string author(const Write& write) const {
        const bool of_z80 = write.site && write.site->cpu == Processor::Z80;
        switch (write.author) {
            case Write::Author::Exception:
                return fmt::format(", on entering the handler ({})",
                                   of_z80 ? "interrupt" : vector_name(write.vector));
            case Write::Author::Dma: return dma(write);
            case Write::Author::Reset:
                return write.site ? ", by a reset of the Z80"
                                  : fmt::format(", by the reset button in frame {}", write.frame);
            case Write::Author::User: return fmt::format(", by your edit in frame {}", write.frame);
            case Write::Author::Cheat: return fmt::format(", by a cheat in frame {}", write.frame);
            default: return "";
        }
    }

    const Past& past_;
    const Inspector& inspector_;
};

constexpr std::string_view gap_remark =
    "A register's distant past is searched only where keyframes show that it changed, so a write "
    "may be missing.";

}  // namespace

Answer answer_of(const Past& past, const Write& write) {
    const Narrator narrator{past};
    return {fmt::format("The last write to {}", narrator.name(write.holder)),
            {{write.site, narrator.change(write)}},
            std::string{write.may_be_superseded ? gap_remark : ""}};
}

Answer answer_of(const Past& past, const Holder& holder, const History& history) {
    const Narrator narrator{past};
    Answer answer{fmt::format("The history of {}, newest first", narrator.name(holder)), {}, {}};
    for (const Write& write : history.writes) {
        answer.rows.push_back({write.site, narrator.change(write)});
    }
    if (!history.is_complete) {
        answer.remark = fmt::format("There are more before these {}.", history.writes.size());
    } else if (!history.has_gaps) {
        answer.remark =
            fmt::format("{} since {}.", history.writes.empty() ? "Nothing" : "That is all",
                        narrator.beginning());
    }
    if (history.has_gaps) {
        answer.remark += (answer.remark.empty() ? "" : " ") + std::string{gap_remark};
    }
    return answer;
}

Answer answer_of(const Past& past, const Chain& chain) {
    const Narrator narrator{past};
    Answer answer;
    for (const Link& link : chain) {
        if (answer.rows.empty()) {
            answer.heading =
                fmt::format("Where {} came from, newest first", narrator.name(link.write.holder));
        }
        answer.rows.push_back({link.write.site, narrator.origin(link), link.depth});
        if (link.write.may_be_superseded) {
            answer.remark = gap_remark;
        }
    }
    return answer;
}

Answer answer_of(const Past& past, Location start, u32 length, const Readers& readers) {
    const Narrator narrator{past};
    Answer answer{
        fmt::format("What read {} in frames {} to {}", narrator.name(Holder::memory(start, length)),
                    readers.first_frame, readers.last_frame),
        {},
        readers.readers.empty() ? "Nothing did." : ""};
    if (!readers.is_complete) {
        answer.remark = fmt::format("There are more than these, which are the first {} to read it.",
                                    most_readers);
    }
    for (const Reader& reader : readers.readers) {
        answer.rows.push_back({reader.site, narrator.reading(reader)});
    }
    return answer;
}

}  // namespace scarab::debugger
