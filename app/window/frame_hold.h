#pragma once

#include <QTimer>
#include <QWidget>

namespace texelbench::app {

/// Puts off a window's next frame for a moment, so that a quick answer is drawn together with its question. A frame
/// costs a software renderer more than a small run does, and the stale marks would flicker in between.
class FrameHold : public QObject {
public:
    explicit FrameHold(QWidget& window);

    /// Until `release`, or for this long. It does not prolong a hold.
    void hold(int mostMs);
    void release();

private:
    void postOwedFrame();
    bool eventFilter(QObject* watched, QEvent* event) override;

    QWidget& window_;
    QTimer limit_;
    bool frameOwed_ = false;
};

} // namespace texelbench::app
