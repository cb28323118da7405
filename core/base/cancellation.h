#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <optional>

namespace texelbench {

/// Asks long work to end. Copies share one flag, which any thread or a signal handler may set.
class Cancellation {
public:
    void cancel() const { flag_->store(true); }

    /// A copy that also stops by itself once the time is up.
    Cancellation withTimeout(double seconds) const;

    bool stopped() const;
    /// Throws Error with Code::Interrupted or Code::Timeout.
    void throwIfStopped() const;

private:
    std::shared_ptr<std::atomic<bool>> flag_ = std::make_shared<std::atomic<bool>>(false);
    std::chrono::steady_clock::time_point start_;
    std::optional<std::chrono::duration<double>> timeout_;
};

} // namespace texelbench
