#pragma once

#include "core/gl/detail/framebuffer.h"

namespace texelbench::gl {

/// Memory that both the CPU and a GPU can reach. From ordinary memory a driver copies on one thread before it
/// transfers; the codecs can use this directly, on all threads.
class Staging {
public:
    /// Makes room for a run's transfers, if they are large enough to gain by it, and starts handing it out afresh.
    void reserve(size_t bytes);
    void release() { *this = {}; }

    /// Texels to encode into: here if there is room, else in ordinary memory. They last until the next `reserve`.
    Texels take(const Layout& layout);
    void upload(const Texels& texels, const PooledTexture& texture) const;
    Texels download(const Framebuffer& framebuffer, const Layout& layout);

    static size_t roomFor(const Layout& layout) { return (layout.bytes() + 255) / 256 * 256; }

private:
    /// What OpenGL takes for a pointer while the buffer is bound. Nothing for texels that are elsewhere.
    std::optional<std::byte*> offsetOf(const Texels& texels) const;

    BufferHandle buffer_;
    std::span<std::byte> mapped_;
    size_t used_ = 0;
};

} // namespace texelbench::gl
