// Requests to the service. Each failure is an Error whose message can be shown as it is.

const MAX_BODY_BYTES = Number(document.querySelector(".playground").dataset.maxBodyBytes);

// The service may hang up on a body that is too large, before the browser hears why.
function refuseIfOver(bytes, limit, what) {
  if (bytes > limit) throw new Error(`${what} is over the limit of ${Math.floor(limit).toLocaleString("en")} bytes.`);
}

async function post(route, data, signal) {
  const token = document.querySelector("[name=token]").value.trim();
  // A header holds bytes, each written as one character.
  const tokenBytes = String.fromCharCode(...new TextEncoder().encode(token));
  const body = new Blob([JSON.stringify(data)]);
  refuseIfOver(body.size, MAX_BODY_BYTES, "The text");
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${tokenBytes}` }) };
  const response = await fetch(route, { method: "POST", signal, headers, body }).catch(() =>
    Promise.reject(new Error("The service does not answer. Is it still running?")),
  );
  if (response.status === 401) {
    document.getElementById("token").hidden = false;
    throw new Error(token ? "That token is wrong." : "This service needs its token. Enter it in the form.");
  }
  const reply = await response.json().catch(() => ({}));
  if (response.ok && (reply.html || reply.lesson)) return reply;
  throw new Error(reply.detail ?? `The reply (HTTP ${response.status}) is not AtomGraph's. It may be down, behind a proxy.`);
}

// A File, or a Blob of pasted text, read as a class.
async function readTable(blob) {
  refuseIfOver(blob.size, (MAX_BODY_BYTES * 3) / 4, blob.name ?? "The pasted text");
  const bytes = new Uint8Array(await blob.arrayBuffer());
  const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return post("playground/table", { name: blob.name ?? "", data });
}
