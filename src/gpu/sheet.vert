#version 460
#extension GL_EXT_scalar_block_layout : require

struct Vertex {
  vec2 position;
  vec2 uv;
  uint colour;
};

layout(scalar) readonly buffer Vertices { Vertex vertices[]; };
layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 colour;

void main() {
  Vertex vertex = vertices[gl_VertexIndex];
  gl_Position = vec4(vertex.position, 0, 1);
  uv = vertex.uv;
  colour = unpackUnorm4x8(vertex.colour);
}
