#pragma once

#include "core/kernel/samples.h"

namespace texelbench::app {

/// The files of resources/templates, which a new kernel starts from. The first is the plainest.
const std::vector<kernel::Sample>& kernelTemplates();

} // namespace texelbench::app
