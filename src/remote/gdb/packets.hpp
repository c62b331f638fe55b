// The framing of GDB's remote protocol, and its ways to write bytes.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/text.hpp"

namespace scarab::remote::gdb {

inline constexpr std::size_t longest_packet = 0x4000;

struct Message {
    enum class Kind : u8 { Packet, Damaged, Resend, Interrupt };

    Kind kind = Kind::Packet;
    std::string packet{};
};

class MessageReader {
public:
    // The messages that these bytes complete. Nothing if any byte is foreign to the protocol, so
    // that a packet inside a web page's request is never acted on.
    [[nodiscard]] std::optional<std::vector<Message>> read(std::string_view bytes);

private:
    std::optional<std::string> unfinished_;  // after its '$'
    int checksum_digits_due_ = 0;
};

[[nodiscard]] std::string framed(std::string_view packet);

[[nodiscard]] std::string to_hex(std::span<const u8> bytes);
[[nodiscard]] std::optional<Bytes> from_hex(std::string_view digits);
[[nodiscard]] std::optional<Bytes> unescaped(std::string_view binary);

// As `take_field`. GDB may extend an address by its sign to 64 bits.
std::optional<u32> take_number(std::string_view& text, std::string_view separators = ",;:=");

}  // namespace scarab::remote::gdb
