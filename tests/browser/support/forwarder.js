// A port that the system chose and that a test holds throughout, whatever starts and stops behind it.

import { once } from "node:events";
import { connect, createServer } from "node:net";

export class Forwarder {
  /** Where new connections go, as options for `net.connect`. With none, they are reset. */
  target = null;
  /** How many connections were accepted during a stall, and so will never be answered. */
  stalledConnections = 0;
  #isStalled = false;
  #sockets = new Set();
  #server = createServer({ noDelay: true, allowHalfOpen: true }, (client) => this.#accept(client));

  static async start(resources, target = null) {
    const forwarder = new Forwarder();
    forwarder.target = target;
    await once(forwarder.#server.listen(0, "127.0.0.1"), "listening");
    resources.defer(() => {
      forwarder.#server.close();
      for (const socket of forwarder.#sockets) socket.destroy();
    });
    return forwarder;
  }

  get port() {
    return this.#server.address().port;
  }

  /** Keeps present and new connections open, but passes nothing on, like a network that drops every packet. */
  stall() {
    this.#isStalled = true;
    for (const socket of this.#sockets) socket.unpipe();
  }

  /** Forwards new connections again. The stalled ones stay silent. */
  resume() {
    this.#isStalled = false;
  }

  #accept(client) {
    this.#track(client);
    if (this.#isStalled) {
      this.stalledConnections++;
    } else if (this.target) {
      const upstream = this.#track(connect({ ...this.target, noDelay: true, allowHalfOpen: true }));
      client.on("error", () => upstream.destroy());
      upstream.on("error", () => client.destroy());
      client.pipe(upstream).pipe(client);
    } else {
      client.resetAndDestroy();
    }
  }

  #track(socket) {
    this.#sockets.add(socket);
    // Tests kill servers and close pages, so broken connections are expected.
    return socket.on("error", () => {}).on("close", () => this.#sockets.delete(socket));
  }
}
