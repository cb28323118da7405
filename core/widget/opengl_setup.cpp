#include "core/widget/opengl_setup.h"

#include <QCoreApplication>
#include <QOpenGLContext>

namespace texelbench::widget {

void requestSharedOpenGL() {
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3); // The floor: drivers give the newest version that is compatible with it.
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
}

bool hasUsableOpenGL() {
    const QOpenGLContext* shared = QOpenGLContext::globalShareContext();
    return shared && shared->isValid() && !shared->isOpenGLES() && shared->format().version() >= std::pair(3, 3);
}

} // namespace texelbench::widget
