// Starts the WebAssembly module, which holds Lamina's runtime and compositor, and does for it what only a browser can.
const bundle = JSON.parse(part("bundle").textContent);
// The decoded images of the open scene, by their numbers.
const images = new Map();
let wasm, answer;

function fromBase64(text) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
  const binary = atob(text), bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

async function unpack(text, format = "deflate") {
  const stream = new DecompressionStream(format), writer = stream.writable.getWriter();
  writer.write(fromBase64(text));
  writer.close();
  return new Uint8Array(await new Response(stream.readable).arrayBuffer());
}

const decodeImage = number => createImageBitmap(new Blob([fromBase64(bundle.images[number])], {type: "image/webp"}));

function withBytes(bytes, call) {
  const start = wasm.malloc(bytes.length + 1) >>> 0;
  new Uint8Array(wasm.memory.buffer, start).set(bytes);
  call(start, bytes.length);
  wasm.free(start);
}

function textAt(start) {
  const bytes = new Uint8Array(wasm.memory.buffer, start >>> 0);
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

function bitmapAt(address) {
  const [start, width, height, stride] = new Uint32Array(wasm.memory.buffer, address >>> 0, 4);
  return {width, height, stride, bytes: new Uint8ClampedArray(wasm.memory.buffer, start, 4 * stride * height)};
}

function makeContext(width, height) {
  return Object.assign(document.createElement("canvas"), {width, height}).getContext("2d", {willReadFrequently: true});
}

// One canvas serves all that is drawn for the player, as a growing image is drawn again in every frame.
let scratch = makeContext(1, 1);
function paint(address, draw) {
  const {width, height, stride, bytes} = bitmapAt(address), {width: across, height: down} = scratch.canvas;
  if (!width || !height) return;
  if (stride > across || height > down) {
    const isHuge = Math.max(stride, across) * Math.max(height, down) > 8e6;
    scratch = isHuge ? makeContext(stride, height) : makeContext(Math.max(stride, across), Math.max(height, down));
  }
  scratch.clearRect(0, 0, stride, height);
  draw(scratch);
  bytes.set(scratch.getImageData(0, 0, stride, height).data);
}

// A browser's fast filter skips pixels where it shrinks an image by much more than half, so the image is halved first.
const halves = new WeakMap();
function halved(image, width, height) {
  if (image.width < 2.4 * width || image.height < 2.4 * height || Math.min(image.width, image.height) < 2) return image;
  if (!halves.has(image)) {
    const half = makeContext(Math.ceil(image.width / 2), Math.ceil(image.height / 2));
    half.drawImage(image, 0, 0, half.canvas.width, half.canvas.height);
    halves.set(image, half.canvas);
  }
  return halved(halves.get(image), width, height);
}

function withFont(drawing, address) {
  const {family, size, weight, isItalic, language} = JSON.parse(textAt(address));
  const families = family.split(",").map(name => /^\s*(serif|sans-serif|monospace|system-ui|cursive)\s*$/.test(name) ? name : JSON.stringify(name.trim()));
  drawing.lang = language || "en";
  drawing.font = `${isItalic ? "italic " : ""}${weight} ${size}px ${families}, system-ui, sans-serif`;
  return drawing;
}

const host = {
  drawImage(number, x, y, width, height, bitmap) {
    paint(bitmap, drawing => drawing.drawImage(halved(images.get(number), width, height), x, y, width, height));
  },
  measureText: (text, font) => withFont(scratch, font).measureText(textAt(text)).width,
  drawText: (text, font, x, y, bitmap) => paint(bitmap, drawing => withFont(drawing, font).fillText(textAt(text), x, y)),
  present(bitmap, ...area) {
    const {width, height, stride, bytes} = bitmapAt(bitmap);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
    context.putImageData(new ImageData(bytes, stride, height), 0, 0, ...area);
  },
  answer: json => answer = textAt(json),
};

const started = Promise.all([
  unpack(bundle.player, "gzip").then(bytes => WebAssembly.instantiate(bytes, {host})), unpack(bundle.media),
]).then(([{instance}, media]) => {
  wasm = instance.exports;
  wasm.__wasm_call_ctors();
  withBytes(media, wasm.lamina_loadMedia);
});
