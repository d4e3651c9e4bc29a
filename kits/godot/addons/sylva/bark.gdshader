shader_type spatial;

#include "tree.gdshaderinc"

uniform sampler2D albedo_texture : source_color, hint_default_white, filter_linear_mipmap_anisotropic, repeat_enable;
uniform sampler2D normal_texture : hint_normal, filter_linear_mipmap_anisotropic, repeat_enable;
uniform sampler2D orm_texture : hint_default_white, filter_linear_mipmap_anisotropic, repeat_enable;
uniform vec2 uv_scale = vec2(1.0);
uniform bool flat_shading = false;

void vertex() {
	VERTEX = in_wind(MODEL_MATRIX, TIME, VERTEX, CUSTOM1, CUSTOM2, 0.0);
	UV *= uv_scale;
}

void fragment() {
	vec3 orm = texture(orm_texture, UV).rgb;
	// COLOR is white, except on a LowPoly tree.
	ALBEDO = texture(albedo_texture, UV).rgb * albedo_color.rgb * COLOR.rgb;
	AO = orm.r;
	ROUGHNESS = orm.g * roughness;
	NORMAL_MAP = texture(normal_texture, UV).rgb;
	if (flat_shading) {
		vec3 facet = normalize(cross(dFdx(VERTEX), dFdy(VERTEX)));
		NORMAL = dot(facet, VIEW) < 0.0 ? -facet : facet;
	}
}
