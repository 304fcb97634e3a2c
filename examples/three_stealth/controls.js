// A virtual stick for touch and mouse, and the keyboard.

/** A drag of this many pixels is full speed. */
const stickRadius = 70;
/** A press that moves less than this is a tap. */
const tapRadius = 10;

export class Controls {
  /** @type {Set<string>} */
  #keys = new Set();
  /** @type {{ start: PointerEvent, x: number, z: number, dragged: boolean } | null} */
  #press = null;

  /** @param {HTMLElement} surface @param {(event: PointerEvent) => void} onTap */
  constructor(surface, onTap) {
    addEventListener('keydown', (event) => this.#keys.add(event.code));
    addEventListener('keyup', (event) => this.#keys.delete(event.code));
    addEventListener('blur', () => this.#keys.clear());
    surface.addEventListener('pointerdown', (event) => {
      surface.setPointerCapture(event.pointerId);
      this.#press ??= { start: event, x: 0, z: 0, dragged: false };
    });
    surface.addEventListener('pointermove', (event) => {
      const press = this.#press;
      if (press?.start.pointerId !== event.pointerId) return;
      press.x = event.clientX - press.start.clientX;
      press.z = event.clientY - press.start.clientY;
      press.dragged ||= Math.hypot(press.x, press.z) > tapRadius;
    });
    surface.addEventListener('pointerup', (event) => {
      const isStick = this.#press?.start.pointerId === event.pointerId;
      if (!isStick || !this.#press?.dragged) onTap(event);
      if (isStick) this.#press = null;
    });
    surface.addEventListener('pointercancel', () => (this.#press = null));
  }

  /** Returns the direction to move in, and the effort from 0 to 1. */
  read() {
    const held = (/** @type {string} */ code) => Number(this.#keys.has(code));
    const { x, z } = this.#press?.dragged
      ? { x: this.#press.x / stickRadius, z: this.#press.z / stickRadius }
      : { x: held('KeyD') - held('KeyA'), z: held('KeyS') - held('KeyW') };
    const length = Math.hypot(x, z);
    return { x: x / (length || 1), z: z / (length || 1), effort: Math.min(length, held('ShiftLeft') ? 0.25 : 1) };
  }
}
