// The half of kit.test.mjs that runs in the browser.
import * as THREE from "three";
import { loadSpecies, Wind } from "../../../kits/three/sylva";

const SIDE = 256;
const renderer = new THREE.WebGLRenderer();
renderer.setSize(SIDE, SIDE);
renderer.setClearAlpha(0);
renderer.shadowMap.enabled = true;
const gl = renderer.getContext();
const wind = new Wind();
const load = (url) => loadSpecies(url, { renderer, wind });

// The kit's programs stay as they are, but their positions can be recorded.
const link = gl.linkProgram.bind(gl);
gl.linkProgram = (program) => {
  gl.transformFeedbackVaryings(program, ["gl_Position"], gl.SEPARATE_ATTRIBS);
  link(program);
};

/** Runs the program that has just drawn a mesh over all its vertices again, and returns some of them in the world. */
function drawnPositions(mesh, camera, indices) {
  const { count } = mesh.geometry.attributes.position;
  const clip = new Float32Array(4 * count);
  const buffer = gl.createBuffer();
  gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
  gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, clip.byteLength, gl.STATIC_READ);
  gl.enable(gl.RASTERIZER_DISCARD);
  gl.beginTransformFeedback(gl.POINTS);
  gl.drawArrays(gl.POINTS, 0, count);
  gl.endTransformFeedback();
  gl.disable(gl.RASTERIZER_DISCARD);
  gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, clip);
  gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, null);
  gl.deleteBuffer(buffer);
  return indices.map((index) => {
    if (clip[4 * index + 2] > clip[4 * index + 3]) return null;
    const seen = new THREE.Vector4().fromArray(clip, 4 * index).applyMatrix4(camera.projectionMatrixInverse);
    return new THREE.Vector3().copy(seen).applyMatrix4(camera.matrixWorld).toArray();
  });
}

function sunOver(place, from, reach) {
  const sun = new THREE.DirectionalLight(0xffffff, 4);
  sun.castShadow = true;
  sun.shadow.bias = -0.001;
  sun.target.position.copy(place);
  sun.target.updateMatrixWorld();
  sun.position
    .copy(from)
    .setLength(3 * reach)
    .add(place);
  Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, far: 6 * reach });
  return sun;
}

/** For each case, and each part of the finest or the last level: where each pass puts the vertices of `indices`. */
async function sway({ url, last, indices, cases }) {
  const species = await load(url);
  species.pixelError = last ? Infinity : -1;
  const tree = species.createTree().clone();
  const camera = new THREE.PerspectiveCamera(50, 1, 1, 200);
  let passes;
  tree.levels.at(last ? -1 : 0).object.children.forEach((mesh, part) => {
    mesh.onAfterRender = () => (passes.colour[part] = drawnPositions(mesh, camera, indices[part]));
    mesh.onAfterShadow = (_renderer, _mesh, _camera, shadowCamera, _geometry, material) => {
      const pass = material.isMeshDistanceMaterial ? passes.distance : passes.depth;
      const positions = drawnPositions(mesh, shadowCamera, indices[part]);
      pass[part] = positions.map((position, i) => position ?? pass[part]?.[i] ?? null);
    };
  });
  const results = cases.map(({ direction, strength, time, foot, rotation, scale }) => {
    Object.assign(wind, { strength, time }).direction.fromArray(direction);
    tree.position.fromArray(foot);
    tree.quaternion.fromArray(rotation);
    tree.scale.setScalar(scale);
    camera.position.set(0, 5, 60).add(tree.position);
    const sun = sunOver(tree.position, new THREE.Vector3(1, 2, 1), 25);
    const lamp = new THREE.PointLight();
    lamp.castShadow = true;
    lamp.position.set(60, 5, 0).add(tree.position);
    for (const light of [sun, lamp]) light.shadow.mapSize.setScalar(32);
    passes = { colour: [], depth: [], distance: [] };
    renderer.setViewport(0, 0, 32, 32);
    renderer.render(new THREE.Scene().add(tree, sun, lamp), camera);
    renderer.setViewport(0, 0, SIDE, SIDE);
    for (const light of [sun, lamp]) light.dispose();
    return passes;
  });
  species.dispose();
  return results;
}

/** The level that shows from each distance to `centre`, through a lens of `fov` degrees, in a viewport of `rows`. */
async function levelsAt({ url, centre, distances, fov = 50, rows = SIDE, scale = 1 }) {
  const species = await load(url);
  const tree = species.createTree();
  tree.scale.setScalar(scale);
  const camera = new THREE.PerspectiveCamera(fov, 1, 0.1, 1e5);
  renderer.setViewport(0, 0, 8, rows);
  const shown = distances.map((distance) => {
    camera.position.fromArray(centre).multiplyScalar(scale).z += distance;
    // Choosing a level needs no drawing.
    tree.traverse((node) => node.isMesh && node.layers.disableAll());
    renderer.render(new THREE.Scene().add(tree), camera);
    return tree.levels.flatMap(({ object }, level) => (object.visible ? [level] : []));
  });
  renderer.setViewport(0, 0, SIDE, SIDE);
  species.dispose();
  return { errors: species.errors, shown };
}

/** How many pixels pass a test, and their mean green. */
function measure(scene, camera, counts) {
  renderer.render(scene, camera);
  const pixels = new Uint8Array(4 * SIDE * SIDE);
  gl.readPixels(0, 0, SIDE, SIDE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  let area = 0;
  let green = 0;
  for (let i = 0; i < pixels.length; i += 4) {
    if (!counts(pixels[i + 1], pixels[i + 3])) continue;
    ++area;
    green += pixels[i + 1];
  }
  return { area, green: green / area };
}

/** What each level and the one before it cover and shade where they hand over, from the side and from above. */
async function handovers({ url }) {
  const species = await load(url);
  wind.strength = 0;
  const tree = species.createTree();
  const middle = new THREE.Vector3(0, species.height / 2, 0);
  const sun = sunOver(middle, new THREE.Vector3(1, 1.5, 0.6), species.height);
  const scene = new THREE.Scene().add(tree, sun, new THREE.HemisphereLight(0xffffff, 0x444444, 1));
  const ground = new THREE.Mesh(
    new THREE.PlaneGeometry(1e3, 1e3).rotateX(-Math.PI / 2),
    new THREE.MeshLambertMaterial(),
  );
  ground.receiveShadow = true;
  scene.add(ground);
  const camera = new THREE.PerspectiveCamera(50, 1, 1, 1e4);
  const overhead = new THREE.OrthographicCamera(-20, 20, 20, -20, 0, 1);
  overhead.position.y = 0.01;
  overhead.rotateX(-Math.PI / 2);
  const levelFrom = (direction, distance) => {
    camera.position.copy(direction).setLength(distance).add(middle);
    camera.lookAt(middle);
    camera.updateMatrixWorld();
    tree.update(camera);
    return tree.getCurrentLevel();
  };
  tree.autoUpdate = false;
  const look = () => {
    ground.visible = false;
    const seen = measure(scene, camera, (_green, alpha) => alpha > 0);
    ground.visible = true;
    return { ...seen, shadow: measure(scene, overhead, (green) => green < 200).area };
  };
  const results = [];
  for (const [sight, direction] of Object.entries({
    side: [0.3, 0.05, 1],
    behind: [-1, 0.2, -0.4],
    above: [0.4, 1, -0.3],
  })) {
    const from = new THREE.Vector3(...direction);
    for (let distance = 1; distance < 2000; distance *= 1.002) {
      if (levelFrom(from, distance * 1.002) === levelFrom(from, distance)) continue;
      const before = look();
      results.push({ sight, level: levelFrom(from, distance * 1.002), distance, before, after: look() });
    }
  }
  species.dispose();
  return results;
}

/** The share that full detail covers of a square round the tree, when that has `sides` pixels. */
async function coverageInMips({ url, sides }) {
  const species = await load(url);
  species.pixelError = -1;
  const scene = new THREE.Scene().add(species.createTree());
  const areas = sides.map((side) => {
    const reach = (0.75 * species.height * SIDE) / side;
    const camera = new THREE.OrthographicCamera(-reach, reach, reach, -reach, -50, 50);
    camera.position.y = species.height / 2;
    return measure(scene, camera, (_green, alpha) => alpha > 0).area / side ** 2;
  });
  species.dispose();
  return areas;
}

/** The mean green of the leaves, lit only from straight behind. */
async function backlight({ url }) {
  const species = await load(url);
  species.pixelError = -1;
  const tree = species.createTree();
  tree.levels[0].object.children[0].visible = false;
  const sun = new THREE.DirectionalLight(0xffffff, 4);
  sun.position.set(0, 0, -1);
  const camera = new THREE.OrthographicCamera(-8, 8, 16, 0, -50, 50);
  const { green } = measure(new THREE.Scene().add(tree, sun), camera, (_green, alpha) => alpha > 0);
  species.dispose();
  return green;
}

const refusal = ({ url }) =>
  load(url).then(
    () => "it loaded",
    (error) => error.message,
  );

window.probes = { sway, levelsAt, handovers, coverageInMips, backlight, refusal };
