// Files in and out. Every error names the file and the cause.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "base/integers.hpp"
#include "base/result.hpp"

namespace scarab {

using Bytes = std::vector<u8>;

[[nodiscard]] inline std::span<const u8> bytes_of(std::string_view text) {
    return {reinterpret_cast<const u8*>(text.data()), text.size()};
}

[[nodiscard]] inline std::string_view text_of(std::span<const u8> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// "PATH: cause".
[[nodiscard]] Error file_error(const std::filesystem::path& path, std::string_view cause);

// Without "." and "..", but with its links as they are.
[[nodiscard]] std::filesystem::path absolute_path(const std::filesystem::path& path);
// False unless both exist.
[[nodiscard]] bool is_same_file(const std::filesystem::path& one,
                                const std::filesystem::path& other);

// Refuses a file of more than `size_limit` bytes.
Result<Bytes> read_file(const std::filesystem::path& path, std::size_t size_limit);

// UTF-8, less a byte-order mark at the start and DOS's end-of-file byte at the end.
Result<std::string> read_text_file(const std::filesystem::path& path, std::size_t size_limit);

// A file written beside its final name and renamed by `commit`, so that the name always holds the
// old content or the new, whole. "-" is standard output; devices and pipes are written directly.
class OutputFile {
public:
    static Result<OutputFile> create(const std::filesystem::path& path);

    // A failure is reported by `commit`.
    void write(std::span<const u8> bytes);
    // Does nothing where the output cannot seek.
    void overwrite_start(std::span<const u8> bytes);
    // For another program to fill. Empty when writing directly.
    [[nodiscard]] const std::filesystem::path& draft() const { return file_.get_deleter().draft; }
    Result<> commit();

private:
    struct Closer {
        std::filesystem::path draft;  // empty when writing directly
        void operator()(std::FILE* file) const;
    };

    OutputFile(std::filesystem::path path, std::FILE* file, std::filesystem::path draft);

    std::filesystem::path path_;
    std::unique_ptr<std::FILE, Closer> file_;
    int first_errno_ = 0;
};

Result<> write_file(const std::filesystem::path& path, std::span<const u8> bytes);

}  // namespace scarab
