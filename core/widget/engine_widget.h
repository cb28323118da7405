#pragma once

#include "core/widget/engine_thread.h"

#include <QOpenGLWidget>

#include <memory>
#include <optional>

namespace texelbench::widget {

struct Scene;
class SurfaceRenderer;

/// Hosts the engine's thread and draws its textures. The engine's context is in the application's share group, so it
/// outlives this widget's own, which Qt may make anew when a dock is floated.
class EngineWidget : public QOpenGLWidget {
    Q_OBJECT

public:
    explicit EngineWidget(QWidget* parent = nullptr);
    ~EngineWidget() override;

    EngineThread& engine() { return engine_; }

    /// Keeps the scene's texture leased until the next one.
    void setScene(std::optional<Scene> scene);

signals:
    void drawingFailed(const QString& message);

protected:
    void initializeGL() override;
    void paintGL() override;

private:
    void releaseRenderer();

    EngineThread engine_;
    std::unique_ptr<Scene> scene_;
    std::unique_ptr<SurfaceRenderer> renderer_;
    QMetaObject::Connection contextWatch_;
};

} // namespace texelbench::widget
