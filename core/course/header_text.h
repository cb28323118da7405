#pragma once

#include "core/kernel/kernel.h"

#include <filesystem>

/// Header lines written out again from what was parsed.
namespace texelbench::course {

std::string headerLine(const kernel::Definition& definition);
std::string headerLine(const kernel::Pass& pass);
std::string headerLine(const kernel::Repeat& repeat);
std::string headerLine(const kernel::Check& check);

/// The same line, with each `load` of a relative path made to start from `folder`, wherever the line is used.
std::string withLoadsFrom(const std::filesystem::path& folder, std::string_view line);

} // namespace texelbench::course
