#pragma once

#include "core/season.h"
#include "foliage/canvas.h"

namespace sylva {

// Tiles of ground `kGroundTileSize` across, with heights in metres and no occlusion yet.
Canvas paintTurf(int size, Season season);
Canvas paintLitter(int size, Season season);
Canvas paintNeedles(int size);
Canvas paintMoss(int size);
Canvas paintSoil(int size);
Canvas paintPath(int size);
Canvas paintGravel(int size);
/// A cliff's face, with V up.
Canvas paintRock(int size);

}  // namespace sylva
