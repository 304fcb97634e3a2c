// The top-down camera, with X to the right and Z down.

/** @import { Ground, Vec3 } from './protocol.js' */

/** @param {number} value @param {number} min @param {number} max */
export function clamp(value, min, max) {
  return Math.min(Math.max(value, min), max);
}

class Camera {
  x = 0;
  z = 0;
  /** Pixels per metre. */
  scale = 20;
  width = 800;
  height = 600;

  /** @param {Vec3} point @returns {[number, number]} */
  toScreen([x, , z]) {
    return [(x - this.x) * this.scale + this.width / 2, (z - this.z) * this.scale + this.height / 2];
  }

  /** @param {number} left @param {number} top @returns {Vec3} */
  toWorld(left, top) {
    return [this.x + (left - this.width / 2) / this.scale, 0, this.z + (top - this.height / 2) / this.scale];
  }

  /** Half the size of the viewport, in metres. @returns {Vec3} */
  get half() {
    return [Math.max(this.width, 50) / 2 / this.scale, 0, Math.max(this.height, 50) / 2 / this.scale];
  }

  /** Zooms about a pixel, so that the point under it stays in place. @param {number} factor */
  zoom(factor, left = this.width / 2, top = this.height / 2) {
    const [x, , z] = this.toWorld(left, top);
    this.scale = clamp(this.scale * factor, 0.1, 200);
    const [movedX, , movedZ] = this.toWorld(left, top);
    this.x += x - movedX;
    this.z += z - movedZ;
  }

  /** @param {Pick<Ground, 'low' | 'high'>} ground */
  fit({ low, high }) {
    this.x = (low[0] + high[0]) / 2;
    this.z = (low[2] + high[2]) / 2;
    this.scale = clamp(
      Math.min((this.width - 50) / (high[0] - low[0]), (this.height - 110) / (high[2] - low[2])),
      0.1,
      60,
    );
  }

  /**
   * Moves a fraction of the way toward a point, clamped to show as little as possible beyond the level's edge.
   * @param {Vec3} point @param {Pick<Ground, 'low' | 'high'>} ground @param {number} fraction
   * @returns {boolean} Whether it moved.
   */
  moveToward(point, { low, high }, fraction) {
    const [x, z] = [0, 2].map((axis) => {
      const centre = (low[axis] + high[axis]) / 2;
      const beyond = Math.max(low[axis] - point[axis], point[axis] - high[axis], 0);
      const slack = Math.max((high[axis] - low[axis]) / 2 + beyond + 24 / this.scale - this.half[axis], 0);
      return clamp(point[axis], centre - slack, centre + slack);
    });
    if (Math.hypot(x - this.x, z - this.z) * this.scale < 0.5) return false;
    this.x += (x - this.x) * fraction;
    this.z += (z - this.z) * fraction;
    return true;
  }
}

export const camera = new Camera();
