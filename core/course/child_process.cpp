#include "core/course/child_process.h"

#include "core/base/diagnostic.h"
#include "core/base/stopwatch.h"

#include <fmt/format.h>

#include <csignal>
#include <fstream>
#include <thread>

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace texelbench::course {
namespace {

Error cannotStart(int number) {
    return {Code::Internal,
            fmt::format("Cannot start a process to mark in: {}.", std::generic_category().message(number))};
}

/// Unlike a pipe it never fills up, so neither process ever waits for the other.
class MemoryFile {
public:
    explicit MemoryFile(std::string_view content = {}) : descriptor_(memfd_create("texelbench", MFD_CLOEXEC)) {
        if (descriptor_ >= 0 && pwrite(descriptor_, content.data(), content.size(), 0) == std::ssize(content))
            return;
        const int number = errno;
        close(descriptor_);
        throw cannotStart(number);
    }
    ~MemoryFile() { close(descriptor_); }
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;

    int descriptor() const { return descriptor_; }
    std::string content() const {
        std::string bytes(size_t{1} << 20, '\0');
        bytes.resize(std::max<ssize_t>(0, pread(descriptor_, bytes.data(), bytes.size(), 0)));
        return bytes;
    }

private:
    int descriptor_;
};

std::vector<char*> pointersTo(std::vector<std::string>& texts) {
    std::vector<char*> pointers;
    pointers.reserve(texts.size() + 1);
    for (std::string& text : texts)
        pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

pid_t spawn(const ChildCommand& command, const MemoryFile& input, const MemoryFile& output) {
    std::vector<std::string> arguments = command.arguments, environment;
    arguments.insert(arguments.begin(), command.program.string());
    for (const auto& [name, value] : command.environment)
        environment.push_back(fmt::format("{}={}", name, value));
    for (char** entry = environ; *entry; ++entry)
        if (const std::string text = *entry; !command.environment.contains(text.substr(0, text.find('='))))
            environment.push_back(text);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input.descriptor(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output.descriptor(), STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    const int failure = posix_spawn(&child, command.program.c_str(), &files, nullptr, pointersTo(arguments).data(),
                                    pointersTo(environment).data());
    posix_spawn_file_actions_destroy(&files);
    if (failure != 0)
        throw cannotStart(failure);
    return child;
}

std::int64_t residentBytes(pid_t process) {
    std::int64_t mappedPages = 0, residentPages = 0;
    std::ifstream(fmt::format("/proc/{}/statm", process)) >> mappedPages >> residentPages;
    return residentPages * sysconf(_SC_PAGESIZE);
}

} // namespace

ChildOutcome runChild(const ChildCommand& command, const ChildLimits& limits, const Cancellation& cancellation) {
    using enum ChildOutcome::End;
    const MemoryFile input(command.input), output;
    const Stopwatch clock;
    const pid_t child = spawn(command, input, output);

    int status = 0;
    std::optional<ChildOutcome::End> limit;
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (!limit && (cancellation.stopped() || clock.elapsedMs() > 1000 * limits.seconds))
            limit = OutOfTime;
        else if (!limit && residentBytes(child) > limits.memoryBytes)
            limit = OutOfMemory;
        if (limit)
            kill(child, SIGKILL);
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    cancellation.throwIfStopped();
    return WIFSIGNALED(status) ? ChildOutcome{limit.value_or(Signalled), WTERMSIG(status), output.content()}
                               : ChildOutcome{Exited, WEXITSTATUS(status), output.content()};
}

void becomeDisposable() {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const rlimit noCore{};
    setrlimit(RLIMIT_CORE, &noCore);
}

std::filesystem::path thisProgram() {
    return "/proc/self/exe";
}

} // namespace texelbench::course
