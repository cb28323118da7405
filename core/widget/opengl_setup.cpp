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

bool createNewest(QOpenGLContext& context) {
    QSurfaceFormat format = QSurfaceFormat::defaultFormat();
    for (const auto& [major, minor] : {std::pair(4, 6), {4, 5}, {4, 3}, {4, 1}, {3, 3}}) {
        format.setVersion(major, minor);
        context.setFormat(format);
        context.setShareContext(QOpenGLContext::globalShareContext());
        // Qt falls back to a context that shares nothing, whose textures could not be shown.
        if (context.create() && context.shareContext() && context.format().version() >= format.version())
            return true;
    }
    return false;
}

} // namespace texelbench::widget
