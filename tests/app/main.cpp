#include "core/widget/opengl_setup.h"

#include <gtest/gtest.h>

#include <QApplication>

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    texelbench::widget::requestSharedOpenGL();
    const QApplication application(argc, argv);
    return RUN_ALL_TESTS();
}
