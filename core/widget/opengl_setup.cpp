#include "core/widget/opengl_setup.h"

#include <QCoreApplication>
#include <QOpenGLContext>

namespace texelbench::widget {

void requestSharedOpenGL() {
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3); // Enough to draw with. The engine asks for more.
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setOption(QSurfaceFormat::ResetNotification); // Contexts that share must agree on it.
    QSurfaceFormat::setDefaultFormat(format);
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
}

bool hasUsableOpenGL() {
    const QOpenGLContext* shared = QOpenGLContext::globalShareContext();
    return shared && shared->isValid() && !shared->isOpenGLES() && shared->format().version() >= std::pair(3, 3);
}

} // namespace texelbench::widget
