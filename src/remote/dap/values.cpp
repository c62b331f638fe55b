#include "remote/dap/values.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "debugger/commands/wording.hpp"

namespace scarab::remote::dap {

using debugger::Variable;

namespace {

constexpr u32 most_children_at_once = 0x10000;

Variable register_variable(const debugger::Session& session, const debugger::RegisterValue& each) {
    const Register& which = *each.which;
    Variable variable{.name = std::string{which.name},
                      .text = fmt::format("${:0{}X}", each.value, (which.bits + 3) / 4),
                      .expression = fmt::format("{}.{}", cpu_word(which.cpu), which.name),
                      .assignable = true};
    if (debugger::commands::holds_addresses(which)) {
        variable.points_to = {space_of(which.cpu), bits<23, 0>(each.value)};
        const std::string label = session.inspector().label_of(*variable.points_to);
        variable.text += label.empty() ? "" : fmt::format(" <{}>", label);
    } else if (which.name == "sr" || which.name == "af") {
        variable.text += ' ' + flags_text(session.player().machine(), which.cpu);
    }
    return variable;
}

// A Z80's frame has no C variables.
std::size_t c_frame(FrameId frame) {
    return frame.cpu == Processor::M68k ? frame.depth : 0;
}

}  // namespace

Result<Json> Values::scopes(const Json& arguments) {
    const FrameId frame = FrameId::in(arguments);
    if (frame.depth >= session_.backtrace(frame.cpu).size()) {
        return Error{"there is no such frame"};
    }
    Json scopes = Json::array();
    const auto add = [&](const char* name, Container::Kind kind) -> Json& {
        return scopes.emplace_back(Json{{"name", name},
                                        {"variablesReference", reference_to({kind, frame})},
                                        {"expensive", false}});
    };
    if (frame.cpu == Processor::M68k && !debugger::locals(session_, frame.depth).empty()) {
        add("Locals", Container::Kind::Locals)["presentationHint"] = "locals";
    }
    add("Registers", Container::Kind::Registers)["presentationHint"] = "registers";
    if (frame.cpu == Processor::M68k) {
        add("Globals", Container::Kind::Globals);
    }
    return Json{{"scopes", std::move(scopes)}};
}

Result<Json> Values::variables(const Json& arguments) {
    const auto container = container_in(arguments);
    if (!container) {
        return container.error();
    }
    Json variables = Json::array();
    if (text_member(arguments, "filter") != ((*container)->parent.indexed ? "named" : "indexed")) {
        const auto count = member_or<u32>(arguments, "count", 0);
        for (const Variable& variable : content_of(
                 **container, member_or<u32>(arguments, "start", 0),
                 count == 0 ? most_children_at_once : std::min(count, most_children_at_once))) {
            Json& json = variables.emplace_back(value_json(variable, "value"));
            json["name"] = variable.name;
            if (!variable.expression.empty()) {
                json["evaluateName"] = variable.expression;
            }
            if (!variable.assignable) {
                json["presentationHint"]["attributes"] = {"readOnly"};
            }
        }
    }
    return Json{{"variables", std::move(variables)}};
}

Result<Json> Values::evaluate(const Json& arguments) {
    const auto variable = debugger::examine_source_text(
        session_, arguments.at("expression").get<std::string>(), c_frame(FrameId::in(arguments)));
    return variable ? Result<Json>{value_json(*variable, "result")} : variable.error();
}

Result<Json> Values::set_variable(const Json& arguments) {
    return assign(named(arguments), arguments);
}

Result<Json> Values::set_expression(const Json& arguments) {
    return assign(
        debugger::examine_source_text(session_, arguments.at("expression").get<std::string>(),
                                      c_frame(FrameId::in(arguments))),
        arguments);
}

Result<Variable> Values::named(const Json& arguments) const {
    const auto name = arguments.at("name").get<std::string>();
    if (member_or<u64>(arguments, "variablesReference", 0) == 0) {
        return debugger::examine_source_text(session_, name, c_frame(FrameId::in(arguments)));
    }
    const auto container = container_in(arguments);
    if (!container) {
        return container.error();
    }
    const auto index = (*container)->parent.indexed && name.size() > 2
                           ? whole_number<u32>(name.substr(1, name.size() - 2))
                           : std::nullopt;
    const auto content =
        content_of(**container, index.value_or(0), index ? 1 : most_children_at_once);
    const auto found = std::ranges::find(content, name, &Variable::name);
    return found != content.end() ? Result<Variable>{*found}
                                  : Error{"there is no variable " + quoted_excerpt(name)};
}

Result<const Values::Container*> Values::container_in(const Json& arguments) const {
    const u64 index = arguments.at("variablesReference").get<u64>() - 1;
    if (index >= containers_.size()) {
        return Error{"the game has moved on from those variables"};
    }
    return &containers_[index];
}

std::vector<Variable> Values::content_of(const Container& container, u32 first, u32 count) const {
    std::vector<Variable> all;
    switch (container.kind) {
        case Container::Kind::Children:
            return debugger::children(session_, container.parent, first, count);
        case Container::Kind::Locals:
            all = debugger::locals(session_, container.frame.depth);
            break;
        case Container::Kind::Globals: all = debugger::globals(session_); break;
        case Container::Kind::Registers:
            for (const debugger::RegisterValue& each : session_.registers(container.frame.cpu)) {
                all.push_back(register_variable(session_, each));
            }
            break;
    }
    all.erase(all.begin(), all.begin() + std::min<s64>(first, std::ssize(all)));
    all.resize(std::min<std::size_t>(count, all.size()));
    return all;
}

std::size_t Values::reference_to(Container container) {
    containers_.push_back(std::move(container));
    return containers_.size();
}

Json Values::value_json(const Variable& variable, const char* text_key) {
    Json json{{text_key, variable.text}, {"variablesReference", 0}};
    if (client_.takes_types && !variable.type.empty()) {
        json["type"] = variable.type;
    }
    if (variable.child_count > 0) {
        json["variablesReference"] = reference_to({Container::Kind::Children, {}, variable});
        json[variable.indexed ? "indexedVariables" : "namedVariables"] = variable.child_count;
    }
    if (const auto shown = variable.points_to ? variable.points_to : variable.location) {
        json["memoryReference"] = memory_reference(*shown);
    }
    return json;
}

Result<Json> Values::assign(const Result<Variable>& target, const Json& arguments) {
    const auto changed =
        target ? debugger::assign(session_, *target, arguments.at("value").get<std::string>())
               : target;
    return changed ? Result<Json>{value_json(*changed, "value")} : changed.error();
}

}  // namespace scarab::remote::dap
