// Fits a scene to the display, draws its frames when they are due, and passes it the input.
const title = document.title;
// The open scene with its layout and its pixels a point, or undefined while there is none.
let shown;
let isDark = bundle.isDark ?? dark.matches, speed = 1, isPaused = false;
let frameRequest, frameTimer, lastFacts;
// The clock time of the last frame, and of a moving finger's last event with the time until which frames wait there.
let drawnAt = 0, waiting = {at: 0, until: 0};
// How much later than they happened the current gesture's events are played.
let lag = 0;

const clock = () => performance.now() / 1000;

// Returns the layouts that suit the viewer's wish for motion. A scene that the wish does not change has only one kind.
function wishedLayouts(scene) {
  const wished = scene.layouts.filter(layout => layout.reducesMotion === reducedMotion.matches);
  return wished.length ? wished : scene.layouts;
}

// Returns the layout for this display, and the CSS pixels to one of its points.
function fit(scene) {
  const mode = displayMode(), {width, height} = document.body.getBoundingClientRect();
  const candidates = wishedLayouts(scene), own = candidates[0];
  const zooms = ({size}, margin = [0, 0]) => [(width - margin[0]) / size[0], (height - margin[1]) / size[1]];
  if (mode === "bare") return {layout: own, zoom: 1};
  if (mode === "desktop") return {layout: own, zoom: Math.max(Math.min(...zooms(own, [48, 112]), 1), 0.05)};
  const excess = ({size}) => Math.log(size[1] / size[0] * width / height);
  // A layout that is a little too wide covers the screen, as a scene can best spare a few points at its sides.
  const covering = candidates.filter(layout => excess(layout) < 0.001 && excess(layout) > -0.023);
  const nearest = layouts => layouts.reduce((best, next) => Math.abs(excess(next)) < Math.abs(excess(best)) ? next : best);
  if (covering.length) {
    // It overlaps by a little more, so that no pixel which it fills only in part is on the screen.
    const layout = nearest(covering), overlap = Math.abs(excess(layout)) < 1e-9 ? 0 : 1;
    return {layout, zoom: Math.max(...zooms(layout, [-overlap, -overlap]))};
  }
  const whole = width > height ? own : nearest(candidates);
  return {layout: whole, zoom: Math.min(...zooms(whole))};
}

async function archiveOf(scene, layout) {
  const bytes = await unpack(layout.archive);
  if (layout.base === null) return bytes;
  const base = await archiveOf(scene, scene.layouts[layout.base]);
  return bytes.map((byte, index) => byte ^ base[index]);
}

// Opens a scene, or fits the open one to the display again.
async function show(scene) {
  document.body.className = displayMode();
  const {layout, zoom} = fit(scene), isNew = shown?.scene !== scene;
  if (isNew) closeScene();
  const [archive] = await Promise.all([
    layout === shown?.layout ? null : archiveOf(scene, layout), started,
    ...(isNew ? scene.images : []).map(async number => images.set(number, await decodeImage(number))),
  ]);
  if (isNew) withBytes(archive, (...bytes) => wasm.lamina_openScene(...bytes, isDark, clock()));
  else if (archive) withBytes(archive, (...bytes) => wasm.lamina_changeLayout(...bytes, clock()));
  const [width, height] = layout.size;
  const scale = Math.min(zoom * devicePixelRatio, Math.sqrt(16e6 / (width * height)), 8192 / Math.max(width, height));
  shown = {scene, layout, zoom, scale};
  document.body.toggleAttribute("data-device", scene.isPhone);
  document.body.style.setProperty("--width", width * zoom + "px");
  applySpeed();
}

function closeScene() {
  shown = lastFacts = undefined;
  for (const image of images.values()) image.close();
  images.clear();
}

function applySpeed() {
  if (!shown) return;
  wasm.lamina_setSpeed(isPaused || document.hidden ? 0 : speed, clock());
  requestFrame();
}

function requestFrame() {
  clearTimeout(frameTimer);
  frameRequest ??= requestAnimationFrame(time => {
    frameRequest = undefined;
    if (shown) draw(time / 1000);
  });
}

function draw(time) {
  const isWaiting = clock() < waiting.until;
  drawnAt = isWaiting ? waiting.at : time;
  const wait = wasm.lamina_draw(shown.scale, drawnAt) - clock();
  if (isWaiting || wait < 0.04) requestFrame();
  else if (wait < Infinity) frameTimer = setTimeout(requestFrame, Math.min(wait - 0.01, 3600) * 1000);
  wasm.lamina_status();
  const {size} = shown.layout, key = [answer, size, shown.scale, shown.zoom, document.body.className].join();
  if (key === lastFacts) return;
  lastFacts = key;
  // The canvas is as large as its pixels, so that each of them falls on one of the display's.
  const isNative = shown.scale === shown.zoom * devicePixelRatio;
  showFacts({...JSON.parse(answer), title: shown.scene.name, size, zoom: shown.zoom});
  if (isNative) Object.assign(canvas.style, {width: canvas.width / devicePixelRatio + "px", height: canvas.height / devicePixelRatio + "px"});
  part("play").ariaPressed = facts.isPlayingScript;
}

function restart(script = -1) {
  wasm.lamina_restart(script, clock());
  isPaused = false;
  applySpeed();
}

// Shows an instant of the first script, paused.
function pauseAt(seconds) {
  isPaused = true;
  applySpeed();
  wasm.lamina_restart(0, clock());
  wasm.lamina_skip(seconds, clock());
}

// Returns what `lamina inspect` prints, for a browser's console and for tests.
function inspect() {
  wasm.lamina_inspect();
  return JSON.parse(answer);
}

// Events arrive after they happen, and the scene cannot go back. So a gesture is played as late as it has to be, and
// frames wait for a moving finger. Its events then keep their intervals, and a fling its speed, on a busy phone too.
function timeOfTouch(phase, time) {
  if (phase === "down" && held.size === 1) lag = 0;
  lag = Math.max(lag, drawnAt - time);
  waiting = {at: time + lag, until: phase === "move" ? clock() + 0.05 : 0};
  return time + lag;
}

function send({kind, phase, finger, at, time, by, control, shift, name, text}) {
  if (!shown) return;
  if (isPaused && phase === "down") {
    isPaused = false;
    applySpeed();
  }
  if (isPaused) return;
  const step = ["down", "move", "up", "cancel"].indexOf(phase), utf8 = text => new TextEncoder().encode(text);
  if (kind === "touch" && step >= 0) wasm.lamina_touch(step, finger, ...at, timeOfTouch(phase, time / 1000));
  else if (kind === "touch") wasm.lamina_hover(phase === "hover", ...at, time / 1000);
  else if (kind === "rightClick") wasm.lamina_rightClick(...at, clock());
  else if (kind === "wheel" && control) wasm.lamina_zoom(...at, by[1], clock());
  else if (kind === "wheel") wasm.lamina_scroll(...at, ...by, clock());
  else if (text) withBytes(utf8(text), (...bytes) => wasm.lamina_type(...bytes, clock()));
  else withBytes(utf8(name), (...bytes) => wasm.lamina_press(...bytes, control, shift, clock()));
  requestFrame();
}
