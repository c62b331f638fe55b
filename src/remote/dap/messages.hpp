// The framing of the Debug Adapter Protocol, and how it writes lines, threads and addresses.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "base/flow.hpp"
#include "base/result.hpp"

namespace scarab::remote::dap {

// Asking it for what a message lacks throws, and the adapter answers that with an error.
using Json = nlohmann::json;

class MessageReader {
public:
    static constexpr std::size_t longest_header = 1024;
    static constexpr std::size_t longest_content = std::size_t{16} << 20;

    void add(std::string_view bytes) { unread_ += bytes; }
    // The content of the next whole message. After an error, no later one can be found.
    [[nodiscard]] Result<std::optional<std::string>> next();

private:
    std::string unread_;
};

// An object, nested no deeper than a request needs.
[[nodiscard]] Result<Json> parse_content(std::string_view content);
[[nodiscard]] std::string framed(const Json& message);

// Some clients write null for what they leave out.
template <typename Value>
[[nodiscard]] Value member_or(const Json& object, const char* key, Value otherwise) {
    const auto found = object.find(key);
    return found == object.end() || found->is_null() ? std::move(otherwise) : found->get<Value>();
}

[[nodiscard]] inline std::string text_member(const Json& object, const char* key) {
    return member_or<std::string>(object, key, "");
}

// What the client has said of itself.
struct Client {
    int first_line = 1;
    int first_column = 1;
    bool takes_types = false;
    bool takes_invalidated = false;

    [[nodiscard]] s64 line_for_it(s64 line) const { return line - 1 + first_line; }
};

// Each CPU is a thread.
[[nodiscard]] constexpr int thread_id(Processor cpu) {
    return cpu == Processor::M68k ? 1 : 2;
}
[[nodiscard]] Result<Processor> thread_in(const Json& arguments);

struct FrameId {
    Processor cpu = Processor::M68k;
    u32 depth = 0;

    [[nodiscard]] u32 number() const { return depth << 2 | thread_id(cpu); }
    // The 68000's innermost, if the arguments name none.
    [[nodiscard]] static FrameId in(const Json& arguments);
};

// A number, since editors do sums with it: the address, with its space above the 32nd bit.
[[nodiscard]] std::string memory_reference(Location where);
// A reference and its "offset", which may lead out of the space.
struct Reference {
    Space space = Space::M68k;
    s64 address = 0;

    [[nodiscard]] static Result<Reference> in(const Json& arguments, const char* key);
};

}  // namespace scarab::remote::dap
