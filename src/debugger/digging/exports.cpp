#include "debugger/digging/exports.hpp"

#include <fmt/core.h>

#include "debugger/past/past.hpp"
#include "debugger/session.hpp"
#include "debugger/video/png_export.hpp"

namespace scarab::debugger::digging {

namespace {

commands::Json::Members pixel_area_json(const PixelArea& area) {
    return {{"x", area.x}, {"y", area.y}, {"width", area.width}, {"height", area.height}};
}

}  // namespace

Result<> export_bytes(const Session& session, std::span<const u8> bytes,
                      const std::filesystem::path& file) {
    auto output = session.create_file(file);
    if (!output) {
        return output.error();
    }
    output->write(bytes);
    return output->commit();
}

Result<> make_export_folder(const std::filesystem::path& folder) {
    std::error_code failure;
    std::filesystem::create_directories(folder, failure);
    return failure ? file_error(folder, "cannot make the folder: " + failure.message())
                   : Result<>{};
}

commands::Json::Members chopper_json(const chopper::Frame& frame, std::size_t number) {
    commands::Json::List parts;
    for (const chopper::Part& part : frame.parts) {
        commands::Json::Members members = pixel_area_json(part.area);
        members.insert(members.end(), {{"tiles", part.tiles}, {"shape", part.shape}});
        parts.emplace_back(members);
    }
    return {{"number", number},
            {"address", frame.offset},
            {"bounds", pixel_area_json(frame.bounds())},
            {"collision", pixel_area_json(frame.collision)},
            {"parts", parts}};
}

Result<> export_chopper(const Session& session, std::span<const u8> rom,
                        const chopper::Table& table, const std::vector<u32>& colours,
                        const std::filesystem::path& folder, Past& past) {
    if (auto made = make_export_folder(folder); !made) {
        return made;
    }
    commands::Json::List frames;
    for (const u32 offset : table.frames) {
        const chopper::Frame frame = chopper::read_frame(rom, offset).value();
        const std::string name = fmt::format("frame-{:04}.png", frames.size());
        if (auto written =
                export_png(session, draw_frame(rom, frame, frame.bounds(), colours), folder / name);
            !written) {
            return written;
        }
        commands::Json::Members members = chopper_json(frame, frames.size());
        members.emplace_back("file", name);
        frames.emplace_back(members);
        past.set_share(std::ssize(frames), std::ssize(table.frames));
        past.breathe();
    }
    const commands::Json all{commands::Json::Members{{"table", table.offset}, {"frames", frames}}};
    return export_bytes(session, bytes_of(all.text() + '\n'), folder / "frames.json");
}

}  // namespace scarab::debugger::digging
