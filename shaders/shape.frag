// The length of `local` is the distance in pixels from a shape's core: the centre of a circle, the spine of a line or
// the inside of a polygon. The fill reaches to radii.x and the stroke to radii.y, each fading over one pixel, which
// smooths edges without multisampling. Text has a negative radii.y, and `local` is then a texel of the atlas.

uniform sampler2D atlas;

in vec2 local;
flat in vec2 radii;
flat in vec4 fill;
flat in vec4 stroke;

out vec4 color; // premultiplied

void main() {
    if (radii.y < 0.0) {
        color = fill * texelFetch(atlas, ivec2(local), 0).r;
    } else {
        vec2 within = clamp(radii - length(local) + 0.5, 0.0, 1.0);
        color = fill * within.x + stroke * (within.y - within.x);
    }
}
