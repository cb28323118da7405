#include "app/cli/listings.h"

#include "app/cli/run_command.h"
#include "core/gl/headless_context.h"
#include "core/kernel/samples.h"
#include "core/report/text.h"

#include <fmt/format.h>

namespace texelbench::cli {

int listSamples() {
    size_t width = 0;
    for (const kernel::Sample& sample : kernel::samples())
        width = std::max(width, sample.name.size());
    for (const kernel::Sample& sample : kernel::samples())
        fmt::print("{:{}}  {}\n", sample.name, width, sample.title);
    return 0;
}

int listDevices() {
    bool anyWorks = false;
    for (int index = 0; index < gl::HeadlessContext::deviceCount(); ++index) {
        try {
            const gl::HeadlessContext context(index);
            const gl::Device device = gl::Device::current();
            fmt::print("Device {}: {}\n{}", index, device.renderer, deviceText(device));
            anyWorks = true;
        } catch (const Error&) {
            fmt::print("Device {}: has no OpenGL 3.3\n", index);
        }
    }
    return anyWorks ? 0 : reportFailure({Code::Device, "No usable OpenGL was found. " + gl::installAdvice()}, false);
}

} // namespace texelbench::cli
