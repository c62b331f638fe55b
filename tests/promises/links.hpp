#pragma once

#include "pinned_list.hpp"

namespace scarab::test {

// README.md and the pages of docs/, of the repository or of an installed manual.
inline std::set<std::filesystem::path> pages_in(const std::filesystem::path& root) {
    std::set<std::filesystem::path> pages{root / "README.md"};
    for (const auto& file : std::filesystem::directory_iterator{root / "docs"}) {
        if (file.path().extension() == ".md") {
            pages.insert(file.path());
        }
    }
    return pages;
}

// As GitHub makes them of the headings.
inline std::set<std::string> anchors_in(const std::filesystem::path& page) {
    std::set<std::string> anchors;
    const std::string text = text_in_file(page);
    for (LineReader lines{text}; auto line = lines.next();) {
        if (line->starts_with('#') && !take_word(*line).empty()) {
            std::string anchor = to_lower(trimmed(*line));
            std::ranges::replace(anchor, ' ', '-');
            std::erase_if(anchor, [](char letter) {
                return std::ispunct(static_cast<u8>(letter)) != 0 && letter != '-' && letter != '_';
            });
            anchors.insert(anchor);
        }
    }
    return anchors;
}

inline void check_links_in(const std::filesystem::path& root) {
    for (const std::filesystem::path& page : pages_in(root)) {
        const std::string text = text_in_file(page);
        for (std::size_t at = 0; (at = text.find("](", at)) != std::string::npos; at += 2) {
            std::string_view link = std::string_view{text}.substr(at + 2);
            link = take_field(link, ")");
            if (link.find("://") == std::string_view::npos) {
                INFO(page.filename() << " links to " << link);
                const std::string_view file = take_field(link, "#");
                const std::filesystem::path target =
                    file.empty() ? page : page.parent_path() / file;
                CHECK((std::filesystem::exists(target) &&
                       (link.empty() || anchors_in(target).contains(std::string{link}))));
            }
        }
    }
}

}  // namespace scarab::test
