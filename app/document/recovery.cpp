#include "app/document/recovery.h"

#include "core/base/diagnostic.h"
#include "core/base/limits.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUuid>

namespace texelbench::app {
namespace {

namespace fs = std::filesystem;

constexpr int draftVersion = 1;

// JSON strings are Unicode, and a kernel or a path need not be.
QString encoded(const std::string& bytes) {
    return QString::fromLatin1(QByteArray::fromStdString(bytes).toBase64());
}

std::string decoded(const QJsonValue& value) {
    return QByteArray::fromBase64(value.toString().toLatin1()).toStdString();
}

std::string serialised(const Draft& draft) {
    const QJsonObject object{{"version", draftVersion},
                             {"path", encoded(draft.path.string())},
                             {"name", encoded(draft.name)},
                             {"text", encoded(draft.text)},
                             {"original", encoded(draft.original)},
                             {"folder", encoded(draft.folder.string())},
                             {"exercise", encoded(draft.exercise)}};
    return QJsonDocument(object).toJson().toStdString();
}

std::optional<Draft> readDraft(const fs::path& file) {
    try {
        const QJsonDocument json =
            QJsonDocument::fromJson(QByteArray::fromStdString(readFile(file, limits::fileBytes)));
        if (json["version"].toInt() == draftVersion && json["text"].isString())
            return Draft{decoded(json["path"]),     decoded(json["name"]),   decoded(json["text"]),
                         decoded(json["original"]), decoded(json["folder"]), decoded(json["exercise"])};
    } catch (const Error&) {
        // Another window has just taken it.
    }
    return std::nullopt;
}

fs::path lockOf(fs::path file) {
    return file.replace_extension(".lock");
}

} // namespace

Recovery::Recovery(KernelFile& kernel, const fs::path& folder) : kernel_(kernel), file_(folder) {
    file_ /= QUuid::createUuid().toString(QUuid::WithoutBraces).toStdString() + ".draft";
    timer_.setSingleShot(true);
    timer_.setInterval(200);
    connect(&timer_, &QTimer::timeout, this, &Recovery::flush);
    connect(&kernel, &KernelFile::stateChanged, this, [this] {
        // Not restarted by each key: someone who types without a pause is covered too.
        if (!timer_.isActive())
            timer_.start();
    });
}

Recovery::Recovery(KernelFile& kernel, Abandoned abandoned) : Recovery(kernel, fs::path()) {
    file_ = std::move(abandoned.file);
    lock_ = std::move(abandoned.lock);
    written_ = std::move(abandoned.draft);
}

Recovery::~Recovery() {
    if (timer_.isActive()) {
        blockSignals(true);
        flush();
    }
}

void Recovery::flush() {
    timer_.stop();
    QString trouble;
    try {
        if (kernel_.modified())
            write(kernel_.draft());
        else
            forget();
    } catch (const Error& error) {
        trouble = QString::fromUtf8(error.what());
    }
    if (std::exchange(trouble_, trouble) != trouble)
        emit troubleChanged(trouble);
}

void Recovery::write(const Draft& draft) {
    if (draft == written_)
        return;
    if (!lock_)
        lock_ = FileLock::take(lockOf(file_));
    writeFileAtomically(file_, serialised(draft));
    written_ = draft;
}

void Recovery::forget() {
    timer_.stop();
    std::error_code absent;
    fs::remove(file_, absent);
    if (lock_)
        lock_->removeFile();
    lock_.reset();
    written_.reset();
}

std::vector<Recovery::Abandoned> Recovery::claimAbandoned(const fs::path& folder) {
    std::vector<Abandoned> found;
    for (const QFileInfo& entry : QDir(folder).entryInfoList({"*.draft"}, QDir::Files, QDir::Time | QDir::Reversed)) {
        const fs::path file = entry.filesystemFilePath();
        std::optional<FileLock> lock = FileLock::take(lockOf(file));
        if (!lock)
            continue;
        if (std::optional<Draft> draft = readDraft(file))
            found.push_back({file, std::move(*lock), std::move(*draft)});
        else
            lock->removeFile();
    }
    return found;
}

} // namespace texelbench::app
