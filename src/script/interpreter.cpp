#include "script/interpreter.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <stdexcept>

#include "base/text.hpp"

namespace scarab::script {

namespace {

using namespace std::chrono_literals;

constexpr int instructions_between_looks = 200;
// Filling one takes so long that the time is looked at first.
constexpr std::size_t large_block = 1 << 16;
constexpr std::size_t longest_message = 2000;

void look_at_time(lua_State* thread, lua_Debug* event);

// Setting a hook walks the thread's whole stack.
void look_every(lua_State* thread, int instructions) {
    if (lua_gethookcount(thread) != instructions) {
        lua_sethook(thread, look_at_time, LUA_MASKCOUNT, instructions);
    }
}

void look_at_time(lua_State* thread, lua_Debug* /*event*/) {
    const bool is_over = Interpreter::of(thread).is_over(thread);
    look_every(thread, is_over ? 1 : instructions_between_looks);
    if (is_over) {
        Interpreter::check(thread);
    }
}

// The length of "FILE:LINE: " at the start, or zero.
std::size_t length_of_place(std::string_view message) {
    const std::size_t end = message.find(": ");
    const std::string_view place = message.substr(0, end);
    const std::size_t colon = place.rfind(':');
    return end != std::string_view::npos && colon != std::string_view::npos &&
                   whole_number<int>(place.substr(colon + 1))
               ? end + 2
               : 0;
}

}  // namespace

Interpreter::Interpreter(const Options& options) : options_{options} {
    lua_ = lua_newstate(allocate, this);
    if (lua_ == nullptr) {
        throw std::bad_alloc{};
    }
    *static_cast<Interpreter**>(lua_getextraspace(lua_)) = this;
    look_every(lua_, instructions_between_looks);
    renew();
    luaL_openlibs(lua_);
}

Interpreter::~Interpreter() {
    wake();
    lua_close(lua_);
}

Interpreter& Interpreter::of(lua_State* thread) {
    return **static_cast<Interpreter**>(lua_getextraspace(thread));
}

void* Interpreter::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
    Interpreter& interpreter = *static_cast<Interpreter*>(self);
    const std::size_t held = block != nullptr ? old_size : 0;
    const std::size_t others = interpreter.memory_used_ - held;
    if (size == 0) {
        std::free(block);
        interpreter.memory_used_ = others;
        return nullptr;
    }
    const std::size_t limit = interpreter.options_.memory_limit;
    if (size > held && interpreter.refuses_memory &&
        (size > limit || others > limit - size ||
         (size >= large_block && interpreter.is_over(nullptr)))) {
        return nullptr;
    }
    void* const moved = std::realloc(block, size);
    interpreter.memory_used_ = others + (moved != nullptr ? size : held);
    return moved;
}

void Interpreter::renew() {
    spent_ = unbilled_ = {};
    cpu_at_bill_ = std::clock();
    is_halted_ = false;
    wake();
}

void Interpreter::wake() {
    if (resumes_under_way_ == 0) {
        last_look_ = Clock::now();
    }
}

void Interpreter::count_time() {
    const Clock::time_point now = Clock::now();
    unbilled_ += now - std::exchange(last_look_, now);
}

int Interpreter::resume(lua_State* thread, lua_State* from, int arguments, int& results) {
    const bool refused = std::exchange(refuses_memory, true);
    ++resumes_under_way_;
    const int status = lua_resume(thread, from, arguments, &results);
    --resumes_under_way_;
    refuses_memory = refused;
    // Else a callback that is brief but called very often would never be timed.
    count_time();
    return status;
}

// However little time a script is given, this must not run out of it.
void Interpreter::run_own(std::string_view code, int arguments) {
    lua_sethook(lua_, nullptr, 0, 0);
    const bool is_loaded =
        luaL_loadbufferx(lua_, code.data(), code.size(), own_chunk_name, "t") == LUA_OK;
    lua_insert(lua_, is_loaded ? -1 - arguments : -1);
    if (!is_loaded || lua_pcall(lua_, arguments, 0, 0) != LUA_OK) {
        throw std::logic_error{lua_tostring(lua_, -1)};
    }
    look_every(lua_, instructions_between_looks);
}

void Interpreter::halt(std::string cause, lua_State* thread) {
    if (!std::exchange(is_halted_, true)) {
        was_ever_halted_ = true;
        halt_cause_ = std::move(cause);
        halt_place_.clear();
    }
    if (thread != nullptr && halt_place_.empty()) {
        const auto places = places_of(thread, 1);
        halt_place_ = places.empty() ? "" : places.front();
    }
}

// The processor's clock is slow to read, and the wall's counts a suspended or a waiting program.
bool Interpreter::is_over(lua_State* thread) {
    count_time();
    if (unbilled_ >= 20ms) {
        const std::clock_t cpu = std::clock();
        const std::chrono::duration<double> worked{
            static_cast<double>(cpu - std::exchange(cpu_at_bill_, cpu)) / CLOCKS_PER_SEC};
        spent_ += std::min(std::exchange(unbilled_, {}), worked);
        if (options_.timeout > 0s && spent_ > options_.timeout) {
            halt(fmt::format("it has worked for {:g} s in one frame; a loop needs "
                             "emu.frameadvance(), and --lua-timeout allows more",
                             options_.timeout.count()),
                 thread);
        } else if (spent_ > 250ms && options_.is_interrupted && options_.is_interrupted()) {
            halt("interrupted", thread);
        }
    }
    return is_halted_;
}

void Interpreter::check(lua_State* thread) {
    if (Interpreter& self = of(thread); self.is_over(thread)) {
        self.halt({}, thread);
        look_every(thread, 1);
        lua_pushliteral(thread, "the script is being stopped");
        lua_error(thread);
    }
}

void Interpreter::check_memory(lua_State* thread) {
    if (memory_used_ > options_.memory_limit) {
        lua_gc(thread, LUA_GCCOLLECT);
        if (memory_used_ > options_.memory_limit) {
            halt(memory_cause(), thread);
        }
    }
}

std::string Interpreter::memory_cause() const {
    return fmt::format("it needs more than the {} MB of memory that a script may have",
                       options_.memory_limit >> 20);
}

std::string Interpreter::failure_of(lua_State* thread, int status) const {
    constexpr std::size_t most_places = 5;
    std::string message;
    if (is_halted_) {
        message = (halt_place_.empty() ? "" : halt_place_ + ": ") + halt_cause_;
    } else if (status == LUA_ERRMEM) {
        message = memory_cause();
    } else if (lua_type(thread, -1) == LUA_TSTRING || lua_type(thread, -1) == LUA_TNUMBER) {
        message = std::string_view{lua_tostring(thread, -1)}.substr(0, longest_message);
    } else {
        message = fmt::format("an error was raised with a {} value", luaL_typename(thread, -1));
    }
    if (message.starts_with(own_chunk_name + 1)) {
        message.erase(0, length_of_place(message));
    }

    std::vector<std::string> places = places_of(thread, most_places);
    if (length_of_place(message) == 0 && !places.empty()) {
        message = places.front() + ": " + message;
    }
    const auto told = std::ranges::find_if(
        places, [&](const std::string& place) { return message.starts_with(place + ':'); });
    places.erase(places.begin(), told != places.end() ? told + 1 : places.begin());
    places.erase(std::unique(places.begin(), places.end()), places.end());
    return places.empty() ? message
                          : fmt::format("{} (called from {})", message, fmt::join(places, ", "));
}

std::vector<std::string> places_of(lua_State* thread, std::size_t most) {
    constexpr int deepest_level = 100;
    std::vector<std::string> places;
    lua_Debug level{};
    for (int depth = 0;
         depth < deepest_level && places.size() < most && lua_getstack(thread, depth, &level) != 0;
         ++depth) {
        lua_getinfo(thread, "Sl", &level);
        if (level.currentline > 0 && std::string_view{level.source} != own_chunk_name) {
            places.push_back(fmt::format("{}:{}", level.short_src, level.currentline));
        }
    }
    return places;
}

}  // namespace scarab::script
