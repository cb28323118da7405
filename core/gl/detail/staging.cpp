#include "core/gl/detail/staging.h"

#include "core/gl/detail/calls.h"

namespace texelbench::gl {

void Staging::reserve(size_t bytes) {
    constexpr size_t least = 1 << 20, most = size_t{1} << 30;
    used_ = 0;
    if (bytes >= least && bytes <= mapped_.size())
        return;
    release();
    if (bytes < least || bytes > most)
        return;
    constexpr GLbitfield access = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    glGenBuffers(1, buffer_.receive());
    GL_CALL(glBindBuffer, GL_PIXEL_UNPACK_BUFFER, buffer_.get());
    GL_CALL(glBufferStorage, GL_PIXEL_UNPACK_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr,
            access | GL_CLIENT_STORAGE_BIT);
    void* memory = GL_CALL(glMapBufferRange, GL_PIXEL_UNPACK_BUFFER, 0, static_cast<GLsizeiptr>(bytes), access);
    GL_CALL(glBindBuffer, GL_PIXEL_UNPACK_BUFFER, 0);
    if (memory)
        mapped_ = {static_cast<std::byte*>(memory), bytes};
    else
        discardGlErrors(); // Ordinary memory will do.
}

Texels Staging::take(const Layout& layout) {
    if (used_ + roomFor(layout) > mapped_.size())
        return Texels::uninitialised(layout);
    std::byte* memory = mapped_.data() + std::exchange(used_, used_ + roomFor(layout));
    return {layout, std::shared_ptr<std::byte>(std::shared_ptr<void>(), memory)};
}

void Staging::upload(const Texels& texels, const PooledTexture& texture) const {
    const std::optional<std::byte*> offset = offsetOf(texels);
    if (!offset)
        return gl::upload(texels.data.get(), texture);
    GL_CALL(glBindBuffer, GL_PIXEL_UNPACK_BUFFER, buffer_.get());
    gl::upload(*offset, texture);
    GL_CALL(glBindBuffer, GL_PIXEL_UNPACK_BUFFER, 0);
}

Texels Staging::download(const Framebuffer& framebuffer, const Layout& layout) {
    Texels texels = take(layout);
    const std::optional<std::byte*> offset = offsetOf(texels);
    if (offset)
        GL_CALL(glBindBuffer, GL_PIXEL_PACK_BUFFER, buffer_.get());
    framebuffer.readInto(offset.value_or(texels.data.get()), layout);
    if (offset)
        GL_CALL(glBindBuffer, GL_PIXEL_PACK_BUFFER, 0);
    return texels;
}

std::optional<std::byte*> Staging::offsetOf(const Texels& texels) const {
    if (texels.data.use_count() > 0)
        return std::nullopt;
    return reinterpret_cast<std::byte*>(texels.data.get() - mapped_.data()); // NOLINT(performance-no-int-to-ptr)
}

} // namespace texelbench::gl
