#include "remote/dap/messages.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace scarab::remote::dap {

namespace {

constexpr int deepest_nesting = 32;

std::optional<std::size_t> content_length_in(std::string_view header) {
    constexpr std::string_view name = "content-length:";
    LineReader lines{header};
    while (const auto line = lines.next()) {
        if (to_lower(*line).starts_with(name)) {
            return whole_number<std::size_t>(trimmed(line->substr(name.size())));
        }
    }
    return std::nullopt;
}

}  // namespace

Result<std::optional<std::string>> MessageReader::next() {
    constexpr std::string_view end_of_header = "\r\n\r\n";
    const std::string_view start = std::string_view{unread_}.substr(0, longest_header);
    const std::size_t header_size = start.find(end_of_header);
    if (header_size == std::string_view::npos && start.size() < longest_header) {
        return {};
    }
    const auto length = content_length_in(start.substr(0, header_size));
    if (header_size == std::string_view::npos || !length) {
        return Error{quoted_excerpt(start) + " is no header of the Debug Adapter Protocol"};
    }
    if (*length > longest_content) {
        return Error{
            fmt::format("a message is longer than the limit of {} bytes", longest_content)};
    }
    const std::size_t first = header_size + end_of_header.size();
    if (unread_.size() < first + *length) {
        return {};
    }
    std::optional content = unread_.substr(first, *length);
    unread_.erase(0, first + *length);
    return content;
}

Result<Json> parse_content(std::string_view content) {
    bool is_too_deep = false;
    const auto is_shallow = [&](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
        is_too_deep |= depth > deepest_nesting;
        return !is_too_deep;
    };
    Json message = Json::parse(content, is_shallow, false);
    if (is_too_deep) {
        return Error{fmt::format("a message is nested more than {} deep", deepest_nesting)};
    }
    return message.is_object() ? Result<Json>{std::move(message)}
                               : Error{quoted_excerpt(content) + " is no JSON object"};
}

std::string framed(const Json& message) {
    const std::string content = message.dump(-1, ' ', false, Json::error_handler_t::replace);
    return fmt::format("Content-Length: {}\r\n\r\n{}", content.size(), content);
}

Result<Processor> thread_in(const Json& arguments) {
    const auto id = member_or<s64>(arguments, "threadId", thread_id(Processor::M68k));
    for (const Processor cpu : all_processors) {
        if (id == thread_id(cpu)) {
            return cpu;
        }
    }
    return Error{fmt::format("there is no thread {}", id)};
}

FrameId FrameId::in(const Json& arguments) {
    const auto number = member_or<u32>(arguments, "frameId", 0);
    return {number % 4 == thread_id(Processor::Z80) ? Processor::Z80 : Processor::M68k, number / 4};
}

std::string memory_reference(Location where) {
    return fmt::format("0x{:08X}", u64{static_cast<u8>(where.space)} << 32 | where.address);
}

Result<Reference> Reference::in(const Json& arguments, const char* key) {
    const std::string text = to_lower(arguments.at(key).get<std::string>());
    const auto number =
        text.starts_with("0x") ? whole_number<u64>(text.substr(2), 16) : whole_number<u64>(text);
    if (!number || *number >> 32 >= all_spaces.size()) {
        return Error{quoted_excerpt(text) + " is no address"};
    }
    const Space space = all_spaces[*number >> 32];
    const auto address = static_cast<u32>(*number);
    return Reference{space, s64{space == Space::M68k ? bits<23, 0>(address) : address} +
                                member_or<s32>(arguments, "offset", 0)};
}

}  // namespace scarab::remote::dap
