// Shows the frames that `lamina serve` streams, and sends the input back.
let socket, heard = 0, drawn = Promise.resolve(), lastScreen;

function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function sendScreen() {
  const mode = displayMode();
  const style = getComputedStyle(part("safe")), box = document.body.getBoundingClientRect();
  const safe = ["Top", "Right", "Bottom", "Left"].map(side => parseFloat(style["padding" + side]) || 0);
  const wishes = {dark: dark.matches, reducedMotion: reducedMotion.matches};
  const screen = {kind: "screen", mode, size: [box.width, box.height], density: devicePixelRatio, safe, ...wishes};
  document.body.className = mode;
  if (JSON.stringify(screen) !== lastScreen) send(screen);
  lastScreen = JSON.stringify(screen);
}

function takeFacts(message) {
  if (message.size) showFacts(message);
}

// Pieces are decoded side by side, and drawn together and in order.
function takeFrame(buffer, from) {
  const view = new DataView(buffer), pieces = [];
  const numbers = (start, length) => Array.from({length}, (_, index) => view.getUint32(start + 4 * index, true));
  const [width, height] = numbers(0, 2);
  for (let start = 8; start < buffer.byteLength;) {
    const [x, y, across, down, enlarged, length] = numbers(start, 6);
    const file = new Blob([new Uint8Array(buffer, start + 24, length)]);
    pieces.push(createImageBitmap(file, {colorSpaceConversion: "none"}).then(image => ({image, x, y, across, down, enlarged})));
    start += 24 + length;
  }
  drawn = Promise.all([drawn, ...pieces]).then(([, ...ready]) => {
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
    for (const {image, x, y, across, down, enlarged} of ready) {
      context.drawImage(image, 0, 0, across / enlarged, down / enlarged, x, y, across, down);
      image.close();
    }
    if (from === socket) send({kind: "shown"});
    canvas.dispatchEvent(new CustomEvent("frame", {detail: buffer.byteLength}));
  }).catch(() => from.close());
}

function hangUp() {
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

function connect() {
  hangUp();
  if (document.hidden) return;
  const own = socket = new WebSocket(`ws://${location.host}${location.pathname}`);
  heard = Date.now();
  own.binaryType = "arraybuffer";
  own.onopen = () => {
    lastScreen = null;
    sendScreen();
  };
  own.onmessage = ({data}) => {
    heard = Date.now();
    part("notice").textContent = "";
    if (typeof data === "string") takeFacts(JSON.parse(data));
    else takeFrame(data, own);
  };
  own.onclose = ({reason}) => {
    part("notice").textContent = reason || "Waiting for Lamina…";
    setTimeout(() => own === socket && connect(), reason ? 2000 : 400);
  };
}

// After sleep a socket can look open, and lead nowhere.
setInterval(() => {
  if (Date.now() - heard > 8000) return connect();
  send({kind: "ping"});
  sendScreen();
}, 1000);
document.addEventListener("visibilitychange", connect);
for (const name of ["resize", "hashchange"]) addEventListener(name, sendScreen);
dark.addEventListener("change", sendScreen);
reducedMotion.addEventListener("change", sendScreen);

connect();
