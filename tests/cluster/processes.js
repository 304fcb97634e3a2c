// Starts and stops a NATS broker and `wits serve` processes on loopback. The tests and the benchmark share it.
import { connect } from '@nats-io/transport-node';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

export const wits = process.env.WITS ?? 'build/release/wits';

/**
 * Repeats `probe` until it returns something truthy, and returns that. An exception counts as not yet.
 * @template T
 * @param {string} what
 * @param {() => T | Promise<T>} probe
 * @returns {Promise<NonNullable<T>>}
 */
export async function until(what, probe, seconds = 30) {
  let failure;
  for (const end = Date.now() + 1000 * seconds; Date.now() < end; await sleep(100)) {
    try {
      const result = await probe();
      if (result) return result;
    } catch (error) {
      failure = error;
    }
  }
  throw new Error(`${what} did not happen in ${seconds} s`, { cause: failure });
}

/** A child process, and the lines that it has printed. */
export class Child {
  /** @type {string[]} */
  lines = [];

  /** @param {string} program @param {string[]} args */
  constructor(program, args) {
    this.process = spawn(program, args, { env: { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` } });
    this.closed = once(this.process, 'close');
    for (const input of [this.process.stdout, this.process.stderr])
      createInterface({ input }).on('line', (line) => this.lines.push(line));
  }

  /** Returns the lines of a server's log that have this event. @param {string} event */
  logged(event) {
    return this.lines.filter((line) => line.includes(`"event":"${event}"`)).map((line) => JSON.parse(line));
  }

  /** Sends a signal, and returns the exit status. @param {NodeJS.Signals} signal */
  async stop(signal) {
    this.process.kill(signal);
    return (await this.closed)[0];
  }
}

export class Cluster {
  folder = mkdtempSync(join(tmpdir(), 'wits-cluster-'));
  port = -1;
  /** @type {Child[]} */
  children = [];
  /** @type {Child | undefined} */
  broker;
  /** @type {import('@nats-io/transport-node').NatsConnection | undefined} */
  connection;

  get url() {
    return `nats://127.0.0.1:${this.port}`;
  }

  /** Writes a project, and returns its folder. @param {Record<string, object>} files */
  project(files, name = 'project') {
    const folder = join(this.folder, name);
    mkdirSync(folder);
    for (const [file, json] of Object.entries(files)) writeFileSync(join(folder, file), JSON.stringify(json));
    return folder;
  }

  /** Starts the broker, on the port and with the data that it had before. @param {string[]} flags */
  async startBroker(...flags) {
    const place = ['--addr', '127.0.0.1', '--port', String(this.port), '--store_dir', this.folder];
    const broker = (this.broker = new Child('nats-server', [...place, '--jetstream', ...flags]));
    this.children.push(broker);
    await until('the start of the broker', () => broker.lines.some((line) => line.includes('Server is ready')));
    this.port = Number(broker.lines.join('\n').match(/client connections on .*:(\d+)/)?.[1]);
  }

  /** @param {string} project @param {string[]} flags */
  serve(project, flags = ['--nats', this.url]) {
    const server = new Child(wits, ['serve', project, ...flags]);
    this.children.push(server);
    return server;
  }

  async status(flags = ['--nats', this.url]) {
    const { stdout } = await promisify(execFile)(wits, ['status', '--json', ...flags], { maxBuffer: 1 << 26 });
    return JSON.parse(stdout);
  }

  /** Waits until every zone is running or asleep, and returns the status. */
  settled(seconds = 30, flags = ['--nats', this.url]) {
    const isReady = (/** @type {{ state: string }} */ { state }) => state === 'awake' || state === 'asleep';
    const probe = async () => {
      const status = await this.status(flags);
      return status.zones.length > 0 && status.zones.every(isReady) && status;
    };
    return until('the start of every zone', probe, seconds);
  }

  /** Returns a game's connection to the broker. */
  async game() {
    const options = { servers: this.url, maxReconnectAttempts: -1, reconnectTimeWait: 100 };
    return (this.connection ??= await connect(options));
  }

  /** Returns a zone's answer. @param {string} zone @param {string} kind @returns {Promise<any>} */
  async request(zone, kind, json = {}, timeout = 1000) {
    const nats = await this.game();
    const answer = (await nats.request(`wits.v1.wits.zone.${zone}.${kind}`, JSON.stringify(json), { timeout })).json();
    if (Object(answer).error) throw new Error(Object(answer).error);
    return answer;
  }

  async close() {
    await this.connection?.close();
    await Promise.all(this.children.map((child) => child.stop('SIGKILL')));
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** @param {{ zones: { characters: number }[] }} status */
export const totalCharacters = ({ zones }) => zones.reduce((sum, { characters }) => sum + characters, 0);
