// The plain formats: f32, f16, i32, u32, their x2, x3 and x4 forms, and rgba8.
//
// The texture unit converts these itself, so a channel is already a number and there is nothing to
// decode. With n cells in a texel, column c is in the texel x = c / n, as its part c % n.

// Part 0 is r, 1 is g, 2 is b and 3 is a. WebGL 1 cannot index a vector by a variable.
float texelPart(vec4 texel, int part) {
    return part == 0 ? texel.r : part == 1 ? texel.g : part == 2 ? texel.b : texel.a;
}

#if __VERSION__ >= 300
int texelPart(ivec4 texel, int part) { return texel[part]; }
uint texelPart(uvec4 texel, int part) { return texel[part]; }
#endif
