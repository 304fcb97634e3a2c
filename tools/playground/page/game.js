/** One game, in a worker of its own. */
export class Game {
  #worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
  /** @type {Map<number, { resolve: (value: any) => void, reject: (error: Error) => void }>} */
  #waiting = new Map();
  #lastId = 0;
  /** @type {Error | null} */
  #ended = null;

  /** @param {(message: string) => void} onFailure Called if the game ends by itself */
  constructor(onFailure) {
    this.#worker.addEventListener('message', ({ data: { id, value } }) => {
      this.#waiting.get(id)?.resolve(value);
      this.#waiting.delete(id);
    });
    this.#worker.addEventListener('error', ({ message = 'the worker could not be loaded' }) => {
      this.stop(message);
      onFailure(message);
    });
  }

  /**
   * @param {string} scene
   * @param {import('./projects.js').ProjectFile[]} files
   * @returns {Promise<{ opened: boolean, problems: string }>}
   */
  open(scene, files) {
    return this.#call({ scene, files });
  }

  /** Passes on one of the viewer's requests. @param {string} name @param {string} body @returns {Promise<string>} */
  post(name, body) {
    return this.#call({ name, body });
  }

  stop(reason = 'the game was closed') {
    this.#worker.terminate();
    this.#ended = new Error(reason);
    for (const { reject } of this.#waiting.values()) reject(this.#ended);
  }

  /** @param {object} message */
  #call(message) {
    return new Promise((resolve, reject) => {
      if (this.#ended) throw this.#ended;
      this.#waiting.set(++this.#lastId, { resolve, reject });
      this.#worker.postMessage({ id: this.#lastId, ...message });
    });
  }
}
