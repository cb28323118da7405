#pragma once

#include "core/codec/texels.h"

#include <string>
#include <vector>

namespace texelbench {

/// One part of a stored cell, such as {"exponent", "10000000", "128 − 127: 2^1"}.
struct Field {
    std::string name, bits, meaning;

    bool operator==(const Field&) const = default;
};

/// How a cell of the matrix is stored, field by field. Bits are written highest first.
std::vector<Field> fieldsOf(const Texels& texels, Cell cell);

} // namespace texelbench
