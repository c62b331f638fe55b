// `scarab demo info` and `scarab demo convert`.
#pragma once

#include <filesystem>
#include <optional>

#include "formats/demos/conversion.hpp"

namespace scarab::cli {

struct DemoInfoRequest {
    std::filesystem::path file;
    bool json = false;
};

struct DemoConvertRequest {
    std::filesystem::path input;
    std::filesystem::path output;
    std::optional<demos::Format> from;    // none to tell by content
    std::optional<demos::Format> format;  // none to tell by the output's name
    bool json = false;

    // For streams alone.
    std::optional<u32> at;
    std::optional<u32> length;
    std::optional<std::string> bits;
    std::optional<bool> pressed;
    std::optional<u32> stop;
    std::optional<std::size_t> port;
    std::optional<u32> start;
    std::optional<u32> frames;
    bool as_source = false;
};

Result<> demo_info(const DemoInfoRequest& request);

// What is wrong with the options, whatever the files hold.
Result<> check_usage(const DemoConvertRequest& request);
Result<> demo_convert(const DemoConvertRequest& request);

}  // namespace scarab::cli
