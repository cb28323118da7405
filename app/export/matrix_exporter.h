#pragma once

#include "core/matrix/matrix_file.h"

#include <QObject>
#include <QThreadPool>

namespace texelbench::app {

/// Writes matrices to files off the GUI thread, one after another. Destroying it waits until they are written.
class MatrixExporter : public QObject {
    Q_OBJECT

public:
    explicit MatrixExporter(QObject* parent);

    /// `done` is called on the GUI thread with what went wrong, which is empty if nothing did.
    void write(const QString& path, const Matrix& matrix, const WriteOptions& options,
               const std::function<void(const QString& failure)>& done);

private:
    QThreadPool writer_;
};

} // namespace texelbench::app
