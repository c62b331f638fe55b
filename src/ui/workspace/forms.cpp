#include "ui/workspace/forms.hpp"

#include <fmt/core.h>

#include <limits>
#include <utility>

#include "base/text.hpp"
#include "debugger/commands/arguments.hpp"
#include "debugger/expressions/expression.hpp"
#include "debugger/variables/variables.hpp"
#include "ui/workspace/desk.hpp"

namespace scarab::ui {

using debugger::Session;

namespace {

Result<u32> count_from(const Session& session, std::string_view text, const char* what,
                       u32 if_empty) {
    if (trimmed(text).empty()) {
        return if_empty;
    }
    const auto value = session.evaluate(text);
    if (!value) {
        return Error{fmt::format("{}: {}", what, value.error().message)};
    }
    if (*value < 1 || *value > std::numeric_limits<s32>::max()) {
        return Error{fmt::format("{} must be from 1 to {}", what, std::numeric_limits<s32>::max())};
    }
    return static_cast<u32>(*value);
}

}  // namespace

Question name_question(const Session& session, Location where) {
    const debugger::Label* label = session.symbols().at(session.inspector().without_mirrors(where));
    return {
        "Name this address", session.inspector().describe(where),
        label != nullptr ? label->name : "", "An empty name removes your own.",
        [where](Session& game, const std::string& name) { return game.set_label(where, name); }};
}

Question comment_question(const Session& session, Location where) {
    return {
        "Comment on this address", session.inspector().describe(where), session.comment_at(where),
        "An empty comment removes it.",
        [where](Session& game, const std::string& text) { return game.set_comment(where, text); }};
}

Question value_question(const std::string& target) {
    return {"Set a value", target, "", "A number, such as $FF or 255, or an expression.",
            [target](Session& game, const std::string& text) -> Result<> {
                const auto changed = debugger::assign(game, {.expression = target}, text);
                return changed ? Result<>{} : changed.error();
            }};
}

Question saving_question(const char* title, std::string subject, const std::filesystem::path& usual,
                         Question::Answer save) {
    return {
        title, std::move(subject), usual.string(), "The path of the file to write.",
        [save = std::move(save), warned_of = std::string{}](
            Session& game, const std::string& typed) mutable -> Result<> {
            const std::string file = debugger::commands::expand_home(typed);
            std::error_code ignored;
            if (std::filesystem::exists(file, ignored) && std::exchange(warned_of, file) != file) {
                return Error{"That file exists. Enter again replaces it."};
            }
            return save(game, file);
        }};
}

Question save_range_question(Location start, u32 length, const std::filesystem::path& usual) {
    return saving_question("Save these bytes",
                           fmt::format("{} from {}", length, debugger::address_text(start)), usual,
                           [=](Session& game, const std::string& file) {
                               return game.save_range(start, length, file);
                           });
}

BreakpointForm BreakpointForm::of(const debugger::BreakpointSpec& spec, std::optional<int> id) {
    return {id, spec, spec.length == 0 ? "" : std::to_string(spec.length),
            spec.from_hit == 1 ? "" : std::to_string(spec.from_hit)};
}

Result<> BreakpointForm::submit(Session& session) const {
    const bool has_range =
        spec.trigger != debugger::Trigger::Execute && spec.trigger != debugger::Trigger::Catch;
    const auto bytes = count_from(session, has_range ? length : "", "The length", 0);
    const auto first_hit = count_from(session, from_hit, "The first hit", 1);
    if (!bytes || !first_hit) {
        return bytes ? first_hit.error() : bytes.error();
    }
    debugger::BreakpointSpec whole = spec;
    whole.where = trimmed(spec.where);
    whole.condition = trimmed(spec.condition);
    whole.length = *bytes;
    whole.from_hit = *first_hit;
    if (id) {
        return session.change_breakpoint(*id, whole);
    }
    const auto added = session.add_breakpoint(whole);
    return added ? Result<>{} : added.error();
}

}  // namespace scarab::ui
