// The file browser without its looks.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace scarab::ui {

[[nodiscard]] bool has_rom_extension(const std::filesystem::path& name);

// One line of text steers it: up to the last slash it names the folder that is listed, and the
// rest narrows the list. A "/" or "~/" typed after a slash starts the path afresh.
class PathPicker {
public:
    struct Entry {
        std::string name;
        bool is_folder = false;
        std::uintmax_t size = 0;
    };

    PathPicker(std::filesystem::path home, const std::filesystem::path& folder,
               bool only_roms = true);

    void set_text(std::string text);
    void enter(const std::filesystem::path& folder);
    void go_up();
    void select(int index);
    // Puts the selected name into the text.
    void complete();
    // Enters the selected folder, or returns the selected file. A file whose whole name has been
    // typed is returned whatever its extension.
    [[nodiscard]] std::optional<std::filesystem::path> accept();

    [[nodiscard]] const std::string& text() const { return text_; }
    // Folders first, then files.
    [[nodiscard]] const std::vector<Entry>& entries() const { return matches_; }
    [[nodiscard]] int selected() const { return selected_; }
    // Why there are no entries.
    [[nodiscard]] std::string why_empty() const;

private:
    void read_folder();
    void match();

    std::filesystem::path home_;
    bool only_roms_;
    std::string text_;
    std::filesystem::path folder_;
    std::string filter_;
    std::error_code failure_;
    std::vector<Entry> listing_;
    std::vector<Entry> matches_;
    int selected_ = 0;
};

}  // namespace scarab::ui
