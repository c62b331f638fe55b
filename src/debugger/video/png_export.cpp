#include "debugger/video/png_export.hpp"

#include "debugger/session.hpp"

namespace scarab::debugger {

Result<> export_png(const Session& session, const IndexedPicture& picture,
                    const std::filesystem::path& file) {
    const auto png = indexed_png(picture);
    if (!png) {
        return file_error(file, png.error().message);
    }
    auto output = session.create_file(file);
    if (!output) {
        return output.error();
    }
    output->write(*png);
    return output->commit();
}

}  // namespace scarab::debugger
