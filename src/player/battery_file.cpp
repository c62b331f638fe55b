#include "player/battery_file.hpp"

#include <algorithm>

namespace scarab {

namespace fs = std::filesystem;

Result<BatteryFile> BatteryFile::open(const fs::path& path, const cartridge::SaveRamRange& range) {
    BatteryFile file;
    file.path_ = path;
    file.size_ = range.span();
    std::error_code ignored;
    if (fs::status(path, ignored).type() != fs::file_type::not_found) {
        const auto bytes = read_file(path, file.stored_.size());
        if (!bytes) {
            return bytes.error();
        }
        std::ranges::copy(*bytes, file.stored_.begin());
        file.size_ = std::max(file.size_, bytes->size());
    }
    return file;
}

Result<> BatteryFile::store(const cartridge::SaveRam& contents) {
    if (contents == stored_) {
        return {};
    }
    std::error_code reported_by_the_write;
    fs::create_directories(path_.parent_path(), reported_by_the_write);
    auto written = write_file(path_, std::span{contents}.first(size_));
    if (written) {
        stored_ = contents;
    }
    return written;
}

}  // namespace scarab
