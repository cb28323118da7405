#pragma once

#include "core/widget/scene.h"
#include "core/widget/surface_shaders.h"

#include <QOpenGLFunctions>
#include <QOpenGLShaderProgram>
#include <QOpenGLVertexArrayObject>

#include <map>

namespace texelbench::widget {

/// Draws a scene straight from the engine's texture. One context must be current whenever it is made, used or
/// destroyed.
class SurfaceRenderer : private QOpenGLFunctions {
public:
    SurfaceRenderer();

    void clear(const QColor& background);
    /// Throws Error with Code::Device if the driver refuses the shaders.
    void draw(const Scene& scene, const QColor& background, double pixelRatio);

private:
    QOpenGLShaderProgram& programFor(const ShaderKind& kind);
    void drawGrid(QOpenGLShaderProgram& program, const Scene& scene, double pixelRatio);
    void drawPoints(QOpenGLShaderProgram& program, const Scene& scene, double pixelRatio);
    void setIntPair(QOpenGLShaderProgram& program, const char* name, Index x, Index y);

    QOpenGLVertexArrayObject noAttributes_;
    std::map<ShaderKind, QOpenGLShaderProgram> programs_;
};

} // namespace texelbench::widget
