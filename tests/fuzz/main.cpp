// libFuzzer's entry. scripts/fuzz names the reader and its folder in the environment.
#include <algorithm>
#include <cstdlib>

#include "fuzz/reader.hpp"

namespace scarab::robustness {

namespace {

std::string setting(const char* name) {
    const char* value = std::getenv(name);
    promise(value != nullptr, "not set", name);
    return value;
}

const Reader& chosen_reader() {
    const std::string name = setting("SCARAB_FUZZ_READER");
    const auto* const found = std::ranges::find(readers, name, &Reader::name);
    promise(found != readers.end(), "there is no such reader", name);
    return *found;
}

}  // namespace

}  // namespace scarab::robustness

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace scarab::robustness;
    static const Reader& reader = chosen_reader();
    static Workshop workshop{setting("SCARAB_FUZZ_FOLDER")};
    reader.read(workshop, {bytes, size});
    return 0;
}
