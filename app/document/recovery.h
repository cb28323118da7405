#pragma once

#include "app/document/document.h"
#include "app/document/file_lock.h"

namespace texelbench::app {

/// Keeps a copy of a document's unsaved edits in a folder of the program's own, and finds those that a crash left.
/// Each window has its own file, and locks it, so several can share the folder.
class Recovery : public QObject {
    Q_OBJECT

public:
    struct Abandoned {
        std::filesystem::path file;
        Draft draft;
    };

    Recovery(Document& document, std::filesystem::path folder);
    /// The copy stays, unless `forget` came first.
    ~Recovery() override;

    /// Brings the copy up to date now. Otherwise that follows a change within a moment.
    void flush();
    /// The user chose to drop the edits.
    void forget();

    /// Newest first. Files of a running window or of a newer version are left out, and left alone.
    std::vector<Abandoned> abandoned() const;
    /// Puts it in the document. False if another window was quicker.
    bool adopt(const Abandoned& abandoned);
    static void discard(const Abandoned& abandoned);

signals:
    /// With why the copy cannot be written, or with nothing once it can again.
    void troubleChanged(const QString& trouble);

private:
    void write(const Draft& draft);

    Document& document_;
    std::filesystem::path file_;
    std::optional<FileLock> lock_;
    std::optional<Draft> written_;
    QString trouble_;
    QTimer timer_;
};

} // namespace texelbench::app
