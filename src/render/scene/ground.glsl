// How much of each of the ground's first four layers lies where.
uniform sampler2D groundWeights;

vec4 layerWeights(vec2 place) { return sampleToEdges(groundWeights, place / scene.groundSize + 0.5); }
