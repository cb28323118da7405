#include "app/document/kernel_file.h"

#include "core/base/diagnostic.h"
#include "core/base/limits.h"

namespace texelbench::app {
namespace {

constexpr std::string_view utf8Mark = "\xEF\xBB\xBF";

std::string withoutMark(std::string_view bytes) {
    return std::string(bytes.substr(bytes.starts_with(utf8Mark) ? utf8Mark.size() : 0));
}

std::string readKernel(const std::filesystem::path& path) {
    // A kernel that has grown too long to run must still open, so that it can be cut down.
    return readFile(path, 16 * limits::sourceBytes);
}

} // namespace

Draft Draft::read(const std::filesystem::path& path) {
    const std::string bytes = readKernel(path);
    return {std::filesystem::absolute(path), path.filename().string(), bytes, bytes};
}

KernelFile::KernelFile(const Draft& draft)
    : path_(draft.path), folder_(draft.folder), name_(draft.name), exercise_(draft.exercise),
      text_(withoutMark(draft.text)), original_(withoutMark(draft.original)),
      byteOrderMark_(draft.text.starts_with(utf8Mark)) {
    connect(&watcher_, &FileWatcher::changed, this, &KernelFile::checkDisk);
    watchFile();
    checkDisk();
}

Draft KernelFile::draft() const {
    const std::string mark(byteOrderMark_ ? utf8Mark : "");
    return {path_, name_, mark + text_, mark + original_, folder_, exercise_};
}

void KernelFile::saveAs(const std::filesystem::path& path) {
    const std::filesystem::path target = std::filesystem::absolute(path);
    writeFileAtomically(target, draft().text);
    const bool moved = std::exchange(path_, target) != target;
    name_ = path_.filename().string();
    original_ = text_;
    disk_ = Disk::Same;
    watchFile();
    if (moved)
        emit pathChanged();
    emit stateChanged();
}

void KernelFile::markKeptElsewhere() {
    if (path_.empty() && std::exchange(original_, text_) != text_)
        emit stateChanged();
}

void KernelFile::setText(std::string text, Origin origin) {
    if (text == text_)
        return;
    text_ = std::move(text);
    emit textChanged(origin);
    emit stateChanged();
}

void KernelFile::checkDisk() {
    if (path_.empty())
        return;
    try {
        const std::string onDisk = withoutMark(readKernel(path_));
        if (onDisk == original_)
            disk_ = Disk::Same;
        else if (onDisk == text_ || (text_ == original_ && disk_ != Disk::Changed))
            return reload();
        else
            disk_ = Disk::Changed;
    } catch (const Error&) {
        disk_ = Disk::Missing;
    }
    emit stateChanged();
}

void KernelFile::reload() {
    const std::string bytes = readKernel(path_);
    byteOrderMark_ = bytes.starts_with(utf8Mark);
    original_ = withoutMark(bytes);
    disk_ = Disk::Same;
    setText(original_, Origin::Disk);
    emit stateChanged();
}

void KernelFile::ignoreDiskChange() {
    try {
        original_ = withoutMark(readKernel(path_));
        disk_ = Disk::Same;
    } catch (const Error&) {
        disk_ = Disk::Missing;
    }
    emit stateChanged();
}

void KernelFile::watchFile() {
    watcher_.watch(path_.empty() ? std::vector<FileStamp>{} : std::vector{FileStamp::of(path_)});
}

} // namespace texelbench::app
