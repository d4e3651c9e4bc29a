"""python3 grow_tree.py [LIBRARY]: grows a tree through Sylva's C interface."""

import ctypes
import json
import sys

BARK, LEAVES, TRELLIS = range(3)
STREAMS = ("positions", "normals", "colours", "uvs", "sway", "branch_pivots", "twig_pivots")


class Mesh(ctypes.Structure):
    _fields_ = [
        ("vertex_count", ctypes.c_size_t),
        ("index_count", ctypes.c_size_t),
        ("indices", ctypes.POINTER(ctypes.c_uint32)),
        *((name, ctypes.POINTER(ctypes.c_float)) for name in STREAMS),
    ]


def load(path: str) -> ctypes.CDLL:
    sylva = ctypes.CDLL(path)
    sylva.sylva_error.restype = ctypes.c_char_p
    sylva.sylva_grow.argtypes = [ctypes.c_char_p, ctypes.c_char_p]
    sylva.sylva_grow.restype = ctypes.c_void_p
    sylva.sylva_mesh.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int, ctypes.POINTER(Mesh)]
    sylva.sylva_free.argtypes = [ctypes.c_void_p]
    return sylva


def grow(sylva: ctypes.CDLL, preset: str, options: dict[str, object], part: int) -> tuple[list[float], list[int]]:
    """The positions and the indices of one part of the finest level."""
    tree = sylva.sylva_grow(preset.encode(), json.dumps(options).encode())
    mesh = Mesh()
    try:
        if not tree or not sylva.sylva_mesh(tree, 0, part, mesh):
            raise ValueError(sylva.sylva_error().decode(errors="replace"))
        return mesh.positions[:3 * mesh.vertex_count], mesh.indices[:mesh.index_count]
    finally:
        sylva.sylva_free(tree)


if __name__ == "__main__":
    library = load(sys.argv[1] if len(sys.argv) > 1 else "libsylva.so.0")
    positions, indices = grow(library, "Oak Medium", {"seed": 7}, BARK)
    print(f"{len(indices) // 3} triangles of bark, {max(positions[1::3]):.1f} m tall")
