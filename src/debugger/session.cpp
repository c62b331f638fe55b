// Running, looking and editing.
#include <fmt/core.h>

#include "debugger/places.hpp"
#include "debugger/project_limits.hpp"
#include "debugger/session_parts.hpp"
#include "debugger/variables/in_frame.hpp"
#include "formats/symbols/words.hpp"
#include "machine/memory.hpp"

namespace scarab::debugger {

Session::Session(std::unique_ptr<Parts> parts) : parts_{std::move(parts)} {}

const Player& Session::player() const {
    return *parts_->player;
}

Inspector Session::inspector() const {
    return {player().machine(), symbols(), &code_data_log().marks()};
}

CodeDataLog& Session::code_data_log() {
    return *parts_->code_data_log;
}

const CodeDataLog& Session::code_data_log() const {
    return *parts_->code_data_log;
}

RamSearch& Session::ram_search() {
    return parts_->ram_search;
}

const SymbolTable& Session::symbols() const {
    return parts_->symbols.table;
}

Log& Session::log() {
    return parts_->log;
}

Processor Session::cpu() const {
    return parts_->runner.selected_cpu;
}

void Session::select_cpu(Processor cpu) {
    parts_->runner.selected_cpu = cpu;
    ++parts_->changes;
}

Result<> Session::start(const Goal& goal) {
    parts_->tell_of_steering(Steering::Start);
    parts_->end_job();
    if (goal.is_backwards()) {
        return start_backwards(goal);
    }
    auto started = parts_->runner.start(goal);
    if (started) {
        parts_->remember_registers();
    }
    return started;
}

const Frame* Session::advance(Pads pads) {
    return scripts() != nullptr && scripts()->is_active() ? advance_with_scripts(pads)
                                                          : advance_alone(pads);
}

const Frame* Session::advance_alone(Pads pads) {
    if (parts_->job) {
        parts_->advance_job(revision());
        return nullptr;
    }
    const Frame* const frame = parts_->runner.advance(pads);
    code_data_log().follow();
    parts_->keep_recording(Player::When::Due);
    parts_->tell_warnings();
    return frame;
}

void Session::pause() {
    parts_->tell_of_steering();
    parts_->end_job();
    parts_->runner.pause();
}

bool Session::running() const {
    return parts_->job || parts_->runner.running();
}

const Stop& Session::last_stop() const {
    return parts_->runner.last_stop();
}

u64 Session::revision() const {
    return parts_->changes + parts_->runner.stops();
}

const Picture& Session::picture() const {
    static const Picture none;
    const Frame* const frame = player().playhead().last_frame();
    return frame != nullptr ? frame->picture : none;
}

void Session::press(Buttons buttons, s64 frames) {
    parts_->runner.press(buttons, frames);
}

void Session::reset() {
    parts_->tell_of_steering();
    parts_->runner.change_between_runs(PressReset{});
}

Result<> Session::go_to_frame(s64 frame) {
    parts_->tell_of_steering();
    parts_->remember_registers();
    return parts_->runner.go_to_frame(frame);
}

void Session::set_attended(bool attended) {
    parts_->runner.set_attended(attended);
}

Result<s64> Session::evaluate(std::string_view expression) const {
    const auto parsed = Expression::parse(expression, InFrame{*this, 0}.context);
    return parsed ? parsed->evaluate(inspector()) : parsed.error();
}

Result<Location> Session::locate(std::string_view address) const {
    const auto parsed = parse_address(address, InFrame{*this, 0}.context);
    return parsed ? Result{parsed->where} : parsed.error();
}

void Session::Parts::remember_registers() {
    for (const Processor cpu : all_processors) {
        registers_before[cpu].clear();
        for (const Register& which : registers_of(cpu)) {
            registers_before[cpu].push_back(which.read(player->machine()));
        }
    }
}

std::vector<RegisterValue> Session::registers(Processor cpu) const {
    std::vector<RegisterValue> values;
    const auto all = registers_of(cpu);
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (all[index].listed) {
            const u32 value = all[index].read(player().machine());
            values.push_back({&all[index], value, value != parts_->registers_before[cpu][index]});
        }
    }
    return values;
}

std::vector<StackEntry> Session::backtrace(Processor cpu) const {
    return backtrace_of(parts_->runner.call_stack(cpu), cpu, inspector());
}

void Session::track_writes(bool wanted) {
    parts_->runner.track_writes(wanted);
}

bool Session::recently_written(Location where) const {
    return parts_->runner.recent_writes().contains(without_mirrors(player().machine(), where));
}

Result<> Session::Parts::edit(Change change) {
    if (player->playhead().edits_in_run() >= most_edits_in_a_run) {
        return Error{fmt::format("a frame takes up to {} edits", most_edits_in_a_run)};
    }
    // The log finds an edit of a frame that is new to it by itself, which spares a busy script.
    const bool was_logged = !runner.running() || player->playhead().held_at();
    player->playhead().edit(std::move(change));
    if (was_logged) {
        code_data_log->follow_change_in(player->playhead().run());
    }
    runner.hang_watch.start_afresh();
    ++changes;
    return {};
}

Result<> Session::assign(std::string_view target, s64 value) {
    return assign_untyped(*this, target, value, 0);
}

Result<> Session::set_register(const Register& which, u32 value) {
    const Machine& machine = player().machine();
    if (machine.inside_instruction(which.cpu)) {
        return Error{fmt::format("the {} is inside an instruction: step it first",
                                 processor_name(which.cpu))};
    }
    if (which.cpu == Processor::M68k && which.name == "pc") {
        if (machine.why_frozen()) {
            return Error{"the 68000 is frozen"};
        }
        if (const auto executor = executor_of({Space::M68k, bits<23, 0>(value)}); !executor) {
            return executor.error();
        }
    }
    if (auto fits = check_fits(value, which.bits); !fits) {
        return fits;
    }
    return parts_->edit(SetRegister{&which, value});
}

Result<> Session::write(Location start, std::span<const u8> bytes) {
    const Machine& machine = player().machine();
    if (auto inside = check_range(machine, start, bytes.size()); !inside) {
        return inside;
    }
    for (u32 offset = 0; offset < bytes.size(); ++offset) {
        if (!peek(machine, start + offset)) {
            return Error{
                fmt::format("there is no memory at {}", inspector().describe(start + offset))};
        }
    }
    return parts_->write({start, {bytes.begin(), bytes.end()}});
}

std::span<const Breakpoint> Session::breakpoints() const {
    return parts_->breakpoints.all();
}

void Session::Parts::breakpoints_changed() {
    runner.breakpoints_changed();
    ++changes;
}

Result<int> Session::add_breakpoint(const BreakpointSpec& spec) {
    parts_->breakpoints_changed();
    return parts_->breakpoints.add(spec, inspector(), c_frames(*this, 0));
}

Result<> Session::change_breakpoint(int id, const BreakpointSpec& spec) {
    parts_->breakpoints_changed();
    return parts_->breakpoints.change(id, spec, inspector());
}

Result<> Session::remove_breakpoint(int id) {
    parts_->breakpoints_changed();
    return parts_->breakpoints.remove(id);
}

const Breakpoint* Session::breakpoint_at(Location where) const {
    const Location plain = code_location(player().machine(), where);
    for (const Breakpoint& breakpoint : breakpoints()) {
        if (breakpoint.spec.trigger == Trigger::Execute && breakpoint.location == plain) {
            return &breakpoint;
        }
    }
    return nullptr;
}

Result<> Session::toggle_breakpoint(Location where) {
    if (const Breakpoint* present = breakpoint_at(where)) {
        return remove_breakpoint(present->id);
    }
    BreakpointSpec spec;
    spec.where = lasting_address(where, inspector());
    spec.cpu = processor_in(where.space);
    const auto added = add_breakpoint(spec);
    return added ? Result<>{} : added.error();
}

Result<> Session::set_label(Location where, const std::string& name) {
    auto accepted = parts_->notebook.set_label(without_mirrors(player().machine(), where), name,
                                               parts_->symbols.table);
    parts_->breakpoints.bind_again_in_place(inspector());
    parts_->breakpoints_changed();
    return accepted;
}

Result<> Session::set_comment(Location where, const std::string& text) {
    ++parts_->changes;
    return parts_->notebook.set_comment(without_mirrors(player().machine(), where), text,
                                        symbols());
}

std::string Session::comment_at(Location where) const {
    return parts_->notebook.comment_at(without_mirrors(player().machine(), where));
}

const std::vector<std::string>& Session::watches() const {
    return parts_->watches;
}

Result<> Session::set_watches(std::vector<std::string> expressions) {
    if (expressions.size() > most_watches) {
        return Error{fmt::format("there can be no more than {} displays", most_watches)};
    }
    if (!std::ranges::all_of(expressions, symbol_words::is_utf8)) {
        return Error{"a display must be UTF-8 text"};
    }
    parts_->watches = std::move(expressions);
    ++parts_->changes;
    return {};
}

}  // namespace scarab::debugger
