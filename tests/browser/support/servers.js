// Soliterm, PostgreSQL, nginx and a file server. Each is reached at a port that was bound as port 0.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { Forwarder } from "./forwarder.js";
import { BINARY } from "./project.js";

/** Debian keeps its programs here, off the `PATH`. */
const POSTGRESQL = "/usr/lib/postgresql";
const NOBODY = 65534;

/** What `soliterm serve` prints once it listens. The group is the port. */
export const READY_LINE = /Soliterm is ready at http:\/\/127\.0\.0\.1:(\d+)\s/;

/** Starts a program behind a forwarder, so that after `stop` and `start` it is back at the same port. */
async function startRestartable(resources, launch) {
  const forwarder = await Forwarder.start(resources);
  let child;
  const start = async () => {
    ({ child, target: forwarder.target } = await launch());
  };
  const stop = (signal) => {
    // Once the program has gone, another test's may be given its port.
    forwarder.target = null;
    return child.stop(signal);
  };
  await start();
  return { port: forwarder.port, forwarder, start, stop };
}

export async function startSoliterm(resources, args = []) {
  const home = resources.temporaryFolder();
  const env = { ...process.env, SOLITERM_HOME: home, DATABASE_URL: "" };
  const server = await startRestartable(resources, async () => {
    const child = resources.spawn(BINARY, ["serve", "--port", "0", "--log", "debug", ...args], { cwd: "/", env });
    const [, port] = await child.waitForOutput(READY_LINE);
    return { child, target: { host: "127.0.0.1", port: Number(port) } };
  });
  const url = `http://127.0.0.1:${server.port}/`;
  /** Needs `--metrics`. */
  const sessionCount = async () => {
    const metrics = await (await fetch(`${url}metrics`)).text();
    return Number(metrics.match(/^soliterm_sessions (\d+)$/m)[1]);
  };
  return { ...server, url, home, sessionCount };
}

/** A PostgreSQL with no password. It cannot bind port 0, so it listens on a Unix socket. It will not run as root. */
export async function startPostgres(resources) {
  const folder = resources.temporaryFolder();
  const programs = `${POSTGRESQL}/${readdirSync(POSTGRESQL).sort().at(-1)}/bin`;
  const options = { cwd: folder, ...(process.getuid() === 0 && { uid: NOBODY, gid: NOBODY }) };
  if (options.uid) chownSync(folder, NOBODY, NOBODY);
  execFileSync(`${programs}/initdb`, ["--pgdata=data", "--username=owner", "--no-sync", "--no-locale"], {
    ...options,
    stdio: "pipe",
  });
  const postgres = await startRestartable(resources, async () => {
    const child = resources.spawn(`${programs}/postgres`, ["-D", "data", "-h", "", "-k", folder, "-F"], options);
    resources.defer(() => child.stop("SIGQUIT"));
    await child.waitForOutput(/ready to accept connections/);
    return { child, target: { path: `${folder}/.s.PGSQL.5432` } };
  });
  return { ...postgres, url: `postgres://owner@127.0.0.1:${postgres.port}/postgres` };
}

/**
 * nginx in front of some replicas, under a sub-path: in the clear at `url`, and by TLS at `secureUrl`.
 * It cannot bind port 0, so it listens on Unix sockets.
 */
export async function startProxy(resources, replicas) {
  const folder = resources.temporaryFolder();
  const subject = "-subj /CN=proxy -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes ${subject} -keyout key -out cert`;
  execFileSync("openssl", request.split(" "), { cwd: folder, stdio: "pipe" });
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${folder};`);
  writeFileSync(
    `${folder}/nginx.conf`,
    `daemon off; master_process off; pid ${folder}/pid; error_log stderr notice; events {}
    http {
      access_log ${folder}/log; ${temporary.join(" ")}
      upstream soliterm { ${replicas.map((replica) => `server 127.0.0.1:${replica.port};`).join(" ")} }
      server {
        listen unix:${folder}/http;
        listen unix:${folder}/https ssl;
        ssl_certificate ${folder}/cert;
        ssl_certificate_key ${folder}/key;
        location /play/ {
          proxy_pass http://soliterm/;
          proxy_http_version 1.1;
          proxy_set_header Host $http_host;
          proxy_set_header Upgrade $http_upgrade;
          proxy_set_header Connection $http_connection;
          proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
        }
      }
    }`,
  );
  // nginx names its event method after it has opened its sockets.
  await resources.spawn("nginx", ["-e", "stderr", "-c", `${folder}/nginx.conf`]).waitForOutput(/event method/);
  const plain = await Forwarder.start(resources, { path: `${folder}/http` });
  const secure = await Forwarder.start(resources, { path: `${folder}/https` });
  return {
    url: `http://127.0.0.1:${plain.port}/play/`,
    secureUrl: `https://127.0.0.1:${secure.port}/play/`,
    certificate: `${folder}/cert`,
    accessLog: () => readFileSync(`${folder}/log`, "utf8"),
  };
}

const CONTENT_TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".svg": "image/svg+xml",
};

/** Serves `folder` under a sub-path, as the plainest host would: its only help to a cache is `Last-Modified`. */
export async function startFileServer(resources, folder) {
  const prefix = "/site/";
  const log = { name: `${resources.logs.length + 1}-file-server.log`, text: "" };
  resources.logs.push(log);

  const answer = ({ url, headers }) => {
    const { pathname } = new URL(url, "http://127.0.0.1");
    const file = join(folder, pathname.slice(prefix.length) || "index.html");
    const stats = pathname.startsWith(prefix) && statSync(file, { throwIfNoEntry: false });
    if (!stats || !stats.isFile()) return { status: 404 };
    const modified = stats.mtime.toUTCString();
    if (headers["if-modified-since"] === modified) return { status: 304 };
    const type = CONTENT_TYPES[extname(file)] ?? "application/octet-stream";
    return { status: 200, headers: { "content-type": type, "last-modified": modified }, body: readFileSync(file) };
  };
  const server = createServer((request, response) => {
    const { status, headers, body } = answer(request);
    log.text += `${status} ${request.url}\n`;
    response.writeHead(status, headers).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  resources.defer(() => server.close().closeAllConnections());

  /** Drops every connection from now on, but keeps the port from other tests. */
  const stop = () => server.on("connection", (socket) => socket.resetAndDestroy()).closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}${prefix}`, stop };
}
