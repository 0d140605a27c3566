#version 300 es
uniform vec4 view; // yaw, pitch, zoom, and the canvas's width over its height
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 colour;
out vec3 tint;

vec2 turned(vec2 point, float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * point;
}

void main() {
    vec3 at = position;
    at.xz = turned(at.xz, view.x);
    at.zy = turned(at.zy, view.y);
    float distance = at.z + 4.0;
    gl_Position = vec4(at.xy * view.z * 4.0 / vec2(view.w, 1.0), 1.02 * distance - 0.4, distance);
    tint = colour;
}
