#include "base/files.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "base/platform/drafts.hpp"
#include "base/platform/file_system.hpp"
#include "base/text.hpp"

namespace scarab {

namespace fs = std::filesystem;

namespace {

Error write_error(const fs::path& path, int number) {
    return file_error(path, fmt::format("cannot write: {}", std::strerror(number)));
}

}  // namespace

Error file_error(const fs::path& path, std::string_view cause) {
    return Error{fmt::format("{}: {}", printable(path.string()), cause)};
}

fs::path absolute_path(const fs::path& path) {
    std::error_code reported_when_opened;
    return fs::absolute(path, reported_when_opened).lexically_normal();
}

bool is_same_file(const fs::path& one, const fs::path& other) {
    std::error_code missing;
    return fs::equivalent(one, other, missing);
}

Result<Bytes> read_file(const fs::path& path, std::size_t size_limit) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file{std::fopen(path.c_str(), "rb"),
                                                               std::fclose};
    if (!file) {
        return file_error(path, std::strerror(errno));
    }
    Bytes bytes;
    std::array<u8, 0x10000> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
        if (bytes.size() + count > size_limit) {
            const bool whole_mb = size_limit % (1 << 20) == 0;
            return file_error(
                path, fmt::format("larger than the limit of {} {}",
                                  size_limit >> (whole_mb ? 20 : 10), whole_mb ? "MB" : "KB"));
        }
        bytes.insert(bytes.end(), block.begin(), block.begin() + count);
    }
    if (std::ferror(file.get()) != 0) {
        return file_error(path, std::strerror(errno));
    }
    return bytes;
}

Result<std::string> read_text_file(const fs::path& path, std::size_t size_limit) {
    const auto bytes = read_file(path, size_limit);
    if (!bytes) {
        return bytes.error();
    }
    std::string_view text = text_of(*bytes);
    if (text.find('\0') != std::string_view::npos) {
        return file_error(path, "not plain text (if it is UTF-16, save it as UTF-8)");
    }
    text.remove_prefix(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    text.remove_suffix(text.ends_with('\x1A') ? 1 : 0);
    return std::string{text};
}

void OutputFile::Closer::operator()(std::FILE* file) const {
    if (!draft.empty()) {
        std::remove(draft.c_str());
    }
    if (file != stdout) {
        std::fclose(file);
    }
}

OutputFile::OutputFile(fs::path path, std::FILE* file, fs::path draft)
    : path_{std::move(path)}, file_{file, Closer{std::move(draft)}} {}

Result<OutputFile> OutputFile::create(const fs::path& path) {
    if (path == "-") {
        return OutputFile{path, stdout, {}};
    }
    std::error_code ignored;
    const bool direct = fs::exists(path, ignored) && !fs::is_regular_file(path, ignored);
    // Renaming onto a link would replace the link instead of the file behind it.
    const fs::path target =
        !direct && fs::is_symlink(path, ignored) ? fs::weakly_canonical(path, ignored) : path;
    const auto [draft, file] = direct ? platform::Draft{{}, std::fopen(target.c_str(), "wb")}
                                      : platform::create_draft(target);
    if (file == nullptr) {
        return write_error(path, errno);
    }
    if (const auto old = fs::status(target, ignored); !direct && fs::exists(old)) {
        fs::permissions(draft, old.permissions(), ignored);
    }
    return OutputFile{target, file, draft};
}

void OutputFile::write(std::span<const u8> bytes) {
    if (first_errno_ == 0 && !bytes.empty() &&
        std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) {
        first_errno_ = errno;
    }
}

void OutputFile::overwrite_start(std::span<const u8> bytes) {
    if (!file_.get_deleter().draft.empty() && std::fseek(file_.get(), 0, SEEK_SET) == 0) {
        write(bytes);
    }
}

Result<> OutputFile::commit() {
    if (first_errno_ != 0) {
        return write_error(path_, first_errno_);
    }
    if (std::fflush(file_.get()) != 0) {
        return write_error(path_, errno);
    }
    fs::path& draft = file_.get_deleter().draft;
    if (!draft.empty()) {
        if (!platform::sync_to_disk(file_.get()) ||
            std::rename(draft.c_str(), path_.c_str()) != 0) {
            return write_error(path_, errno);
        }
        draft.clear();
    }
    return {};
}

Result<> write_file(const fs::path& path, std::span<const u8> bytes) {
    auto file = OutputFile::create(path);
    if (!file) {
        return file.error();
    }
    file->write(bytes);
    return file->commit();
}

}  // namespace scarab
