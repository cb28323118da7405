#pragma once

#include "core/widget/camera.h"
#include "core/widget/colour_scale.h"
#include "core/widget/picture.h"
#include "core/widget/point_cloud.h"

namespace texelbench::widget {

/// All that is needed to draw a surface.
struct Scene {
    Picture picture;
    ColourScale colours;
    Camera camera;
    PointCloud cloud; ///< For Look::Points.
};

} // namespace texelbench::widget
