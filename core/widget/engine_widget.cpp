#include "core/widget/engine_widget.h"

#include "core/widget/surface_renderer.h"

#include <QOpenGLContext>

namespace texelbench::widget {

EngineWidget::EngineWidget(QWidget* parent) : QOpenGLWidget(parent) {}

EngineWidget::~EngineWidget() {
    releaseRenderer();
}

void EngineWidget::setScene(std::optional<Scene> scene) {
    scene_ = scene ? std::make_unique<Scene>(std::move(*scene)) : nullptr;
    update();
}

void EngineWidget::initializeGL() {
    renderer_ = std::make_unique<SurfaceRenderer>();
    contextWatch_ = connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &EngineWidget::releaseRenderer);
}

void EngineWidget::paintGL() {
    const QColor background = palette().color(QPalette::Base);
    renderer_->clear(background);
    try {
        if (scene_)
            renderer_->draw(*scene_, background, devicePixelRatioF());
    } catch (const Error& error) {
        emit drawingFailed(QString::fromUtf8(error.what()));
    }
}

void EngineWidget::releaseRenderer() {
    if (!renderer_)
        return;
    disconnect(contextWatch_);
    makeCurrent();
    renderer_.reset();
    doneCurrent();
}

} // namespace texelbench::widget
