// Each demo format from and to bytes. Errors and warnings do not name the file.
#pragma once

#include "formats/demos/demo.hpp"

namespace scarab::demos {

inline constexpr std::size_t size_limit = 128 << 20;

inline constexpr std::string_view native_signature = "scarab-demo";
inline constexpr int native_version = 1;
inline constexpr std::string_view gmv_signature = "Gens Movie TEST";

// Whichever format the content shows.
Result<Demo> parse_any(std::span<const u8> bytes);

Result<Demo> parse_native(std::string_view text);
// What the end line holds if nothing was edited.
[[nodiscard]] u32 native_digest(const Demo& demo);

Result<Demo> parse_input(std::string_view text);
[[nodiscard]] std::string input_text(const Demo& demo);

Result<Demo> parse_gmv(std::span<const u8> bytes);
[[nodiscard]] Bytes gmv_bytes(const Demo& demo);

Result<Demo> parse_bk2(std::span<const u8> bytes);
Result<Bytes> bk2_bytes(const Demo& demo);

// As the demo says, or else as its input shows.
[[nodiscard]] bool has_six_buttons(const Demo& demo);

[[nodiscard]] Error too_many_frames();

// Puts the file's name before the error, or before each warning.
Result<Demo> with_file_name(Result<Demo> demo, const std::filesystem::path& path);

}  // namespace scarab::demos
