#include "app/export/matrix_exporter.h"

#include <QFile>

namespace texelbench::app {

MatrixExporter::MatrixExporter(QObject* parent) : QObject(parent) {
    writer_.setMaxThreadCount(1);
}

void MatrixExporter::write(const QString& path, const Matrix& matrix, const WriteOptions& options,
                           const std::function<void(const QString&)>& done) {
    writer_.start([this, path, matrix, options, done] {
        QString failure;
        try {
            writeMatrixFile(QFile::encodeName(path).toStdString(), matrix, options);
        } catch (const std::exception& error) {
            failure = QString::fromUtf8(error.what());
        }
        QMetaObject::invokeMethod(
            this, [done, failure] { done(failure); }, Qt::QueuedConnection);
    });
}

} // namespace texelbench::app
