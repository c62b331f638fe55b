// The answers to questions about the past, as text and as JSON.
#pragma once

#include "debugger/commands/json.hpp"
#include "debugger/origins/answers.hpp"
#include "debugger/session.hpp"

namespace scarab::debugger::commands {

[[nodiscard]] std::string row_text(const Session& session, const Answer::Row& row);
[[nodiscard]] std::string answer_text(const Session& session, const Answer& answer);

[[nodiscard]] Json dma_json(const Session& session, const DmaRun& dma);
[[nodiscard]] Json::Members write_json(const Session& session, const Write& write,
                                       const Answer::Row& row);
[[nodiscard]] Json::List chain_json(const Session& session, const Past& past, const Chain& chain);

[[nodiscard]] Json::Members operator+(Json::Members members, const Json::Members& more);

// The words are in the order of the enumeration.
template <typename Enum>
[[nodiscard]] Json word_for(Enum value, std::initializer_list<std::string_view> words) {
    return words.begin()[static_cast<std::size_t>(value)];
}

}  // namespace scarab::debugger::commands
