shader_type spatial;
render_mode cull_disabled;

#include "tree.gdshaderinc"

// Godot's backlight ignores the light's angle, so it gets the mean cosine over a hemisphere.
const float MEAN_COSINE = 0.5;

uniform sampler2D albedo_texture : source_color, hint_default_white, filter_linear_mipmap, repeat_disable;
uniform sampler2D normal_texture : hint_normal, filter_linear_mipmap, repeat_disable;
uniform sampler2D orm_texture : hint_default_white, filter_linear_mipmap, repeat_disable;
uniform float alpha_cutoff : hint_range(0.0, 1.0) = 0.5;
// Godot's mips average the alpha, which thins a distant crown.
uniform float alpha_gain_per_mip : hint_range(0.0, 1.0) = 0.25;
uniform float translucency : hint_range(0.0, 3.0) = 1.0;
// Multiplies the linear albedo: light comes through a leaf yellower.
uniform vec3 translucency_color = vec3(1.35, 1.25, 0.5);
uniform bool marks_stalks = false;

varying vec3 leaf_tint;
varying float crown_occlusion;

void vertex() {
	float flutter = flutter_of(CUSTOM0, UV, marks_stalks);
	VERTEX = in_wind(MODEL_MATRIX, TIME, VERTEX, CUSTOM1, CUSTOM2, flutter);
	// Outside a MultiMesh the custom data is 0, and so has no say.
	leaf_tint = COLOR.rgb * mix(vec3(1.0), INSTANCE_CUSTOM.rgb, INSTANCE_CUSTOM.a);
	crown_occlusion = sqrt(CUSTOM0.w);
}

void fragment() {
	vec4 picture = texture(albedo_texture, UV);
	vec2 texel = UV * vec2(textureSize(albedo_texture, 0));
	float mip = log2(max(max(length(dFdx(texel)), length(dFdy(texel))), 1.0));
	ALPHA = min(picture.a * (1.0 + alpha_gain_per_mip * mip), 1.0);
	ALPHA_SCISSOR_THRESHOLD = alpha_cutoff;

	vec4 orm = texture(orm_texture, UV);
	ALBEDO = min(picture.rgb * albedo_color.rgb * leaf_tint, vec3(1.0));
	AO = orm.r * crown_occlusion;
	ROUGHNESS = orm.g * roughness;
	BACKLIGHT = min(translucency_color * (MEAN_COSINE * translucency * orm.a), vec3(1.0));
	NORMAL_MAP = texture(normal_texture, UV).rgb;
	// Undoes Godot's flip: a rounded normal belongs to the crown, not to a side of the card.
	if (!FRONT_FACING) {
		NORMAL = -NORMAL;
	}
}
