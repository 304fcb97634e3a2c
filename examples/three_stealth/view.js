// Draws the level, the characters and their view cones with three.js.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
/** @import { Vec3, World } from 'wits' */

const calm = new THREE.Color('#6fbf73');
const alarmed = new THREE.Color('#ff4d4d');

function makeFigure() {
  const material = new THREE.MeshLambertMaterial({ color: '#56a8ff' });
  const body = new THREE.Mesh(new THREE.CapsuleGeometry(0.4, 1).translate(0, 0.9, 0), material);
  const visor = new THREE.BoxGeometry(0.5, 0.16, 0.3).translate(0, 1.45, 0.3);
  return body.add(new THREE.Mesh(visor, new THREE.MeshBasicMaterial({ color: '#10141c' })));
}

export class View {
  renderer = new THREE.WebGLRenderer();
  #scene = new THREE.Scene();
  #camera = new THREE.PerspectiveCamera(45);
  /** @type {Map<number, ReturnType<typeof makeFigure>>} */
  #figures = new Map();
  #cones = new THREE.Mesh(
    new THREE.BufferGeometry(),
    new THREE.MeshBasicMaterial({
      color: '#facc15',
      transparent: true,
      opacity: 0.2,
      side: THREE.DoubleSide,
      depthWrite: false,
    }),
  );
  gem = new THREE.Mesh(new THREE.OctahedronGeometry(0.5).translate(0, 1, 0), new THREE.MeshNormalMaterial());

  constructor() {
    const moon = new THREE.DirectionalLight('#ffffff', 1.6);
    moon.position.set(-3, 8, 5);
    this.#scene.background = new THREE.Color('#0b0e14');
    this.#scene.add(moon, new THREE.AmbientLight('#9db4ff', 0.9), this.#cones, this.gem);
    this.#cones.position.y = 0.05;
    const fit = () => {
      this.renderer.setSize(innerWidth, innerHeight);
      this.#camera.aspect = innerWidth / innerHeight;
      this.#camera.updateProjectionMatrix();
    };
    addEventListener('resize', fit);
    fit();
  }

  /** @param {ArrayBuffer} gltf */
  async addLevel(gltf) {
    this.#scene.add((await new GLTFLoader().parseAsync(gltf, '')).scene);
  }

  /** Returns the point of the floor under the pointer. @param {PointerEvent} event */
  floorAt({ clientX, clientY }) {
    const caster = new THREE.Raycaster();
    caster.setFromCamera(
      new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight),
      this.#camera,
    );
    return caster.ray.intersectPlane(new THREE.Plane(new THREE.Vector3(0, 1, 0)), new THREE.Vector3());
  }

  /** @param {World} world @param {Vec3} focus */
  draw(world, focus) {
    const bodies = world.bodies();
    for (let index = 0; index < bodies.count; index++) {
      const figure = this.#figureOf(bodies.entity[index]);
      figure.position.fromArray(bodies.position, 3 * index);
      figure.rotation.y = bodies.yaw[index];
      const { player, alert } = world.bearing(bodies.entity[index]);
      if (!player) figure.material.color.lerpColors(calm, alarmed, alert);
    }
    const fans = world.debugShapes(focus, 'cones').filter((shape) => shape.form === 'fill');
    const corners = fans.flatMap(({ points }) =>
      points.slice(2).flatMap((point, at) => [points[0], points[at + 1], point]),
    );
    this.#cones.geometry.dispose();
    this.#cones.geometry = new THREE.BufferGeometry().setFromPoints(
      corners.map(({ x, z }) => new THREE.Vector3(x, 0, z)),
    );
    this.gem.rotation.y = world.now();
    // On a wide screen the camera stays near the middle of the level. On a narrow one it must follow the player.
    const x = focus.x * (this.#camera.aspect < 1 ? 0.8 : 0.2);
    this.#camera.position.set(x, 30, 0.3 * focus.z + 14);
    this.#camera.lookAt(x, 0, 0.3 * focus.z - 1);
    this.renderer.render(this.#scene, this.#camera);
  }

  /** @param {number} entity */
  #figureOf(entity) {
    const figure = this.#figures.get(entity) ?? makeFigure();
    if (!figure.parent) this.#scene.add(figure);
    this.#figures.set(entity, figure);
    return figure;
  }
}
