#pragma once

#include "core/base/diagnostic.h"
#include "core/codec/layout.h"

#include <memory>

namespace texelbench {

/// A texture's bytes in ordinary memory: rows from y = 0, with no gap between them. Copies share the bytes.
struct Texels {
    Layout layout;
    std::shared_ptr<std::byte> data;

    static Texels uninitialised(const Layout& layout);
    std::span<std::byte> bytes() const { return {data.get(), layout.bytes()}; }
    std::span<const std::byte> texel(int x, int y) const;
};

/// Padding is zero. A value that the format cannot hold becomes the nearest that it can; see `encodingLoss`.
Texels encode(const Matrix& matrix, const Layout& layout);
Matrix decode(const Texels& texels);

/// What a `precision-loss` diagnostic should say of a matrix called `name`, given what `decode` made of it.
/// A warning if a whole number changed or a value left the format's range, else a note. Nothing if nothing changed.
std::optional<Diagnostic> encodingLoss(std::string_view name, const Matrix& original, const Matrix& decoded,
                                       const Layout& layout);

} // namespace texelbench
