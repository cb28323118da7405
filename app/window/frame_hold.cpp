#include "app/window/frame_hold.h"

#include <QCoreApplication>

namespace texelbench::app {

FrameHold::FrameHold(QWidget& window) : QObject(&window), window_(window) {
    limit_.setSingleShot(true);
    connect(&limit_, &QTimer::timeout, this, &FrameHold::postOwedFrame);
    window.installEventFilter(this);
}

void FrameHold::hold(int mostMs) {
    if (!limit_.isActive() && !frameOwed_)
        limit_.start(mostMs);
}

void FrameHold::release() {
    if (!limit_.isActive())
        return;
    limit_.stop();
    postOwedFrame();
}

void FrameHold::postOwedFrame() {
    if (frameOwed_)
        QCoreApplication::postEvent(&window_, new QEvent(QEvent::UpdateRequest), Qt::LowEventPriority);
}

bool FrameHold::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::UpdateRequest)
        return false;
    frameOwed_ = limit_.isActive();
    return frameOwed_;
}

} // namespace texelbench::app
