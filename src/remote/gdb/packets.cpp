#include "remote/gdb/packets.hpp"

#include <fmt/format.h>

#include <numeric>
#include <utility>

namespace scarab::remote::gdb {

namespace {

constexpr char control_c = '\x03';
constexpr std::size_t trailer_size = 3;  // '#' and the checksum

u8 checksum_of(std::string_view packet) {
    const auto bytes = bytes_of(packet);
    return static_cast<u8>(std::accumulate(bytes.begin(), bytes.end(), 0U));
}

Message checked(std::string whole) {
    const auto claimed = whole_number<u8>(std::string_view{whole}.substr(whole.size() - 2), 16);
    whole.resize(whole.size() - trailer_size);
    return claimed == checksum_of(whole) ? Message{Message::Kind::Packet, std::move(whole)}
                                         : Message{Message::Kind::Damaged};
}

}  // namespace

std::optional<std::vector<Message>> MessageReader::read(std::string_view bytes) {
    std::vector<Message> messages;
    for (const char byte : bytes) {
        if (unfinished_) {
            if (byte == '$' || unfinished_->size() == longest_packet + trailer_size) {
                return std::nullopt;
            }
            *unfinished_ += byte;
            if (checksum_digits_due_ == 0) {
                checksum_digits_due_ = byte == '#' ? 2 : 0;
            } else if (--checksum_digits_due_ == 0) {
                messages.push_back(checked(*std::exchange(unfinished_, std::nullopt)));
            }
        } else if (byte == '$') {
            unfinished_.emplace();
        } else if (byte == '-' || byte == control_c) {
            messages.push_back({byte == '-' ? Message::Kind::Resend : Message::Kind::Interrupt});
        } else if (byte != '+') {
            return std::nullopt;
        }
    }
    return messages;
}

std::string framed(std::string_view packet) {
    return fmt::format("${}#{:02x}", packet, checksum_of(packet));
}

std::string to_hex(std::span<const u8> bytes) {
    return fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::optional<Bytes> from_hex(std::string_view digits) {
    Bytes bytes;
    for (; digits.size() >= 2; digits.remove_prefix(2)) {
        const auto byte = whole_number<u8>(digits.substr(0, 2), 16);
        if (!byte) {
            break;
        }
        bytes.push_back(*byte);
    }
    return digits.empty() ? std::optional{bytes} : std::nullopt;
}

std::optional<Bytes> unescaped(std::string_view binary) {
    Bytes bytes;
    bool escaped = false;
    for (const u8 byte : bytes_of(binary)) {
        if (std::exchange(escaped, !escaped && byte == '}')) {
            bytes.push_back(byte ^ 0x20);
        } else if (!escaped) {
            bytes.push_back(byte);
        }
    }
    return escaped ? std::nullopt : std::optional{bytes};
}

std::optional<u32> take_number(std::string_view& text, std::string_view separators) {
    const auto number = whole_number<u64>(take_field(text, separators), 16);
    const bool fits = number && (*number >> 32 == 0 || *number >> 31 == ~u64{0} >> 31);
    return fits ? std::optional{static_cast<u32>(*number)} : std::nullopt;
}

}  // namespace scarab::remote::gdb
