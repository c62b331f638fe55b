// The options of the commands that turn one file into another. Each gives the command that it adds.
#pragma once

#include <CLI/CLI.hpp>

#include "cli/demo.hpp"
#include "cli/unpack.hpp"

namespace scarab::cli {

CLI::App* add_demo_info(CLI::App& demo, DemoInfoRequest& request);
CLI::App* add_demo_convert(CLI::App& demo, DemoConvertRequest& request);
CLI::App* add_unpack(CLI::App& app, UnpackRequest& request);

}  // namespace scarab::cli
