// Turns touches, the wheel, keys and input methods into messages, for the served page and for an exported one. Each of
// those defines `send`, and passes the scene's status to `showFacts`.
const part = id => document.getElementById(id);
const canvas = document.querySelector("canvas"), context = canvas.getContext("2d", {alpha: false});
const dark = matchMedia("(prefers-color-scheme: dark)"), typing = part("typing");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let facts = {size: [1, 1]};

function displayMode() {
  return /[#&]bare(&|$)/.test(location.hash) ? "bare" : matchMedia("(pointer: coarse)").matches ? "phone" : "desktop";
}

function showFacts(message) {
  facts = message;
  document.title = facts.title;
  canvas.style.width = facts.size[0] * facts.zoom + "px";
  canvas.style.height = facts.size[1] * facts.zoom + "px";
  canvas.className = facts.error ? "broken" : "";
  canvas.style.cursor = facts.cursor ?? "";
  document.querySelector("[name=theme-color]").content = facts.background;
  document.body.style.background = document.body.className === "phone" ? facts.background : "";
  part("error").hidden = !facts.error;
  for (const name of ["place", "message", "line", "fix"]) part(name).textContent = facts.error?.[name] ?? "";
  followField();
}

// A page's own controls keep the browser's handling of their events.
const isOnControl = event => event.target.closest?.("nav");

function place({clientX, clientY}) {
  const box = canvas.getBoundingClientRect();
  return [(clientX - box.left) / (box.width || 1) * facts.size[0], (clientY - box.top) / (box.height || 1) * facts.size[1]];
}

// With Alt, a mouse has a second finger opposite the first.
const held = new Map();
let isPaired = false;
function touch(phase, event) {
  // A mouse may report a thousand moves a second.
  if (phase === "move" && event.timeStamp - held.get(event.pointerId) < 6) return;
  if (phase === "down") isPaired = event.altKey;
  if (phase === "down" || phase === "move") held.set(event.pointerId, phase === "move" ? event.timeStamp : -Infinity);
  else held.delete(event.pointerId);
  const at = place(event), opposite = at.map((part, axis) => facts.size[axis] - part), time = event.timeStamp;
  send({kind: "touch", phase, finger: event.pointerId, at, time});
  if (isPaired && held.size) send({kind: "touch", phase, finger: -1, at: opposite, time});
  document.querySelectorAll(".finger").forEach((finger, index) => {
    finger.hidden = phase === "leave" || !(held.size ? isPaired : event.altKey);
    if (!finger.hidden) put(finger, index ? opposite : at);
  });
}

function put(element, [x, y]) {
  const box = canvas.getBoundingClientRect();
  element.style.left = box.left + x * facts.zoom + "px";
  element.style.top = box.top + y * facts.zoom + "px";
}

canvas.addEventListener("pointerdown", event => {
  // On a Mac, Control turns the left button into the right one.
  const isRight = event.button === 2 || (event.button === 0 && event.ctrlKey && /^Mac/.test(navigator.platform));
  if (isRight) return send({kind: "rightClick", at: place(event)});
  if (event.button !== 0) return;
  canvas.setPointerCapture(event.pointerId);
  endComposition();
  pressPoint = place(event);
  touch("down", event);
});
canvas.addEventListener("pointermove", event => {
  if (!held.has(event.pointerId)) return touch("hover", event);
  const moves = event.getCoalescedEvents?.() ?? [];
  for (const move of moves.length ? moves : [event]) touch("move", move);
});
canvas.addEventListener("pointerup", event => held.has(event.pointerId) && touch("up", event));
canvas.addEventListener("pointercancel", event => held.has(event.pointerId) && touch("cancel", event));
canvas.addEventListener("pointerleave", event => event.pointerType === "mouse" && !held.size && touch("leave", event));
canvas.addEventListener("wheel", event => {
  const unit = [1, 20, facts.size[1]][event.deltaMode];
  send({kind: "wheel", at: place(event), by: [event.deltaX * unit, event.deltaY * unit], control: event.ctrlKey});
}, {passive: true});
// Safari's swipe back, its zoom and its menus would take the scene's gestures.
for (const name of ["touchstart", "touchmove", "gesturestart", "contextmenu", "wheel", "mousedown"]) {
  document.addEventListener(name, event => event.cancelable && !isOnControl(event) && event.preventDefault(), {passive: false});
}

const keyNames = {" ": "space", ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down"};
addEventListener("keydown", event => {
  const control = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  const isWord = /^(Arrow.*|Enter|Escape|Tab|Backspace|Delete|Home|End)$/.test(event.key);
  if (event.isComposing || isOnControl(event) || !(isWord || [...event.key].length === 1)) return;
  // Text for a field comes by the input event, as that of an input method does.
  if (facts.field && !isWord && !control) return followField();
  if (!control || (facts.field && (isWord || event.key === "a"))) event.preventDefault();
  send({kind: "key", name: keyNames[event.key] ?? event.key.toLowerCase(), control, shift: event.shiftKey});
});

// The timer runs from a tap on a field until the scene says that the field has the focus.
let pressPoint = [0, 0], awaitedField;
function followField() {
  if (!facts.field) return awaitedField || typing.blur();
  awaitedField = clearTimeout(awaitedField);
  typing.inputMode = facts.field.hasKeyboard ? "none" : "text";
  put(typing, [facts.field.caret[0], facts.field.caret[1] - 11]);
  typing.focus({preventScroll: true});
}

// Safari raises its keyboard only for a focus inside the touch's own handler, which is before the scene can answer.
function focusTappedField(touch) {
  const [x, y] = place(touch), isTap = Math.hypot(x - pressPoint[0], y - pressPoint[1]) < 10;
  const isOnField = facts.fields?.some(([left, top, right, bottom]) => x >= left && x <= right && y >= top && y <= bottom);
  if (facts.field || !isTap || !isOnField) return followField();
  clearTimeout(awaitedField);
  awaitedField = setTimeout(() => {
    awaitedField = undefined;
    followField();
  }, 1500);
  typing.inputMode = "text";
  put(typing, [x, y - 11]);
  typing.focus({preventScroll: true});
}
canvas.addEventListener("pointerup", focusTappedField);
canvas.addEventListener("touchend", event => focusTappedField(event.changedTouches[0]));

// The word that is being composed has to reach the field before the press does, which may send it or leave it.
function endComposition() {
  if (!typing.value) return;
  typing.blur();
  takeText({isComposing: false});
  followField();
}

function takeText(event) {
  typing.className = event.isComposing ? "composing" : "";
  if (event.isComposing) return;
  if (new Blob([typing.value]).size > 20000) part("notice").textContent = "That text is over the limit of 20,000 bytes.";
  else for (const text of typing.value.match(/[^]{1,2000}/gu) ?? []) send({kind: "key", name: "", text});
  typing.value = "";
}
for (const name of ["input", "compositionend"]) typing.addEventListener(name, takeText);
// A phone's keyboard does not always name its keys.
typing.addEventListener("beforeinput", event => {
  const name = {deleteContentBackward: "backspace", insertLineBreak: "enter"}[event.inputType];
  if (!name || event.isComposing) return;
  event.preventDefault();
  send({kind: "key", name});
});
for (const name of ["copy", "cut"]) {
  document.addEventListener(name, event => {
    if (!facts.field?.selected) return;
    event.clipboardData.setData("text/plain", facts.field.selected);
    event.preventDefault();
    if (name === "cut") send({kind: "key", name: "backspace"});
  });
}
