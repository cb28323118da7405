#pragma once

/// The commands `samples` and `info`. Both return the exit code.
namespace texelbench::cli {

int listSamples();
int listDevices();

} // namespace texelbench::cli
