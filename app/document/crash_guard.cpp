#include "app/document/crash_guard.h"

#include <QCryptographicHash>

namespace texelbench::app {

bool CrashGuard::crashedBefore(std::string_view text) const {
    const std::filesystem::path marker = markerOf(text);
    std::error_code unreadable;
    return std::filesystem::exists(marker, unreadable) && FileLock::take(marker);
}

void CrashGuard::beginRun(std::string_view text) {
    endRun();
    marker_ = FileLock::take(markerOf(text));
}

void CrashGuard::endRun() {
    if (marker_)
        marker_->removeFile();
    marker_.reset();
}

std::filesystem::path CrashGuard::markerOf(std::string_view text) const {
    const QByteArray hash = QCryptographicHash::hash(text, QCryptographicHash::Sha256);
    return folder_ / (hash.toHex().toStdString() + ".v1.running"); // It is empty, so its name carries the version.
}

} // namespace texelbench::app
