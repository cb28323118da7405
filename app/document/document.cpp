#include "app/document/document.h"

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

Document::Document(QObject* parent) : QObject(parent) {
    connect(&watcher_, &FileWatcher::changed, this, &Document::checkDisk);
}

Draft Document::draft() const {
    const std::string mark(byteOrderMark_ ? utf8Mark : "");
    return {path_, name_, mark + text_, mark + original_};
}

void Document::start(std::string name, std::string_view text, std::filesystem::path folder) {
    folder_ = std::move(folder);
    assign({{}, std::move(name), std::string(text), std::string(text)});
}

void Document::open(const std::filesystem::path& path) {
    const std::string bytes = readKernel(path);
    restore({std::filesystem::absolute(path), path.filename().string(), bytes, bytes});
}

void Document::restore(const Draft& draft) {
    folder_.clear();
    assign(draft);
    checkDisk();
}

void Document::assign(const Draft& draft) {
    setDragging(false);
    path_ = draft.path;
    name_ = draft.name;
    text_ = withoutMark(draft.text);
    original_ = withoutMark(draft.original);
    byteOrderMark_ = draft.text.starts_with(utf8Mark);
    disk_ = Disk::Same;
    watchFile();
    emit replaced();
    emit stateChanged();
}

void Document::saveAs(const std::filesystem::path& path) {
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

void Document::markKeptElsewhere() {
    if (path_.empty() && std::exchange(original_, text_) != text_)
        emit stateChanged();
}

void Document::setText(std::string text, Origin origin) {
    if (text == text_)
        return;
    text_ = std::move(text);
    emit textChanged(origin);
    emit stateChanged();
}

void Document::setDragging(bool dragging) {
    if (std::exchange(dragging_, dragging) != dragging)
        emit draggingChanged(dragging);
}

void Document::checkDisk() {
    if (path_.empty())
        return;
    try {
        if (withoutMark(readKernel(path_)) == original_)
            disk_ = Disk::Same;
        else if (text_ == original_ && disk_ != Disk::Changed)
            return reload();
        else
            disk_ = Disk::Changed;
    } catch (const Error&) {
        disk_ = Disk::Missing;
    }
    emit stateChanged();
}

void Document::reload() {
    const std::string bytes = readKernel(path_);
    byteOrderMark_ = bytes.starts_with(utf8Mark);
    original_ = withoutMark(bytes);
    disk_ = Disk::Same;
    setText(original_, Origin::Disk);
    emit stateChanged();
}

void Document::ignoreDiskChange() {
    try {
        original_ = withoutMark(readKernel(path_));
        disk_ = Disk::Same;
    } catch (const Error&) {
        disk_ = Disk::Missing;
    }
    emit stateChanged();
}

void Document::watchFile() {
    watcher_.watch(path_.empty() ? std::vector<FileStamp>{} : std::vector{FileStamp::of(path_)});
}

} // namespace texelbench::app
