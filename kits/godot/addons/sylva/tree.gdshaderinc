// What bark and leaves share.
#include "wind.gdshaderinc"

global uniform float wind_strength;
global uniform float wind_direction;

uniform float wind_trunk_sway : hint_range(0.0, 4.0) = 1.0;
uniform float tree_height = 10.0;
uniform vec4 albedo_color : source_color = vec4(1.0);
uniform float roughness : hint_range(0.0, 1.0) = 1.0;

vec3 in_wind(mat4 placement, float seconds, vec3 rest, vec4 branch, vec4 twig, float flutter) {
	Breeze breeze = breeze_at(placement, wind_strength, wind_direction, seconds);
	return sway_tree(breeze, rest, branch, twig, flutter, tree_height, wind_trunk_sway);
}
