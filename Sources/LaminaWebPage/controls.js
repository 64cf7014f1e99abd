// The bar, the gallery, and what stands behind the `#` of the page's address.
const speeds = [1, 0.5, 0.25, 0.1], isGallery = bundle.scenes.length > 1;
let pending = Promise.resolve();

function fail(error) {
  shown = undefined;
  console.error(error);
  part("notice").textContent = wasm ? "The prototype has stopped. Reload the page to start it again."
    : "This browser cannot run the prototype. It needs Chrome 103, Firefox 113 or Safari 16.4.";
}
addEventListener("error", event => event.error instanceof WebAssembly.RuntimeError && fail(event.error));

// Steps that wait for images run one after another, so that a late one cannot undo a later one.
const enqueue = step => pending = pending.then(step).catch(fail);

function showGallery() {
  closeScene();
  document.title = part("gallery").firstChild.textContent = title;
  if (part("posters").firstChild) return;
  return Promise.all(bundle.scenes.map(async scene => {
    const link = document.createElement("a"), poster = document.createElement("canvas");
    link.href = "#" + new URLSearchParams({scene: scene.name});
    link.append(poster, scene.name);
    part("posters").append(link);
    const image = await decodeImage(scene.poster);
    Object.assign(poster, {width: image.width, height: image.height}).getContext("2d").drawImage(image, 0, 0);
  }));
}

async function showScene(scene, instant) {
  const isNew = shown?.scene !== scene;
  if (isNew) {
    isPaused = false;
    part("script").replaceChildren(...scene.scripts.map(name => new Option(name)));
    part("script").hidden = scene.scripts.length < 2;
    part("play").hidden = !scene.scripts.length;
  }
  await show(scene);
  const [, number, unit] = /^(\d*\.?\d+)(ms|s|)$/.exec(instant ?? "") ?? [];
  if (number) pauseAt(Math.min(number * (unit === "ms" ? 0.001 : 1), 1e8));
  else if (isPaused) restart();
  draw(clock());
}

async function followAddress() {
  const words = new URLSearchParams(location.hash.slice(1));
  const named = bundle.scenes.find(({name}) => name === words.get("scene"));
  const scene = named ?? (!isGallery || displayMode() === "bare" ? bundle.scenes[0] : null);
  await (scene ? showScene(scene, words.get("at")) : showGallery());
  part("gallery").hidden = !!scene;
  part("bar").hidden = part("handle").hidden = !scene;
  document.documentElement.dataset.ready = "";
}

function setDark(wantsDark) {
  isDark = wantsDark;
  if (shown) wasm.lamina_setDark(isDark, clock());
  requestFrame();
}

const actions = {
  back: () => location.hash = "",
  restart: () => restart(),
  play: () => restart(part("script").selectedIndex),
  appearance: () => setDark(!isDark),
  speed() {
    speed = speeds[(speeds.indexOf(speed) + 1) % speeds.length];
    Object.assign(part("speed"), {textContent: speed + "×", ariaPressed: speed !== 1});
    applySpeed();
  },
};
for (const [name, action] of Object.entries(actions)) {
  part(name).addEventListener("click", event => {
    if (shown) action();
    // After a click, keys belong to the scene again.
    if (event.detail) part(name).blur();
  });
}
part("script").addEventListener("change", () => {
  actions.play();
  part("script").blur();
});
part("back").hidden = !isGallery;
part("handle").addEventListener("click", () => {
  part("bar").classList.toggle("open");
  document.activeElement.blur();
});
canvas.addEventListener("pointerdown", () => part("bar").classList.remove("open"));

function refit() {
  enqueue(async () => {
    if (!shown) return;
    await show(shown.scene);
    draw(clock());
  });
}

// Moving the window to another display changes its density, but not its size.
function watchDensity() {
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => {
    refit();
    watchDensity();
  }, {once: true});
}

watchDensity();
addEventListener("resize", refit);
reducedMotion.addEventListener("change", refit);
addEventListener("hashchange", () => {
  delete document.documentElement.dataset.ready;
  enqueue(followAddress);
});
document.addEventListener("visibilitychange", applySpeed);
dark.addEventListener("change", () => bundle.isDark === null && setDark(dark.matches));
enqueue(followAddress);
