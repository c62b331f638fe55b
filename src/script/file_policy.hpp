// Which files a script may read and write.
#pragma once

#include "debugger/commands/file_gate.hpp"
#include "debugger/session.hpp"

namespace scarab::script {

class FilePolicy {
public:
    // Names are taken from `folder`. Unless `unsafe`, they must stay in it.
    FilePolicy(const debugger::Session& session, const std::filesystem::path& folder, bool unsafe);

    // The file that a name means.
    Result<std::filesystem::path> admit(const std::filesystem::path& name,
                                        debugger::FileAccess access) const;

private:
    [[nodiscard]] std::string objection_to(const std::filesystem::path& file,
                                           debugger::FileAccess access) const;

    const debugger::Session& session_;
    std::filesystem::path folder_;  // without links
    bool unsafe_;
};

// Lua source, less a byte-order mark and a first line that starts with '#'.
Result<std::string> read_source(const std::filesystem::path& file);

}  // namespace scarab::script
