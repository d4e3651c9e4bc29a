/* grow_tree_c [PRESET]: grows a tree from seed 7, and describes its levels. */

#include <stdio.h>
#include <sylva.h>

int main(int argc, char** argv) {
  SylvaTree* tree = sylva_grow(argc > 1 ? argv[1] : "Oak Medium", "{\"seed\": 7}");
  if (tree == NULL) {
    fprintf(stderr, "%s\n", sylva_error());
    return 1;
  }
  for (size_t level = 0; level < sylva_level_count(tree); ++level) {
    SylvaMesh bark;
    SylvaMesh leaves;
    float error = 0;
    sylva_mesh(tree, level, SYLVA_BARK, &bark);
    sylva_mesh(tree, level, SYLVA_LEAVES, &leaves);
    sylva_level_error(tree, level, &error);
    printf("%zu triangles of bark and %zu of leaves, within %.2f m\n", bark.index_count / 3, leaves.index_count / 3,
           error);
  }
  sylva_free(tree);
  return 0;
}
