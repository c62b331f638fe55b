#include <cstdio>
#include <exception>

#include "base/text.hpp"
#include "cli/arguments.hpp"
#include "cli/check.hpp"
#include "cli/dap.hpp"
#include "cli/debug/debug.hpp"
#include "cli/info.hpp"
#include "cli/play.hpp"
#include "cli/run.hpp"
#include "cli/symbols.hpp"

namespace scarab::cli {

namespace {

ExitStatus fail(std::string_view message) {
    std::fprintf(stderr, "scarab: %s\n", printable(message).c_str());
    return ExitStatus::Failed;
}

struct Dispatch {
    ExitStatus operator()(ExitStatus status) const { return status; }
    ExitStatus operator()(const RunRequest& request) const { return finish(run(request)); }
    ExitStatus operator()(const CheckRequest& request) const { return finish(check(request)); }
    ExitStatus operator()(const DebugRequest& request) const { return finish(debug(request)); }
    ExitStatus operator()(const InfoRequest& request) const { return finish(info(request)); }
    ExitStatus operator()(const SymbolsRequest& request) const {
        return finish(symbols(request.file, request.json));
    }
    ExitStatus operator()(const DemoInfoRequest& request) const {
        return finish(demo_info(request));
    }
    ExitStatus operator()(const DemoConvertRequest& request) const {
        return finish(demo_convert(request));
    }
    ExitStatus operator()(const UnpackRequest& request) const { return finish(unpack(request)); }
    ExitStatus operator()(const DapRequest& /*request*/) const { return finish(dap()); }
    ExitStatus operator()(const WindowRequest& request) const {
        return finish(play_in_window(request));
    }

    static ExitStatus finish(const Result<ExitStatus>& result) {
        const ExitStatus flushed = finish(result ? Result<>{} : result.error());
        return flushed == ExitStatus::Done ? *result : flushed;
    }

    static ExitStatus finish(const Result<>& result) {
        if (!result) {
            return fail(result.error().message);
        }
        return std::fflush(stdout) == 0 ? ExitStatus::Done
                                        : fail("cannot write to standard output");
    }
};

}  // namespace

}  // namespace scarab::cli

int main(int argc, char** argv) {
    using namespace scarab::cli;
    try {
        return static_cast<int>(std::visit(Dispatch{}, parse_arguments(argc, argv)));
    } catch (const std::exception& error) {
        return static_cast<int>(fail(error.what()));
    }
}
