#include "debugger/commands/answer_report.hpp"

#include <fmt/core.h>

#include "debugger/commands/inquiry.hpp"
#include "debugger/commands/wording.hpp"

namespace scarab::debugger::commands {

namespace {

Json role_json(Role role) {
    return word_for(role, {"data", "base", "index", "destination", "condition"});
}

Json::Members holder_json(const Session& session, const Holder& holder) {
    if (holder.is_memory()) {
        return place_json(session, holder.start) + Json::Members{{"size", holder.size}};
    }
    return {{"cpu", cpu_word(processor_of(holder.reg))},
            {"register", holder_text(Holder::of(holder.reg), session.inspector())},
            {"mask", holder.mask}};
}

}  // namespace

Json dma_json(const Session& session, const DmaRun& dma) {
    const bool is_fill = dma.kind == DmaRun::Kind::Fill;
    return Json::Members{{"kind", word_for(dma.kind, {"transfer", "fill", "copy"})},
                         {"source", is_fill ? Json{} : Json{place_json(session, dma.source)}},
                         {"target", place_json(session, dma.target)},
                         {"length", dma.length}};
}

std::string row_text(const Session& session, const Answer::Row& row) {
    const std::string indent(2 * static_cast<std::size_t>(row.depth), ' ');
    std::string text = fmt::format("{}{}\n", indent, row.text);
    if (row.site) {
        text += fmt::format("{}    {}: {}\n", indent, site_text(session, *row.site),
                            row.site->instruction);
    }
    return text;
}

std::string answer_text(const Session& session, const Answer& answer) {
    std::string text = answer.heading + ":\n";
    for (const Answer::Row& row : answer.rows) {
        text += row_text(session, row);
    }
    return text + answer.remark;
}

Json::Members operator+(Json::Members members, const Json::Members& more) {
    members.insert(members.end(), more.begin(), more.end());
    return members;
}

Json::Members write_json(const Session& session, const Write& write, const Answer::Row& row) {
    Json::List inputs;
    for (const Input& input : write.inputs) {
        inputs.emplace_back(
            Json::Members{{"role", role_json(input.role)},
                          {"in", word_for(input.store, {"register", "ram", "rom", "port"})},
                          {"holder", holder_json(session, input.holder)},
                          {"value", shown_value(input.holder, input.value)}});
    }
    const Json::Members no_site{
        {"pc", {}}, {"label", {}}, {"frame", write.happened() ? Json{write.frame} : Json{}}};
    return (write.site ? site_json(session, *write.site) : no_site) +
           Json::Members{{"by", word_for(write.author, {"nobody", "instruction", "exception", "dma",
                                                        "reset", "user", "cheat"})},
                         {"holder", holder_json(session, write.holder)},
                         {"old", shown_value(write.holder, write.old_value)},
                         {"new", shown_value(write.holder, write.new_value)},
                         {"inputs", inputs},
                         {"dma", write.dma ? dma_json(session, *write.dma) : Json{}},
                         {"certain", !write.may_be_superseded},
                         {"text", row.text}};
}

Json::List chain_json(const Session& session, const Past& past, const Chain& chain) {
    const Answer answer = answer_of(past, chain);
    Json::List links;
    for (const Link& link : chain) {
        links.emplace_back(write_json(session, link.write, answer.rows[links.size()]) +
                           Json::Members{{"depth", link.depth},
                                         {"role", role_json(link.role)},
                                         {"times", link.times},
                                         {"restores", link.restores},
                                         {"cut", link.is_cut}});
    }
    return links;
}

}  // namespace scarab::debugger::commands
