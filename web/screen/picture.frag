#version 300 es
precision highp float;
uniform sampler2D picture;
uniform vec2 size;  // of the picture
uniform vec2 scale; // screen pixels for each of the console's
in vec2 place;
out vec4 colour;

void main() {
    // Sharp scaling: flat inside a pixel, and blended only in the screen pixel that holds its edge.
    vec2 texel = place * size;
    vec2 edge = floor(texel + 0.5);
    vec2 sharp = edge + clamp((texel - edge) * scale, -0.5, 0.5);
    vec3 rgb = texture(picture, sharp / size).rgb;
#ifdef CRT
    rgb = mix(rgb, texture(picture, vec2(place.x, sharp.y / size.y)).rgb, 0.7);
    vec3 glow = texture(picture, place + 1.2 / size).rgb + texture(picture, place - 1.2 / size).rgb;
    // A bright beam is wider than a dim one.
    float offset = fract(texel.y) - 0.5;
    vec3 beam = exp(-offset * offset * mix(vec3(9.0), vec3(3.5), rgb));
    vec3 stripes = 0.94 + 0.14 * cos(2.0944 * (gl_FragCoord.x - vec3(0.5, 1.5, 2.5)));
    rgb = rgb * beam * stripes * 1.3 + glow * 0.07;
#endif
#ifdef GRID
    vec2 line = step(fract(texel) * scale, vec2(1.0));
    rgb = mix(rgb, vec3(0.5), 0.3 * max(line.x, line.y));
#endif
    colour = vec4(rgb, 1.0);
}
