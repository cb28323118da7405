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
                             {"original", encoded(draft.original)}};
    return QJsonDocument(object).toJson().toStdString();
}

std::optional<Draft> readDraft(const fs::path& file) {
    try {
        const QJsonDocument json =
            QJsonDocument::fromJson(QByteArray::fromStdString(readFile(file, limits::fileBytes)));
        if (json["version"].toInt() == draftVersion && json["text"].isString())
            return Draft{decoded(json["path"]), decoded(json["name"]), decoded(json["text"]),
                         decoded(json["original"])};
    } catch (const Error&) {
        // Another window has just taken it.
    }
    return std::nullopt;
}

fs::path lockOf(fs::path file) {
    return file.replace_extension(".lock");
}

} // namespace

Recovery::Recovery(Document& document, fs::path folder) : document_(document), file_(std::move(folder)) {
    file_ /= QUuid::createUuid().toString(QUuid::WithoutBraces).toStdString() + ".draft";
    timer_.setSingleShot(true);
    timer_.setInterval(200);
    connect(&timer_, &QTimer::timeout, this, &Recovery::flush);
    connect(&document, &Document::stateChanged, this, [this] {
        // Not restarted by each key: someone who types without a pause is covered too.
        if (!timer_.isActive())
            timer_.start();
    });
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
        if (document_.modified())
            write(document_.draft());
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

std::vector<Recovery::Abandoned> Recovery::abandoned() const {
    std::vector<Abandoned> found;
    for (const QFileInfo& entry : QDir(file_.parent_path()).entryInfoList({"*.draft"}, QDir::Files, QDir::Time)) {
        const fs::path file = entry.filesystemFilePath();
        std::optional<Draft> draft = readDraft(file);
        if (draft && file != file_ && FileLock::take(lockOf(file)))
            found.push_back({file, std::move(*draft)});
    }
    return found;
}

bool Recovery::adopt(const Abandoned& abandoned) {
    std::optional<FileLock> lock = FileLock::take(lockOf(abandoned.file));
    const std::optional<Draft> draft = readDraft(abandoned.file);
    if (!lock || !draft)
        return false;
    // Its file becomes this window's, so there is no moment without a copy on disk.
    forget();
    file_ = abandoned.file;
    lock_ = std::move(lock);
    written_ = draft;
    document_.restore(*draft);
    return true;
}

void Recovery::discard(const Abandoned& abandoned) {
    if (const std::optional<FileLock> lock = FileLock::take(lockOf(abandoned.file))) {
        std::error_code absent;
        fs::remove(abandoned.file, absent);
        lock->removeFile();
    }
}

} // namespace texelbench::app
