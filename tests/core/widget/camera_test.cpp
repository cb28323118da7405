#include "core/widget/camera.h"

#include <gtest/gtest.h>

namespace texelbench::widget {
namespace {

Camera cameraOn(QSizeF picture) {
    Camera camera;
    camera.setViewSize({400, 200});
    camera.setPictureSize(picture);
    return camera;
}

TEST(Camera, ZoomsAboutThePointerAndNoFurtherOutThanTheWhole) {
    Camera camera = cameraOn({2000, 2000});
    const QPointF pixel(120, 60), place = camera.toPicture(pixel);
    for (int notch = 0; notch < 12; ++notch)
        camera.zoom(1.4, pixel);
    EXPECT_LT((camera.toPicture(pixel) - place).manhattanLength(), 1e-6);
    camera.zoom(1e-9, pixel);
    EXPECT_EQ(camera.visible(), QRectF(0, 0, 2000, 2000));
}

TEST(Camera, CannotPanThePictureOutOfView) {
    Camera camera = cameraOn({100, 100});
    camera.closeIn({50, 50}, 20);
    camera.pan({-1e9, 1e9});
    EXPECT_DOUBLE_EQ(camera.visible().right(), 100);
    EXPECT_DOUBLE_EQ(camera.visible().top(), 0);
    EXPECT_DOUBLE_EQ(camera.visible().width(), 10);
}

TEST(Camera, StretchesAVectorUntilItCanBeSeenAndRevealsItsLastCell) {
    constexpr double length = 1 << 28;
    Camera camera = cameraOn({length, 1});
    EXPECT_GE(camera.scale().height(), 20);
    camera.closeIn({0, 0}, 50);
    const QRectF last(length - 1, 0, 1, 1);
    camera.reveal(last);
    EXPECT_TRUE(QRectF(0, 0, 400, 200).contains(camera.toView(last)));
    EXPECT_NEAR(camera.toView(last).width(), 50, 1e-4);
}

} // namespace
} // namespace texelbench::widget
