// A throwaway certificate authority.

import { execFileSync } from "node:child_process";
import { join } from "node:path";

import { scratchFolder } from "./program.js";

/** Returns the paths of the authority's certificate, and of a certificate and key that it issued for `host`. */
export function issueCertificate(host = "IP:127.0.0.1") {
  const folder = scratchFolder();
  const create = (name, ...flags) => {
    const request = ["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days", "2"];
    const files = ["-subj", `/CN=Seatline test ${name}`, "-keyout", `${name}.key`, "-out", `${name}.pem`];
    execFileSync("openssl", [...request, ...files, ...flags], { cwd: folder, stdio: "pipe" });
  };
  create("authority");
  const extensions = ["-addext", `subjectAltName=${host}`, "-addext", "basicConstraints=critical,CA:FALSE"];
  create("server", "-CA", "authority.pem", "-CAkey", "authority.key", ...extensions);
  return {
    authority: join(folder, "authority.pem"),
    certificate: join(folder, "server.pem"),
    key: join(folder, "server.key"),
  };
}
