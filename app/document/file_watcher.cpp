#include "app/document/file_watcher.h"

namespace texelbench::app {

FileWatcher::FileWatcher(QObject* parent) : QObject(parent) {
    timer_.setInterval(250);
    connect(&timer_, &QTimer::timeout, this, &FileWatcher::poll);
}

void FileWatcher::watch(std::vector<FileStamp> stamps) {
    lastSeen_ = known_ = std::move(stamps);
    if (known_.empty())
        timer_.stop();
    else
        timer_.start();
}

void FileWatcher::poll() {
    std::vector<FileStamp> now;
    now.reserve(known_.size());
    for (const FileStamp& stamp : known_)
        now.push_back(FileStamp::of(stamp.path));
    const bool settled = std::exchange(lastSeen_, now) == now;
    if (settled && std::exchange(known_, now) != now)
        emit changed();
}

} // namespace texelbench::app
