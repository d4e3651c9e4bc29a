#version 460

uniform sampler2D picture;
layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 colour;
layout(location = 0) out vec4 shown;

void main() { shown = colour * textureLod(picture, uv, 0); }
