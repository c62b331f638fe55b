#include "debugger/video/screen.hpp"

#include <algorithm>

#include "debugger/past/past.hpp"
#include "debugger/session.hpp"

namespace scarab::debugger::video {

namespace {

std::optional<IndexedPicture> numbered_after(const Picture& picture, std::vector<u32> colours) {
    constexpr u32 opaque = 0xFF00'0000;
    for (u32& colour : colours) {
        colour |= opaque;
    }
    Bytes pixels;
    pixels.reserve(picture.pixels.size());
    for (const u32 colour : picture.pixels) {
        const auto number = std::ranges::find(colours, colour | opaque) - colours.begin();
        if (number > 0xFF) {
            return std::nullopt;
        }
        if (number == std::ssize(colours)) {
            colours.push_back(colour | opaque);
        }
        pixels.push_back(static_cast<u8>(number));
    }
    return IndexedPicture{picture.width, picture.height, std::move(pixels), std::move(colours)};
}

}  // namespace

Picture picture_without(const Session& session, vdp::HiddenLayers hidden) {
    Picture picture;
    if (hidden.any()) {
        session.glance([&](Past& past) {
            if (const auto frame = past.last_frame()) {
                picture = past.picture_of(*frame, hidden);
            }
        });
    } else {
        picture = session.picture();
    }
    return picture;
}

State state_behind_picture(const Session& session) {
    State state = state_of(session.inspector());
    if (const Moment present = session.present(); present.progress != 0) {
        session.glance(
            [&](Past& past) { state = state_of(past.scene_at({.run = present.run}).inspector); });
    }
    return state;
}

Result<IndexedPicture> indexed_screen(const Picture& picture, const State& state) {
    if (picture.pixels.empty()) {
        return Error{"the game has not drawn a picture yet"};
    }
    auto indexed = numbered_after(picture, colours_of(state, state.registers.shadow_highlight()));
    if (!indexed) {
        indexed = numbered_after(picture, {});
    }
    if (!indexed) {
        return Error{"the picture has more than 256 colours; a screenshot can hold them"};
    }
    return std::move(*indexed);
}

}  // namespace scarab::debugger::video
