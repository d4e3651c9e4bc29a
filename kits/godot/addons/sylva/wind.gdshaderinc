// Sylva's wind. A test also compiles this file as C++ with glm, so it has no swizzles, uniforms or
// out parameters, and an f on every float.

// In a wind of strength 1: radians at the trunk's top and at the tip of a branch or twig of
// stiffness 1; metres at a card's tip.
const float TRUNK_BEND = 0.036f;
const float BRANCH_BEND = 0.1f;
const float TWIG_BEND = 0.13f;
const float FLUTTER_REACH = 0.06f;
const float LEAST_STIFFNESS = 0.6f;
const float MOST_STIFFNESS = 500.0f;

// The wind as one tree feels it, along its own axes.
struct Breeze {
	vec3 direction;
	float force;
	float seconds;
	float phase;
};

// The bearing is in degrees: 0 blows towards -Z, and 90 towards +X.
Breeze breeze_at(mat4 placement, float strength, float bearing, float seconds) {
	vec3 downwind = vec3(sin(radians(bearing)), 0.0f, -cos(radians(bearing)));
	vec4 foot = placement[3];
	float along = foot.x * downwind.x + foot.z * downwind.z;
	float across = foot.x * downwind.z - foot.z * downwind.x;
	float front = sin(along * 0.09f - seconds * 0.7f + 1.3f * sin(across * 0.05f));
	float eddy = sin(along * 0.31f + across * 0.17f - seconds * 1.6f);
	float gust = strength * (0.55f + 0.27f * front + 0.18f * eddy);

	mat3 axes = mat3(placement);
	vec3 trunk_axis = normalize(axes[1]);
	Breeze breeze;
	breeze.direction = normalize(downwind * axes);
	// A fallen tree lies still.
	breeze.force = gust * smoothstep(0.6f, 0.9f, trunk_axis.y);
	breeze.seconds = seconds;
	breeze.phase = 1.71f * foot.x + 2.37f * foot.z;
	return breeze;
}

// 0 at a card's stalk and 1 at its tip. Production cards say so in CUSTOM0, and Ez Tree's in V.
float flutter_of(vec4 sway, vec2 card_uv, bool stalk_in_sway) {
	return clamp(stalk_in_sway ? 4.0f * sway.y - 3.0f : card_uv.y, 0.0f, 1.0f);
}

// Turns by about the length of the spin in radians, and keeps lengths exactly.
vec3 turn(vec3 arm, vec3 spin) {
	return arm + cross(spin, arm + 0.5f * cross(spin, arm)) / (1.0f + 0.25f * dot(spin, spin));
}

// A pivot is a base and a flexibility, which is 1 / (1 + stiffness).
vec3 base_of(vec4 pivot) {
	return vec3(pivot.x, pivot.y, pivot.z);
}

bool bends(vec4 pivot) {
	return pivot.w * (1.0f + MOST_STIFFNESS) > 1.0f;
}

// Moves a point with the wood at the guide: more towards the tip, and faster on a short branch.
vec3 bend(Breeze breeze, vec3 point, vec4 pivot, vec3 guide, float angle) {
	if (!bends(pivot)) {
		return point;
	}
	vec3 base = base_of(pivot);
	float stiffness = max(1.0f / pivot.w - 1.0f, LEAST_STIFFNESS);
	float beat = breeze.seconds * 6.0f / stiffness;
	float phase = breeze.phase + dot(base, vec3(5.3f, 7.1f, 3.7f));
	vec3 push = breeze.direction * (0.5f + 0.5f * sin(beat + phase));
	push.y += 0.55f * sin(1.27f * beat - phase);
	vec3 along = (guide - base) / max(length(guide - base), stiffness * stiffness);
	return base + turn(point - base, cross(along, push) * (angle * breeze.force / stiffness));
}

// Where the wind puts a vertex. The branch is its CUSTOM1, and the twig its CUSTOM2.
vec3 sway_tree(
		Breeze breeze, vec3 rest, vec4 branch, vec4 twig, float flutter, float height, float trunk_sway) {
	float beat = 3.0f * breeze.seconds;
	float phase = breeze.phase + dot(rest, vec3(3.1f, 2.3f, 3.7f));
	float quiver = 0.5f * sin(beat + phase) + 0.3f * sin(2.0f * beat + 1.3f * phase)
			+ 0.2f * sin(5.0f * beat + 1.5f * phase);
	vec3 lift = 0.6f * breeze.direction + vec3(0.0f, 0.75f, 0.0f);
	vec3 point = rest + lift * (FLUTTER_REACH * flutter * breeze.force * quiver);

	point = bend(breeze, point, twig, rest, TWIG_BEND);
	point = bend(breeze, point, branch, bends(twig) ? base_of(twig) : rest, BRANCH_BEND);

	// A branch follows the trunk as one piece, and a taller trunk swings more slowly.
	float rise = clamp((bends(branch) ? branch.y : rest.y) / height, 0.0f, 1.0f);
	float hertz = mix(0.4f, 0.2f, min(height / 30.0f, 1.0f));
	float cycle = TAU * hertz * breeze.seconds;
	vec3 swing = cross(vec3(0.0f, 1.0f, 0.0f), breeze.direction) * (0.3f + sin(cycle + breeze.phase)) +
			breeze.direction * (0.7f * sin(0.87f * cycle - breeze.phase));
	return turn(point, swing * (TRUNK_BEND * trunk_sway * rise * breeze.force));
}
