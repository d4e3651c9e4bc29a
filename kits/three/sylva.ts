// Sylva's trees in three.js, with their wind, leaf light, levels and impostor. docs/export.md describes the files.
import * as THREE from "three";
import { GLTFLoader, type GLTFParser } from "three/addons/loaders/GLTFLoader.js";

const FILE_VERSION = 1;
/** The stiffness of a pivot that does not bend. */
const RIGID = 1000;
/** A coarser mip would mix an atlas's cells. */
const LEAST_CELL_TEXELS = 4;

/** Share one between species, and set its `time` each frame. */
export class Wind {
  /** Where it blows to, in the world's (x, z). */
  readonly direction = new THREE.Vector2(1, 0);
  strength = 0.5;
  /** In seconds. */
  time = 0;
}

export interface SpeciesOptions {
  /** Its viewport's height decides the levels. */
  renderer: THREE.WebGLRenderer;
  wind: Wind;
  manager?: THREE.LoadingManager;
}

/** What all the trees of one file share. */
export interface Species {
  readonly name: string;
  /** In metres, at a scale of 1. */
  readonly height: number;
  /** An upright collision capsule that stands on the origin. */
  readonly trunk: { radius: number; height: number };
  /** How far each level strays from full detail, in metres. */
  readonly errors: readonly number[];
  /** A level takes over where its error covers this many pixels. */
  pixelError: number;
  /** Move it, turn it and scale it uniformly, as any other object. */
  createTree(): THREE.LOD;
  dispose(): void;
}

interface TreeExtras {
  version: number;
  name: string;
  trunk: Species["trunk"];
  options?: { leaves?: { roundedNormals?: boolean } };
  impostor?: { mesh: number; views_per_side: number; geometric_error: number };
}

interface MaterialExtras {
  surface: "bark" | "leaf" | "impostor";
  flat_shading: boolean;
  translucency: number;
  atlas_cells: number;
  depth_range: number;
  sun_shares: [number, number, number];
  relief_image?: number;
}

interface TreeFile {
  asset: { extras?: { sylva?: TreeExtras } };
  nodes?: { mesh?: number; extras?: { geometric_error?: number } }[];
}

type Part = THREE.Mesh<THREE.BufferGeometry, THREE.MeshStandardMaterial>;
type Attribute = THREE.BufferAttribute;
/** GLSL to put after a shader's `#include <name>`, or a function that rewrites that chunk. */
type Patches = Record<string, string | ((chunk: string) => string)>;

/** One feature's changes to a material and to its shadow materials. */
interface Feature {
  name: string;
  uniforms?: Record<string, THREE.IUniform>;
  vertex?: Patches;
  fragment?: Patches;
}

/** `breezeAt` and `swayTree` of src/world/wind.h. */
const WIND_GLSL = /* glsl */ `
uniform vec4 sylvaWind;
uniform float sylvaHeight;
attribute vec4 sylvaBranch;
attribute vec4 sylvaTwig;
// Flutter, and baked occlusion.
attribute vec2 sylvaLeaf;

struct Breeze { vec3 direction; float force; float time; float phase; };

Breeze breezeAt(mat4 placement) {
  vec2 foot = placement[3].xz;
  float time = sylvaWind.w;
  float along = dot(foot, sylvaWind.xy);
  float across = foot.x * sylvaWind.y - foot.y * sylvaWind.x;
  float front = sin(along * 0.09 - time * 0.7 + 1.3 * sin(across * 0.05));
  float eddy = sin(along * 0.31 + across * 0.17 - time * 1.6);
  float gust = sylvaWind.z * (0.55 + 0.27 * front + 0.18 * eddy);
  mat3 rotation = mat3(placement) / length(placement[1].xyz);
  // A tree that has fallen lies still.
  float upright = smoothstep(0.6, 0.9, rotation[1].y);
  return Breeze(vec3(sylvaWind.x, 0.0, sylvaWind.y) * rotation, upright * gust, time, dot(foot, vec2(1.71, 2.37)));
}

vec3 turn(vec3 v, vec3 spin) { return v + cross(spin, v + 0.5 * cross(spin, v)) / (1.0 + 0.25 * dot(spin, spin)); }

bool bends(vec4 pivot) { return pivot.w < 500.0; }

vec3 bend(Breeze breeze, vec3 point, vec4 pivot, vec3 guide, float angle) {
  if (!bends(pivot)) return point;
  float stiffness = max(pivot.w, 0.6);
  float beat = breeze.time * 6.0 / stiffness;
  float phase = breeze.phase + dot(pivot.xyz, vec3(5.3, 7.1, 3.7));
  vec3 push = breeze.direction * (0.5 + 0.5 * sin(beat + phase)) + vec3(0.0, 0.55 * sin(1.27 * beat - phase), 0.0);
  vec3 along = (guide - pivot.xyz) / max(distance(guide, pivot.xyz), stiffness * stiffness);
  return pivot.xyz + turn(point - pivot.xyz, cross(along, push) * (angle * breeze.force / stiffness));
}

vec3 swayTree(Breeze breeze, vec3 rest) {
  float beat = 3.0 * breeze.time;
  float phase = breeze.phase + dot(rest, vec3(3.1, 2.3, 3.7));
  float quiver = 0.5 * sin(beat + phase) + 0.3 * sin(2.0 * beat + 1.3 * phase) + 0.2 * sin(5.0 * beat + 1.5 * phase);
  vec3 p = rest + (0.6 * breeze.direction + vec3(0.0, 0.75, 0.0)) * (0.06 * sylvaLeaf.x * breeze.force * quiver);
  p = bend(breeze, p, sylvaTwig, rest, 0.13);
  p = bend(breeze, p, sylvaBranch, bends(sylvaTwig) ? sylvaTwig.xyz : rest, 0.1);
  float rise = clamp((bends(sylvaBranch) ? sylvaBranch.y : rest.y) / sylvaHeight, 0.0, 1.0);
  float hertz = mix(0.4, 0.2, min(sylvaHeight / 30.0, 1.0));
  float cycle = PI2 * hertz * breeze.time;
  vec3 swing = cross(vec3(0.0, 1.0, 0.0), breeze.direction) * (0.3 + sin(cycle + breeze.phase)) +
               breeze.direction * (0.7 * sin(0.87 * cycle - breeze.phase));
  return turn(p, swing * (0.036 * rise * breeze.force));
}`;

function windFeature(wind: Wind, height: number): Feature {
  const packed = new THREE.Vector4();
  const sylvaWind = {
    get value() {
      const length = wind.direction.length() || 1;
      return packed.set(wind.direction.x / length, wind.direction.y / length, wind.strength, wind.time);
    },
  };
  return {
    name: "wind",
    uniforms: { sylvaWind, sylvaHeight: { value: height } },
    vertex: { common: WIND_GLSL, begin_vertex: "transformed = swayTree(breezeAt(modelMatrix), transformed);" },
  };
}

/** Takes alpha from `coverageMap` alone. */
const CUTOUT: Feature = {
  name: "cutout",
  fragment: { alphamap_fragment: () => "diffuseColor.a = texture2D(alphaMap, vAlphaMapUv).r;" },
};

/** A rounded normal belongs to the crown, so it is the same on both sides of a card. */
const UNFLIPPED: Feature = { name: "unflipped", fragment: { common: "#undef DOUBLE_SIDED" } };

/** After src/core/shading/material.h, on top of three.js's own reflection. */
function leafLightFeature(extras: MaterialExtras): Feature {
  return {
    name: "leaf",
    uniforms: {
      sylvaTranslucency: { value: extras.translucency },
      sylvaSunShares: { value: new THREE.Vector3(...extras.sun_shares) },
    },
    vertex: { common: "varying float vSylvaOcclusion;", begin_vertex: "vSylvaOcclusion = sylvaLeaf.y;" },
    fragment: {
      lights_physical_pars_fragment: /* glsl */ `
        uniform float sylvaTranslucency;
        uniform vec3 sylvaSunShares;
        varying float vSylvaOcclusion;
        vec3 transmittedShare;

        // What is left of a light after the shadows that a card's pictured leaves would cast on each other.
        float sunShareSeen(vec3 toViewer, vec3 toSun) {
          float level = sqrt((1.0 - toViewer.y * toViewer.y) * (1.0 - toSun.y * toSun.y) + 0.01);
          float sunsSide = saturate(0.5 + 0.7 * dot(toViewer.xz, toSun.xz) / level);
          float above = saturate((toViewer.y - 0.2) / 0.65);
          return mix(mix(sylvaSunShares.y, sylvaSunShares.x, sunsSide), sylvaSunShares.z, above);
        }

        void lightLeaf(IncidentLight light, vec3 place, vec3 normal, vec3 toViewer, vec3 coatNormal,
                       PhysicalMaterial material, inout ReflectedLight reflected) {
          light.color *= sunShareSeen(toViewer * mat3(viewMatrix), light.direction * mat3(viewMatrix));
          RE_Direct_Physical(light, place, normal, toViewer, coatNormal, material, reflected);
          reflected.directDiffuse += light.color * saturate(-dot(normal, light.direction)) * BRDF_Lambert(transmittedShare);
        }
        #undef RE_Direct
        #define RE_Direct lightLeaf`,
      normal_fragment_maps: /* glsl */ `
        float translucency = sylvaTranslucency;
        #ifdef USE_ROUGHNESSMAP
          translucency *= texelRoughness.a;
        #endif
        transmittedShare = min(diffuseColor.rgb * vec3(1.35, 1.25, 0.5) * translucency, 1.0 - diffuseColor.rgb);
        // Of the leaves that a card stands for, those that show face the viewer, so it never glints as one sheet.
        vec3 toViewer = isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(vViewPosition);
        normal = normalize(normal + toViewer * max(0.6 - dot(normal, toViewer), 0.0));`,
      lights_fragment_end: "reflectedLight.indirectDiffuse += irradiance * BRDF_Lambert(transmittedShare);",
      aomap_fragment: /* glsl */ `
        float crownOcclusion = sqrt(saturate(vSylvaOcclusion));
        reflectedLight.indirectDiffuse *= crownOcclusion;
        reflectedLight.indirectSpecular *= crownOcclusion;`,
    },
  };
}

const IMPOSTOR_VARYINGS = /* glsl */ `
// The range of the dither in which this view shows.
flat varying vec2 vSylvaTurn;
// The whole range of depths, towards the viewer: in the world, and as clip space's z and w.
flat varying vec3 vSylvaRange;
flat varying vec2 vSylvaClipRange;
varying vec2 vSylvaClip;`;

/** The three views nearest to the camera or the light share the pixels, as in src/foliage/impostor_views.h. */
function impostorFeature(side: number, centre: THREE.Vector3, range: number, depths: THREE.Texture): Feature {
  return {
    name: "impostor",
    uniforms: {
      sylvaSide: { value: side },
      sylvaCentre: { value: centre },
      sylvaDepthRange: { value: range },
      sylvaDepths: { value: depths },
    },
    vertex: {
      common: /* glsl */ `${IMPOSTOR_VARYINGS}
        uniform float sylvaSide;
        uniform vec3 sylvaCentre;
        uniform float sylvaDepthRange;

        vec2 turnOf(float view, vec3 direction) {
          vec2 diamond = direction.xz / (abs(direction.x) + max(direction.y, 0.0) + abs(direction.z) + 1e-9);
          float last = sylvaSide - 1.0;
          vec2 place = clamp((vec2(diamond.x + diamond.y, diamond.x - diamond.y) + 1.0) * (0.5 * last), 0.0, last);
          vec2 cell = min(floor(place), last - 1.0);
          vec2 f = place - cell;
          vec3 weights = vec3(1.0 - max(f.x, f.y), abs(f.x - f.y), min(f.x, f.y));
          weights *= weights * weights;
          vec2 splits = vec2(weights.x, weights.x + weights.y) / (weights.x + weights.y + weights.z);
          float fromFirst = view - cell.x - cell.y * sylvaSide;
          if (fromFirst == 0.0) return vec2(0.0, splits.x);
          if (fromFirst == (f.x > f.y ? 1.0 : sylvaSide)) return splits;
          return fromFirst == sylvaSide + 1.0 ? vec2(splits.y, 1.0) : vec2(0.0);
        }`,
      project_vertex: /* glsl */ `
        vec3 toEye = isPerspectiveMatrix(projectionMatrix) ? -(modelViewMatrix * vec4(sylvaCentre, 1.0)).xyz : vec3(0.0, 0.0, 1.0);
        vec3 toViewer = normalize(toEye * mat3(modelViewMatrix));
        vSylvaTurn = turnOf(float(gl_VertexID / 4), toViewer);
        vec4 depthRange = vec4(toViewer * sylvaDepthRange, 0.0);
        vSylvaRange = (modelMatrix * depthRange).xyz;
        vSylvaClipRange = (projectionMatrix * modelViewMatrix * depthRange).zw;
        vSylvaClip = gl_Position.zw;
        if (vSylvaTurn.x >= vSylvaTurn.y) gl_Position = vec4(0.0, 0.0, 2.0, 1.0);`,
    },
    fragment: {
      common: `${IMPOSTOR_VARYINGS}\nuniform sampler2D sylvaDepths;\nvec3 sylvaRelief;`,
      // With true depths, the quad that faces the sun does not cut a straight shadow across the one that is seen.
      alphatest_fragment: /* glsl */ `
        float dither = fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)));
        if (dither < vSylvaTurn.x || dither >= vSylvaTurn.y) discard;
        float relief = textureLod(sylvaDepths, vMapUv, 0.0).r - 0.5;
        sylvaRelief = vSylvaRange * relief;
        vec2 clip = vSylvaClip + vSylvaClipRange * relief;
        #if defined(USE_REVERSED_DEPTH_BUFFER)
          gl_FragDepth = clip.x / clip.y;
        #elif !defined(USE_LOGARITHMIC_DEPTH_BUFFER)
          gl_FragDepth = 0.5 + 0.5 * clip.x / clip.y;
        #endif`,
    },
  };
}

/** Looks up the sun's shadow where an impostor's pixel really is, and not on its quad. */
const SHADOWED_IN_RELIEF: Feature = {
  name: "relief",
  fragment: {
    shadowmap_pars_fragment: (chunk) => /* glsl */ `
      ${replaced(chunk, "vSunShadowWorldPosition.xyz", "(vSunShadowWorldPosition.xyz + sylvaRelief)")}
      #if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
        uniform mat4 directionalShadowMatrix[NUM_DIR_LIGHT_SHADOWS];
      #endif`,
    lights_fragment_begin: (chunk) =>
      replaced(chunk, "vDirectionalShadowCoord[ i ]", "$& + directionalShadowMatrix[ i ] * vec4(sylvaRelief, 0.0)"),
  },
};

function replaced(source: string, text: string, replacement: string): string {
  if (!source.includes(text)) throw new Error(`Sylva's kit does not fit three.js r${THREE.REVISION}: no "${text}".`);
  return source.replaceAll(text, replacement);
}

function patched(source: string, patches: Patches = {}): string {
  for (const [name, patch] of Object.entries(patches)) {
    const include = `#include <${name}>`;
    const chunk = THREE.ShaderChunk[name as keyof typeof THREE.ShaderChunk];
    source = replaced(source, include, typeof patch === "string" ? `${include}\n${patch}\n` : patch(chunk));
  }
  return source;
}

function withFeatures<M extends THREE.Material>(material: M, features: Feature[]): M {
  material.customProgramCacheKey = () => `sylva ${features.map(({ name }) => name).join()}`;
  material.onBeforeCompile = (shader) => {
    // Each patch lands straight after its chunk, so the last to be applied comes first.
    for (const feature of features.toReversed()) {
      Object.assign(shader.uniforms, feature.uniforms);
      shader.vertexShader = patched(shader.vertexShader, feature.vertex);
      shader.fragmentShader = patched(shader.fragmentShader, feature.fragment);
    }
  };
  return material;
}

interface Mip {
  data: Uint8Array;
  width: number;
  height: number;
}

function alphaOf(image: ImageBitmap): Mip {
  const { width, height } = image;
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
  context.drawImage(image, 0, 0);
  const rgba = context.getImageData(0, 0, width, height).data;
  return { data: new Uint8Array(width * height).map((_, i) => rgba[4 * i + 3]), width, height };
}

/** A bilinear read, in texels from the first one's middle. */
function sample({ data, width, height }: Mip, x: number, y: number): number {
  const { clamp, lerp } = THREE.MathUtils;
  const left = Math.floor((x = clamp(x, 0, width - 1)));
  const top = Math.floor((y = clamp(y, 0, height - 1)));
  const upper = top * width + left;
  const lower = y > top ? upper + width : upper;
  const right = x > left ? 1 : 0;
  return lerp(
    lerp(data[upper], data[upper + right], x - left),
    lerp(data[lower], data[lower + right], x - left),
    y - top,
  );
}

function halved(mip: Mip): Mip {
  const width = mip.width >> 1;
  const height = mip.height >> 1;
  const data = new Uint8Array(width * height).map((_, i) =>
    Math.round(sample(mip, 2 * (i % width) + 0.5, 2 * Math.floor(i / width) + 0.5)),
  );
  return { data, width, height };
}

function forTexelsOfCell(mip: Mip, cells: number, cell: number, visit: (x: number, y: number) => void): void {
  const edge = (index: number, size: number) => Math.floor((index * size) / cells);
  const column = cell % cells;
  const row = Math.floor(cell / cells);
  for (let y = edge(row, mip.height); y < edge(row + 1, mip.height); ++y) {
    for (let x = edge(column, mip.width); x < edge(column + 1, mip.width); ++x) visit(x, y);
  }
}

/** Scales each cell's alpha, so that bilinear reads pass the cutoff in that cell's share of it. */
function withCoverage(mip: Mip, cells: number, shares: number[], cutoff: number): Mip {
  const data = new Uint8Array(mip.data.length);
  shares.forEach((share, cell) => {
    const counts = new Uint32Array(256);
    let wanted = 0;
    forTexelsOfCell(mip, cells, cell, (x, y) => {
      ++counts[Math.round(sample(mip, x - 0.25, y - 0.25))];
      ++counts[Math.round(sample(mip, x + 0.25, y + 0.25))];
      wanted += 2 * share;
    });
    let least = 255;
    while (least > 1 && (wanted -= counts[least]) > 0) --least;
    const scale = (255 * cutoff) / (least - 0.5);
    forTexelsOfCell(mip, cells, cell, (x, y) => {
      data[y * mip.width + x] = Math.min(Math.round(mip.data[y * mip.width + x] * scale), 255);
    });
  });
  return { ...mip, data };
}

/** A cutout's alpha, in mips that all hide as much as the full picture. Plain mips would thin a far crown away. */
function coverageMap(image: ImageBitmap, cells: number, cutoff: number): THREE.DataTexture {
  const mips = [alphaOf(image)];
  const [full] = mips;
  for (let side = Math.min(full.width, full.height) >> 1; side >= cells * LEAST_CELL_TEXELS; side >>= 1) {
    mips.push(halved(mips.at(-1)!));
  }
  // A texel at the cutoff counts as half covered.
  const covered = (alpha: number) => (alpha <= cutoff ? alpha / cutoff : 1 + (alpha - cutoff) / (1 - cutoff)) / 2;
  const shares = Array.from({ length: cells * cells }, (_, cell) => {
    let sum = 0;
    let count = 0;
    forTexelsOfCell(full, cells, cell, (x, y) => {
      sum += covered(full.data[y * full.width + x] / 255);
      ++count;
    });
    return sum / count;
  });
  const mipmaps = mips.map((mip) => withCoverage(mip, cells, shares, cutoff));
  const texture = new THREE.DataTexture(mipmaps[0].data, full.width, full.height, THREE.RedFormat);
  texture.mipmaps = mipmaps;
  texture.minFilter = THREE.LinearMipmapLinearFilter;
  texture.magFilter = THREE.LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

function extrasOf(material: THREE.Material): MaterialExtras {
  const extras = material.userData.sylva as MaterialExtras | undefined;
  if (!extras) throw new Error(`its material "${material.name}" has no extras.sylva`);
  return extras;
}

/** Turns the UV sets into what the shader reads. Returns the most that a wind of strength 1 moves any vertex. */
function addWindAttributes({ geometry, material }: Part): number {
  const sets = geometry.attributes as Partial<Record<string, Attribute>>;
  const { position, uv } = geometry.attributes;
  const branches = new THREE.Float32BufferAttribute(position.count * 4, 4);
  const twigs = new THREE.Float32BufferAttribute(position.count * 4, 4);
  const leaves = new THREE.Float32BufferAttribute(position.count * 2, 2);
  const levels = Array.from({ length: sets.uv2?.count ?? 0 }, (_, i) => sets.uv2!.getY(i));
  const flutters = extrasOf(material).surface === "leaf" && levels.length > 0;
  // Production cards mark their stalks in the level. Bare ones are whole pictures, with the stalk at V = 0.
  const marksStalks = levels.some((level) => level < 1);
  const point = new THREE.Vector3();
  const base = new THREE.Vector3();
  let reach = 0;
  for (let i = 0; i < position.count; ++i) {
    point.fromBufferAttribute(position, i);
    const addPivot = (pivots: Attribute, angle: number, xy?: Attribute, zw?: Attribute) => {
      const flexibility = zw?.getY(i) ?? 0;
      const stiffness = flexibility > 1 / RIGID ? Math.max(1 / flexibility - 1, 0) : RIGID;
      base.set(xy?.getX(i) ?? 0, xy?.getY(i) ?? 0, zw?.getX(i) ?? 0);
      pivots.setXYZW(i, base.x, base.y, base.z, stiffness);
      return (1.3 * angle * point.distanceTo(base)) / Math.max(stiffness, 0.6);
    };
    const flutter = flutters ? THREE.MathUtils.clamp(marksStalks ? 4 * levels[i] - 3 : uv.getY(i), 0, 1) : 0;
    leaves.setXY(i, flutter, sets.uv3?.getY(i) ?? 1);
    const bending =
      addPivot(branches, 0.1, sets.texcoord_4, sets.texcoord_5) +
      addPivot(twigs, 0.13, sets.texcoord_6, sets.texcoord_7);
    reach = Math.max(reach, 1.5 * 0.036 * point.length() + bending + 1.2 * 0.06 * flutter);
  }
  // What no shader reads would still be uploaded.
  for (const name of Object.keys(sets)) if (/^(uv|texcoord_)\d$/.test(name)) geometry.deleteAttribute(name);
  geometry.setAttribute("sylvaBranch", branches).setAttribute("sylvaTwig", twigs).setAttribute("sylvaLeaf", leaves);
  return reach;
}

/** Gives a material its features, and returns the materials that cast its shadows. */
async function dress(part: Part, sway: Feature, tree: TreeExtras, parser: GLTFParser) {
  const { material } = part;
  const extras = extrasOf(material);
  const shape = [sway];
  const light = [];
  material.flatShading ||= extras.flat_shading;
  if (extras.surface !== "bark") {
    material.shadowSide = material.side;
    light.push(leafLightFeature(extras));
    if (tree.options?.leaves?.roundedNormals !== false) light.push(UNFLIPPED);
    if (material.map && material.alphaTest > 0) {
      material.alphaMap = coverageMap(material.map.image as ImageBitmap, extras.atlas_cells, material.alphaTest);
      shape.push(CUTOUT);
    }
  }
  let depths: THREE.Texture | undefined;
  if (extras.surface === "impostor") {
    if (!tree.impostor || extras.relief_image === undefined) throw new Error("its impostor is incomplete");
    depths = await parser.loadImageSource(extras.relief_image, parser.textureLoader);
    depths.flipY = depths.generateMipmaps = false;
    depths.minFilter = depths.magFilter = THREE.NearestFilter;
    const centre = part.geometry.boundingBox!.getCenter(new THREE.Vector3());
    shape.push(impostorFeature(tree.impostor.views_per_side, centre, extras.depth_range, depths));
    light.push(SHADOWED_IN_RELIEF);
  }
  withFeatures(material, [...shape, ...light]);
  const customDepthMaterial = withFeatures(new THREE.MeshDepthMaterial(), shape);
  const customDistanceMaterial = withFeatures(new THREE.MeshDistanceMaterial(), shape);
  material.addEventListener("dispose", () => {
    const { map, alphaMap, normalMap, roughnessMap, aoMap } = material;
    for (const owned of [map, alphaMap, normalMap, roughnessMap, aoMap, depths]) owned?.dispose();
    customDepthMaterial.dispose();
    customDistanceMaterial.dispose();
  });
  return { customDepthMaterial, customDistanceMaterial };
}

function treeExtrasOf(parser: GLTFParser): TreeExtras {
  const extras = (parser.json as TreeFile).asset.extras?.sylva;
  if (typeof extras?.version !== "number") throw new Error("Sylva did not write it: it has no asset.extras.sylva");
  if (extras.version > FILE_VERSION) {
    throw new Error(`its version is ${extras.version}, which is newer than this kit's ${FILE_VERSION}`);
  }
  return extras;
}

async function readLevels(parser: GLTFParser): Promise<{ error: number; parts: Part[] }[]> {
  const partsOf = async (mesh: number) =>
    ((await parser.getDependency("mesh", mesh)) as THREE.Object3D).getObjectsByProperty("isMesh", true) as Part[];
  const levels = [];
  const bars = [];
  for (const { mesh, extras } of (parser.json as TreeFile).nodes ?? []) {
    const parts = mesh === undefined ? [] : await partsOf(mesh);
    if (extras?.geometric_error === undefined) bars.push(...parts);
    else levels.push({ error: extras.geometric_error, parts });
  }
  if (levels.length === 0) throw new Error("no node has extras.geometric_error");
  for (const level of levels) level.parts.push(...bars);
  const { impostor } = treeExtrasOf(parser);
  if (impostor) levels.push({ error: impostor.geometric_error, parts: await partsOf(impostor.mesh) });
  return levels;
}

/** The renderer calls `update` for each camera, before it draws the shadows. */
class Tree extends THREE.LOD {
  constructor(
    private readonly species: Species,
    private readonly allowedError: (tree: Tree, camera: THREE.Camera) => number,
  ) {
    super();
  }

  override update(camera: THREE.Camera): void {
    const allowed = this.allowedError(this, camera);
    // No fixed distance suits every lens, viewport and scale, so a level is either reached or out of reach.
    this.levels.forEach((level, i) => (level.distance = i === 0 || this.species.errors[i] <= allowed ? 0 : Infinity));
    super.update(camera);
  }

  override clone(): this {
    return THREE.Object3D.prototype.copy.call(this.species.createTree(), this, false) as this;
  }
}

async function readSpecies(url: string, { renderer, wind, manager }: SpeciesOptions): Promise<Species> {
  const { parser } = await new GLTFLoader(manager)
    .register((parser) => ({
      name: "sylva",
      // GLTFLoader would go on without an image that it cannot read.
      async beforeRoot() {
        treeExtrasOf(parser);
        const { images = [] } = parser.json as { images?: { name?: string }[] };
        const load = ({ name }: { name?: string }, i: number) =>
          parser.loadImageSource(i, parser.textureLoader).catch(() => {
            throw new Error(`its image "${name ?? i}" is missing or damaged`);
          });
        await Promise.all(images.map(load));
      },
    }))
    .loadAsync(url);
  const extras = treeExtrasOf(parser);
  const levels = await readLevels(parser);
  const parts = [...new Set(levels.flatMap((level) => level.parts))];

  const box = new THREE.Box3();
  const resting = new THREE.Box3();
  let reach = 0;
  for (const part of parts) {
    part.geometry.computeBoundingBox();
    box.union(part.geometry.boundingBox!);
    if (extrasOf(part.material).surface !== "impostor") resting.union(part.geometry.boundingBox!);
    if (!part.geometry.hasAttribute("sylvaLeaf")) reach = Math.max(reach, addWindAttributes(part));
  }
  const crown = resting.getBoundingSphere(new THREE.Sphere());
  const swept = box.getBoundingSphere(new THREE.Sphere());
  const stillRadius = swept.radius;
  const sway = windFeature(wind, Math.max(box.max.y, 1e-3));
  const casters = new Map<THREE.Material, Awaited<ReturnType<typeof dress>>>();
  for (const part of parts) {
    part.geometry.boundingSphere = swept;
    if (!casters.has(part.material)) casters.set(part.material, await dress(part, sway, extras, parser));
  }

  const viewport = new THREE.Vector4();
  const eye = new THREE.Vector3();
  const placed = new THREE.Sphere();
  const allowedError = (tree: Tree, camera: THREE.Camera) => {
    // Culling must not drop what the wind carries into view.
    swept.radius = stillRadius + reach * Math.abs(wind.strength);
    placed.copy(crown).applyMatrix4(tree.matrixWorld);
    const lens = camera.projectionMatrix.elements;
    const perspective = lens[11] !== 0;
    const range = perspective ? Math.max(placed.distanceToPoint(eye.setFromMatrixPosition(camera.matrixWorld)), 0) : 1;
    const metresPerPixel = (2 * range) / (Math.abs(lens[5]) * renderer.getCurrentViewport(viewport).w);
    return (species.pixelError * metresPerPixel) / tree.matrixWorld.getMaxScaleOnAxis();
  };

  const species: Species = {
    name: extras.name,
    height: resting.max.y,
    trunk: extras.trunk,
    errors: levels.map(({ error }) => error),
    pixelError: 2,
    createTree() {
      const tree = new Tree(species, allowedError);
      tree.name = species.name;
      levels.forEach((level, index) => {
        const group = new THREE.Group();
        for (const { geometry, material } of level.parts) {
          const mesh = Object.assign(new THREE.Mesh(geometry, material), casters.get(material));
          mesh.castShadow = mesh.receiveShadow = true;
          group.add(mesh);
        }
        group.visible = index === 0;
        tree.addLevel(group, index === 0 ? 0 : Infinity);
      });
      return tree;
    },
    dispose() {
      for (const { geometry } of parts) geometry.dispose();
      for (const material of casters.keys()) material.dispose();
    },
  };
  return species;
}

/** Loads a `.glb` or `.gltf` that `sylva tree` wrote. Any other file is refused. */
export async function loadSpecies(url: string, options: SpeciesOptions): Promise<Species> {
  try {
    return await readSpecies(url, options);
  } catch (cause) {
    const malformed = cause instanceof SyntaxError || cause instanceof RangeError;
    const reason = malformed
      ? "it is not glTF, or is cut short"
      : cause instanceof Error
        ? cause.message
        : String(cause);
    throw new Error(`Cannot load the tree: ${reason}`, { cause });
  }
}
