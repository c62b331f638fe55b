#include "debugger/video/png_export.hpp"

#include "debugger/digging/exports.hpp"

namespace scarab::debugger {

Result<> export_png(const Session& session, const IndexedPicture& picture,
                    const std::filesystem::path& file) {
    const auto png = indexed_png(picture);
    return png ? digging::export_bytes(session, *png, file) : file_error(file, png.error().message);
}

}  // namespace scarab::debugger
