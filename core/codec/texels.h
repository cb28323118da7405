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

/// A Layout::centre for a matrix: a round number near the middle of its finite values.
double centreOf(const Matrix& matrix);

/// Padding is zero. Past its range, a format with an infinity gives that and any other its nearest value; without a
/// NaN it gives 0 for one. See `encodingLoss`.
Texels encode(const Matrix& matrix, const Layout& layout);
/// The same, into memory that is there already.
void encodeInto(const Matrix& matrix, const Texels& texels);
Matrix decode(const Texels& texels);
/// Uses the memory of `matrix` again, if that has the right shape.
void decodeInto(const Texels& texels, Matrix& matrix);
/// Whether `decode` would give this matrix bit for bit, without making another.
bool holdsExactly(const Texels& texels, const Matrix& matrix);

/// What a `precision-loss` diagnostic should say of a matrix called `name`, given what `decode` made of it.
/// A warning if a whole number changed or a value left the format's range, else a note. Nothing if nothing changed.
std::optional<Diagnostic> encodingLoss(std::string_view name, const Matrix& original, const Matrix& decoded,
                                       const Layout& layout);

} // namespace texelbench
