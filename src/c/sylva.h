/* Sylva's tree generator, for C and for any language that can call it. Link libsylva.
 *
 * No function throws or aborts. One that fails returns null or 0, and sylva_error() then says why. Any number of
 * threads may call any of them, but none may use a tree while another frees it. Text is UTF-8. */
#ifndef SYLVA_H
#define SYLVA_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SYLVA_API __attribute__((visibility("default")))

/* NOLINTBEGIN(modernize-use-using): this is C. */

/* A grown tree, with all its levels. */
typedef struct SylvaTree SylvaTree;

enum { SYLVA_BARK, SYLVA_LEAVES, SYLVA_TRELLIS };

/* Triangles in metres, with +Y up, anticlockwise from the front. A stream that the mesh lacks is null. The arrays last
 * as long as their tree. */
typedef struct SylvaMesh {
  size_t vertex_count;
  size_t index_count;
  const uint32_t* indices;
  /* 3 floats a vertex. The colours are linear. */
  const float* positions;
  const float* normals;
  const float* colours;
  /* 2 floats a vertex. V runs up the picture. */
  const float* uvs;
  /* 4 floats a vertex: the wind's weight, level and phase, and the occlusion. */
  const float* sway;
  /* 4 floats a vertex: a pivot's place, and the root of its branch's length, or 1000 where there is no such branch. */
  const float* branch_pivots;
  const float* twig_pivots;
} SylvaMesh;

/* NOLINTEND(modernize-use-using) */

SYLVA_API const char* sylva_version(void);

/* Why this thread's last failure happened. It lasts until its next. */
SYLVA_API const char* sylva_error(void);

/* Counted from 0; null past the last. */
SYLVA_API const char* sylva_preset_name(size_t index);

/* Grows a preset, with a JSON object in the layout of a tree's file laid over it. Either may be null. */
SYLVA_API SylvaTree* sylva_grow(const char* preset, const char* options_json);
/* It may be given null. */
SYLVA_API void sylva_free(SylvaTree* tree);

/* One to a line; empty if there were none. */
SYLVA_API const char* sylva_warnings(const SylvaTree* tree);
/* Level 0 is the finest. */
SYLVA_API size_t sylva_level_count(const SylvaTree* tree);
/* These return 1 on success. A level's error is how far it strays from full detail, in metres. */
SYLVA_API int sylva_mesh(const SylvaTree* tree, size_t level, int part, SylvaMesh* mesh);
SYLVA_API int sylva_level_error(const SylvaTree* tree, size_t level, float* metres);
/* An upright capsule that stands on the origin. */
SYLVA_API int sylva_trunk(const SylvaTree* tree, float* radius, float* height);

#ifdef __cplusplus
}
#endif

#endif
