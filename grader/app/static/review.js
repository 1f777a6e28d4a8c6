"use strict";
// Saves each form as it is filled in, and lets a question be marked without the mouse.

const PAUSE_MS = 700;
const main = document.querySelector("main");
const reusable = document.querySelector("#reusable");
const marking = [...document.querySelectorAll(".copy form")];
const unsaved = new Map(); // by form, its timer
let queue = Promise.resolve(); // one request at a time, so that the last change wins
let sending = null; // the form whose answer is awaited
let current = null; // the submission being marked

function contentOf(form, submitter) {
  const content = new URLSearchParams(new FormData(form));
  if (submitter?.name) content.append(submitter.name, submitter.value);
  return content;
}

async function send(form, body) {
  try {
    const response = await fetch(form.action, {method: "POST", body, keepalive: `${body}`.length < 30000});
    return {ok: response.ok, ...await response.json()};
  } catch {
    return {ok: false, said: main.dataset.offline};
  }
}

// Redraws the marks on a student's page, and leaves alone the forms that are being filled in.
async function refresh() {
  const parts = document.querySelectorAll("[data-live]");
  if (!parts.length) return;
  const text = await fetch(location.href).then(response => response.text()).catch(() => "");
  const fresh = new DOMParser().parseFromString(text, "text/html").querySelectorAll("[data-live]");
  if (fresh.length === parts.length) parts.forEach((part, at) => part.replaceChildren(...fresh[at].childNodes));
}

const isBox = field => field.type === "checkbox";
const valueOf = field => isBox(field) ? (field.checked ? "on" : "") : field.value;
const isSame = (first, second) => (first ?? "").trim() === (second ?? "").trim();

function show(field, value) {
  field[isBox(field) ? "checked" : "value"] = isBox(field) ? Boolean(value) : value;
}

// `seen` holds the values that the teacher knows of. Those changed elsewhere are shown, and join
// it, unless the teacher is typing over them.
function catchUp(form, fields, saved) {
  if (!form.elements.seen) return;
  const seen = JSON.parse(form.elements.seen.value);
  for (const [name, value] of Object.entries(fields)) {
    const field = form.elements[name];
    if (!field) continue;
    if (saved && !isSame(saved.get(name), seen[name])) {
      seen[name] = value;
    } else if (isSame(valueOf(field), seen[name]) && !isSame(value, seen[name])) {
      show(field, seen[name] = value);
    }
  }
  form.elements.seen.value = JSON.stringify(seen);
}

function offerChoice(form, fields) {
  const choices = {
    mine: () => form.requestSubmit(),
    theirs: () => {
      for (const name in fields) if (form.elements[name]) show(form.elements[name], fields[name]);
      unsaved.delete(form);
      form.classList.remove("refused");
      form.querySelector("output").textContent = "";
      showWaiting(form);
    },
  };
  const output = form.querySelector("output");
  output.append(document.createElement("br"));
  for (const [name, act] of Object.entries(choices)) {
    const button = Object.assign(document.createElement("button"), {type: "button", textContent: main.dataset[name]});
    button.addEventListener("click", () => {
      catchUp(form, fields);
      form.elements.seen.value = JSON.stringify(fields);
      act();
    });
    output.append(button);
  }
}

function showWaiting(form) {
  const card = form.closest(".copy");
  const isOpen = card?.matches(".asked") && !form.elements.points.value.trim();
  card?.classList.toggle("waiting", Boolean(isOpen || form.querySelector(".outdated")));
}

function save(form, submitter) {
  clearTimeout(unsaved.get(form));
  unsaved.set(form, 0);
  return queue = queue.then(async () => {
    // Read now, not when it was queued: the answer before this one has changed `seen`.
    const body = contentOf(sending = form, submitter);
    const {ok, said, fields, clash, warning, reusable} = await send(form, body);
    sending = null;
    const isLatest = !unsaved.get(form), isShown = !ok && fields && !clash;
    if (isLatest && (ok || isShown || form.matches(".reload"))) unsaved.delete(form);
    form.classList.toggle("refused", !ok);
    form.querySelector("output").textContent = isLatest || !ok ? said : "";
    if (clash) offerChoice(form, fields);
    if (ok || isShown) {
      catchUp(form, fields ?? {}, ok && body);
      if (ok) form.querySelector(".outdated")?.remove();
      showWaiting(form);
    }
    if (ok) {
      document.querySelector("#warning").textContent = warning ?? "";
      if (reusable) offer(reusable);
      await refresh();
    }
    return ok;
  });
}

// The server gives each comment its digit, so that it is the same in every tab and on every day.
function offer(slots) {
  const options = slots.filter(Boolean).map(slot => new Option("", slot.comment));
  if (document.activeElement.name !== "comment") document.querySelector("#comments").replaceChildren(...options);
  reusable?.querySelectorAll("button").forEach((button, at) => {
    button.parentElement.hidden = !slots[at];
    button.textContent = slots[at]?.comment ?? "";
    button.dataset.points = slots[at]?.points ?? "";
  });
}

function reuse(button) {
  if (!button?.textContent || !current) return;
  current.elements.comment.value = button.textContent;
  if (button.dataset.points) current.elements.points.value = button.dataset.points;
  current.elements.points.focus();
  save(current);
}

function goTo(form) {
  if (!form) return;
  form.elements.points.focus({preventScroll: true});
  form.elements.points.select();
  const card = form.closest(".copy");
  card.scrollIntoView({block: card.offsetHeight < innerHeight * .7 ? "center" : "end"});
}

for (const form of document.forms) {
  if (form.matches(".auto")) {
    form.addEventListener("input", () => {
      form.querySelector("output").textContent = "";
      clearTimeout(unsaved.get(form));
      unsaved.set(form, setTimeout(() => save(form), PAUSE_MS));
    });
    form.addEventListener("focusout", () => {
      if (unsaved.get(form)) save(form);
    });
  }
  form.addEventListener("submit", async event => {
    event.preventDefault();
    if (form.matches(".reload")) {
      form.querySelector("output").textContent = main.dataset.busy;
      if (await save(form, event.submitter)) location.reload();
      return;
    }
    // Move on at once, or a quick typist's next keys would land in this submission.
    const next = marking[marking.indexOf(form) + 1];
    if (marking.includes(form)) next ? goTo(next) : document.querySelector("#next").focus();
    if (!await save(form) && marking.includes(form)) goTo(form);
  });
}

for (const form of marking) form.addEventListener("focusin", () => current = form);
reusable?.addEventListener("click", event => reuse(event.target.closest("button")));

// What the top row types without a modifier, on French, Belgian and Mac AZERTY keyboards.
const UNSHIFTED = ["&", "é", '"', "'", "(", "-§", "è", "_!", "ç"];
const isMac = /^(Mac|iP)/.test(navigator.platform);

// AltGr, and Option on a Mac, type `[`, `{`, `#` or `|` with these same keys: that is left alone.
function digitOf(event) {
  const digit = /^Digit([1-9])$/.exec(event.code)?.[1];
  const isHeld = isMac ? event.ctrlKey && !event.altKey : event.altKey && !event.ctrlKey;
  if (!digit || !isHeld || event.getModifierState("AltGraph")) return null;
  return event.key === digit || UNSHIFTED[digit - 1].includes(event.key) ? digit : null;
}

document.addEventListener("keydown", event => {
  if (!current?.contains(event.target) || event.metaKey) return;
  const digit = digitOf(event);
  const step = event.target.name === "points" && !event.ctrlKey && {ArrowDown: 1, ArrowUp: -1}[event.key];
  if (digit) reuse(reusable.querySelector(`[data-key="${digit}"]`));
  else if (step) goTo(marking[marking.indexOf(current) + step]);
  else return;
  event.preventDefault();
});

// A link waits for what is being saved, or a refusal would go unseen.
document.addEventListener("click", async event => {
  const link = event.target.closest("a[href]");
  if (!link || !unsaved.size || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await queue;
  location.href = link.href;
});

addEventListener("beforeunload", event => {
  const isAtRisk = form => form.matches(".refused") || (form === sending && unsaved.get(form));
  if ([...unsaved.keys()].some(isAtRisk)) event.preventDefault();
  for (const form of unsaved.keys()) if (form !== sending && form.matches(".auto")) send(form, contentOf(form));
});

function showDefinition(listing) {
  listing.scrollTop = listing.querySelector(".alike")?.offsetTop ?? 0;
}

for (const listing of document.querySelectorAll(".listing")) {
  listing.parentElement.addEventListener("toggle", () => showDefinition(listing));
  if (listing.parentElement.open) showDefinition(listing);
}

goTo(document.querySelector(".copy.waiting form"));
