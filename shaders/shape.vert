uniform vec2 viewport; // device pixels

layout(location = 0) in vec2 at;
layout(location = 1) in vec2 local_in;
layout(location = 2) in vec2 radii_in;
layout(location = 3) in vec4 fill_in;
layout(location = 4) in vec4 stroke_in;

out vec2 local;
flat out vec2 radii;
flat out vec4 fill;
flat out vec4 stroke;

void main() {
    local = local_in;
    radii = radii_in;
    fill = vec4(fill_in.rgb * fill_in.a, fill_in.a);
    stroke = vec4(stroke_in.rgb * stroke_in.a, stroke_in.a);
    gl_Position = vec4(at / viewport * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}
