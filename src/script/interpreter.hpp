// A Lua state that is held to a time and a memory limit.
//
// Lua's errors are long jumps, which must not pass a C++ object. So C++ code uses only calls that
// run no metamethod, and memory is refused only while Lua's own code runs.
#pragma once

#include <ctime>
#include <lua.hpp>

#include "script/lua.hpp"

namespace scarab::script {

// The name of the chunks that are Scarab's own, which no message shows.
inline constexpr const char* own_chunk_name = "=[scarab]";

class Interpreter {
public:
    explicit Interpreter(const Options& options);
    ~Interpreter();
    Interpreter(const Interpreter&) = delete;
    Interpreter& operator=(const Interpreter&) = delete;

    [[nodiscard]] static Interpreter& of(lua_State* thread);
    [[nodiscard]] lua_State* lua() const { return lua_; }

    // Gives it the whole of its time again, and lets it run after a halt.
    void renew();
    // Time counts from here, unless it is running already.
    void wake();
    // As `lua_resume`.
    int resume(lua_State* thread, lua_State* from, int arguments, int& results);
    // Runs Scarab's own code, with the `arguments` that are on the stack.
    void run_own(std::string_view code, int arguments);

    // From now on every instruction is an error, so that no `pcall` outlasts it.
    void halt(std::string cause, lua_State* thread);
    // Looks at the time, and gives whether it has been halted.
    bool is_over(lua_State* thread);
    // Raises the error if so.
    static void check(lua_State* thread);
    // Halts it if what C++ has handed it is beyond the limit.
    void check_memory(lua_State* thread);
    [[nodiscard]] bool is_halted() const { return is_halted_; }
    [[nodiscard]] bool was_ever_halted() const { return was_ever_halted_; }
    // Empty if the script has asked for its own end.
    [[nodiscard]] const std::string& halt_cause() const { return halt_cause_; }

    // What made a thread end with that status, as "FILE:LINE: cause".
    [[nodiscard]] std::string failure_of(lua_State* thread, int status) const;

    bool refuses_memory = false;
    int finalizers_running = 0;
    // The script is yielding to Scarab, through any coroutines of its own.
    bool is_waiting = false;

private:
    using Clock = std::chrono::steady_clock;

    static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size);
    void count_time();
    [[nodiscard]] std::string memory_cause() const;

    const Options& options_;
    lua_State* lua_ = nullptr;
    std::size_t memory_used_ = 0;

    int resumes_under_way_ = 0;
    Clock::time_point last_look_;
    std::chrono::duration<double> unbilled_{};
    std::chrono::duration<double> spent_{};
    std::clock_t cpu_at_bill_ = 0;

    bool is_halted_ = false;
    bool was_ever_halted_ = false;
    std::string halt_cause_;
    std::string halt_place_;
};

// "FILE:LINE" of each of the script's functions that a thread is in, innermost first.
[[nodiscard]] std::vector<std::string> places_of(lua_State* thread, std::size_t most);

}  // namespace scarab::script
