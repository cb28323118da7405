#pragma once

namespace texelbench::widget {

/// Asks for OpenGL 3.3 core and for one share group. Call it before the QApplication is made.
void requestSharedOpenGL();

/// Whether that request was met. If not, make no QOpenGLWidget: Qt would fail to paint the whole window around it.
bool hasUsableOpenGL();

} // namespace texelbench::widget
